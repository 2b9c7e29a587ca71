import { execFile } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { promisify } from 'node:util'
import { expect, test } from 'vitest'
import { bin, readersProject } from './readers-project.ts'

const run = async (name) =>
  (await promisify(execFile)(process.execPath, [`${import.meta.dirname}/../src/${name}`])).stdout

test('the scenario in simulator.md is one that init writes, and passes', async () => {
  const { node, read } = readersProject()
  const [, shown] = readFileSync(`${import.meta.dirname}/../../../docs/simulator.md`, 'utf8').match(
    /```yaml\n(.*?)```/s,
  )
  await node(bin('simulator'), 'init')
  expect(read('scenarios/refunds.yaml')).toContain(shown)
  expect(await node(bin('simulator'), 'run', 'scenarios', '--config', 'reins.config.ts')).toContain('PASS A large')
})

test('a scripted model reacts to a denial', async () => {
  expect(await run('support-model.ts')).toBe('I cannot do that.\n')
})
