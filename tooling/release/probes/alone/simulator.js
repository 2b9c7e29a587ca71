import assert from 'node:assert/strict'
import { deny, memoryStore } from '@reins/core'
import { formatResult, runScenarios, storeSuite } from '@reins/simulator'

export async function probe() {
  const store = memoryStore()
  await storeSuite(() => store)[0].run()

  const config = () => ({
    handlers: [{ name: 'never', beforeToolCall: () => deny('Not today.') }],
    tools: [{ name: 'wipe', description: 'Wipes.', inputSchema: { type: 'object' }, run: () => 'Wiped.' }],
  })
  const model = [{ calls: [{ name: 'wipe', input: {} }] }, 'Sorry.']
  const scenario = { name: 'wipe', prompt: 'Wipe it.', model, expect: { ran: [], told: ['Not today.'] } }
  const { summary, scenarios } = await runScenarios([scenario], { config })
  assert.equal(summary.passed, 1, formatResult(scenarios[0]))
  await assert.rejects(runScenarios([scenario], { config, host: 'strands' }), /cannot be loaded from a bundle/)
}
