import { deny, proceed } from '@reins/core'
import { Agent, InterventionHandler } from '@strands-agents/sdk'
import { expect, test } from 'vitest'
import { watchWarnings } from '../warnings.ts'
import { call, echo, pay, rig } from './rig.ts'

const verified = (name) => ({
  name,
  beforeToolCall: ({ state }) => (state.session.get('verified') ? proceed() : deny('Not verified.')),
})

test("a Reins handler that is left in Strands' interventions is warned about before the model is asked", async () => {
  const warnings = watchWarnings()
  const { build, requests } = rig([])
  await build([], { interventions: [verified('left')] }).initialize()
  expect([warnings(), requests]).toEqual([[expect.stringMatching(/^REINS_UNGATED_HANDLER: Handler "left"/)], []])
})

test('so is one on a sub-agent without the plugin', async () => {
  const warnings = watchWarnings()
  const { build, base } = rig([call('clerk', { input: 'Pay.' }), 'No.', echo])
  const clerk = new Agent({ ...base, name: 'clerk', interventions: [verified('inner')] })
  await build([], { tools: [clerk] }).invoke('Go.')
  expect(warnings()).toEqual([expect.stringMatching(/^REINS_UNGATED_HANDLER: Handler "inner"/)])
})

test("a handler of Strands' own works beside the plugin, without a warning", async () => {
  class Own extends InterventionHandler {
    name = 'own'
    beforeToolCall = () => ({ type: 'deny', reason: 'No.' })
  }
  const warnings = watchWarnings()
  const { build, paid } = rig([pay(1), echo])
  const reply = String(await build([], { interventions: [new Own()] }).invoke('Go.'))
  expect([reply, paid, warnings()]).toEqual(['DENIED: No.', [], []])
})
