import assert from 'node:assert/strict'
import { fileURLToPath } from 'node:url'
import { checkHandlers } from '@reins/simulator'
import { median, row } from '../measure.ts'

const config = fileURLToPath(new URL('../../../apps/examples/src/support.config.ts', import.meta.url))
const rates: number[] = []
for (const seed of [1, 2, 3, 4, 5]) {
  const { findings, runs, durationMs } = await checkHandlers({ config, seed })
  assert.deepEqual(findings, [])
  rates.push((1000 * runs) / durationMs)
}
row('Generated runs of `check`, on the support example', `${Math.round(median(rates))} a second`)
