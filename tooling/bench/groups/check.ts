import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import { checkHandlers } from '@reins/simulator'
import { median, row, scratch, timed } from '../measure.ts'

const config = fileURLToPath(new URL('../../../apps/examples/src/support.config.ts', import.meta.url))
const rates: number[] = []
for (const seed of [1, 2, 3, 4, 5]) {
  const { findings, runs, durationMs } = await checkHandlers({ config, seed })
  assert.deepEqual(findings, [])
  rates.push((1000 * runs) / durationMs)
}
row('Generated runs of `check`, on the support example', `${Math.round(median(rates))} a second`)

const bin = fileURLToPath(new URL('../../../apps/simulator/dist/bin.js', import.meta.url))
const sim = (...args: string[]): string => execFileSync(process.execPath, [bin, ...args], { encoding: 'utf8' })
const project = scratch('project')
sim('init', project)
const times: number[] = []
for (const seed of ['1', '2', '3', '4', '5']) {
  // 600 is the default. Left unsaid, a busy machine would get fewer runs.
  const flags = ['--config', `${project}/reins.config.ts`, '--seed', seed, '--runs', '600']
  times.push(await timed(1, () => assert.match(sim('check', ...flags), /No findings in 600 runs/))())
}
row('`reins-sim check` on the config that `init` writes, with start-up', `${(median(times) / 1000).toFixed(1)} s`)
