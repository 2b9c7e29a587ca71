import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import { expect, test } from 'vitest'

const run = async (name) =>
  (await promisify(execFile)(process.execPath, [`${import.meta.dirname}/../src/${name}`])).stdout

test('the support handlers pass their scenarios', async () => {
  expect((await run('support-check.ts')).match(/PASS|FAIL/g)).toEqual(['PASS', 'PASS', 'PASS', 'PASS'])
})

test('a scripted model reacts to a denial', async () => {
  expect(await run('support-model.ts')).toBe('I cannot do that.\n')
})
