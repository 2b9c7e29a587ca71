import { expect, test } from 'vitest'
import { breaksIn } from '../release/compare-reports.ts'

const takes = (options) => `export function f(options: ${options}): void`
const gives = (result) => `export function f(): Promise<${result}>`
const inNamespace = (names) => `function a(): void; function b(): void\ndeclare namespace sub { export { ${names} } }`

const BREAKS = [
  ['export const a: 1; export const b: 1', 'export const a: 1', '.b is gone'],
  [inNamespace('a, b'), inNamespace('a'), '.sub.b is gone'],
  ['export class A { a: 1 }', 'export interface A { a: 1 }', '.A is another kind of thing'],
  ['export interface A { a(): void; b: 1 }', 'export interface A { a(): void }', '.A.b is gone'],
  ['export interface A {\n// @internal\na: 1\nb: 1 }', 'export interface A {}', '.A.b is gone'],
  ["export type A = 'a' | 'b'", "export type A = 'a' | 'c'", '.A can no longer be "b"'],
  ['export function f(a?: 1): void', 'export function f(a: 1): void', '.f needs more arguments'],
  ['export function f(a: 1, b?: 1): void', 'export function f(a: 1): void', '.f(b) is gone'],
  [
    'export function f<T>(a: T): void',
    'export function f<T extends string>(a: T): void',
    '.f<T> was unknown and is string',
  ],
  [takes('string'), takes("'a'"), '.f(options) was string and is "a"'],
  [takes('{ a?: 1 }'), takes('{ a: 1 }'), '.f(options).a is now required'],
  [takes('{ a: 1 }'), takes('{ a: 1; b: 1 }'), '.f(options).b is now required'],
  [takes('readonly string[]'), takes('string[]'), '.f(options) was readonly string[] and is string[]'],
  [takes('(event: { a: 1 }) => void'), takes('(event: { b: 1 }) => void'), '.f(options)(event).a is gone'],
  [gives('{ a: string }'), gives('{ a?: string }'), '.f().a may now be absent'],
  [gives('{ a: string }[]'), gives('{ a: number }[]'), '.f().a was string and is number'],
]

const ADDITIONS = [
  ['export const a: 1', 'export const a: 1; export const b: 1'],
  ['export function f(a: 1): void', 'export function f(a: 1, b?: 1): void'],
  ['export interface A { a: 1; self: A }', 'interface B { a: 1 }; export interface A extends B { self: A }'],
  ['export interface A { a: string }', 'export interface A<T = string> { a: T }'],
  [takes('{ a: 1 }'), takes('{ a?: 1 | 2; b?: 1 }')],
  [takes('(a: 1) => void'), takes('(a: 1, b: 1) => void')],
  ['// @internal\nexport function f(): void\nexport const a: 1', 'export const a: 1'],
  ['export interface A { a: 1\n// @internal\nb: 1 }', 'export interface A { a: 1 }'],
  [gives("{ cause: 'a' | 'b' }"), gives("{ cause: 'a' | 'b' | 'c'; more: 1 }")],
]

function compare(pairs) {
  const report = (code) => `\`\`\`ts\n${code}\n\`\`\``
  return breaksIn(
    pairs.map(([before, after], at) => ({
      name: `case ${at}`,
      folder: `${import.meta.dirname}/${at}`,
      before: report(before),
      after: report(after),
    })),
  )
}

test('each way to remove or narrow a declaration is named', () => {
  expect(compare(BREAKS)).toEqual(BREAKS.map(([, , found], at) => `case ${at}${found}`))
})

test('what only adds, widens or changes an internal passes', () => {
  expect(compare(ADDITIONS)).toEqual([])
})
