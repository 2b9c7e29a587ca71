// Whatever the code can store needs a fixture, which holds later releases to it. See ../fixtures.ts.
import { globSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'

const ROOT = join(import.meta.dirname, '../..')

const textOf = (...patterns: string[]): string =>
  globSync(patterns, { cwd: ROOT })
    .map((file) => readFileSync(join(ROOT, file), 'utf8'))
    .join('\n')

const matches = (text: string, pattern: RegExp): string[] => [
  ...new Set(Array.from(text.matchAll(pattern), ([, found]) => String(found))),
]

const fixtures = textOf('{apps,packages,tests}/*/test/fixtures/**/*.{json,sql}')

/** A media type, and a key that only release 1 wrote. */
const NOT_WRITTEN = ['application/', 'ai-sdk/input/']

test('every kind of key and of index entry is in a fixture', () => {
  const source = textOf('packages/{core/src/ledger,adapters/src}/**/*.ts', 'apps/worker/src/**/*.ts')
  // The start of a string such as `call/${id}`, outside imports and comments.
  const kinds = matches(source, /(?<!from |import\(|\/\/.*|\* .*)[`']((?:[a-z][a-z-]*\/)+)/g)
  expect(kinds).toEqual(expect.arrayContaining(['call/', 'due/', 'bedrock/page/', 'worker/stuck/']))
  expect(kinds.filter((kind) => !fixtures.includes(`"${kind}`) && !NOT_WRITTEN.includes(kind))).toEqual([])
})

test("every field of a call's record is in a fixture", () => {
  const fields = matches(textOf('packages/core/src/ledger/call-record.ts'), /readonly (\w+)\??:/g)
  const calls = textOf('packages/core/test/fixtures/**/*.json')
  expect(fields).toContain('rounds')
  expect(fields.filter((field) => !calls.includes(`"${field}":`))).toEqual([])
})
