import * as Strands from '@strands-agents/sdk'
import { afterEach, expect, test, vi } from 'vitest'
import { z } from 'zod'
import { asker, rig } from './rig.ts'

const { Agent, BeforeToolCallEvent } = Strands
afterEach(() => vi.restoreAllMocks())

const snapshotOf = Agent.prototype.takeSnapshot
const initialize = Agent.prototype.initialize

// A check that has passed is not repeated, so no agent is attached before these.
test.each([
  ['"agent" field', () => vi.spyOn(Agent.prototype, 'asTool').mockReturnValue({})],
  [
    "InterruptError's interrupts",
    () => vi.spyOn(BeforeToolCallEvent.prototype, 'interrupt').mockThrow(new Error('Paused.')),
  ],
  [
    '"interrupts" in a snapshot',
    () =>
      vi.spyOn(Agent.prototype, 'takeSnapshot').mockImplementation(function (options) {
        return { ...snapshotOf.call(this, options), data: { interrupts: { list: [] } } }
      }),
  ],
  [
    'strands_manage_background_task',
    () =>
      vi.spyOn(Agent.prototype, 'initialize').mockImplementation(async function () {
        await initialize.call(this)
        this.toolRegistry.remove('strands_manage_background_task')
      }),
  ],
])('a change to %s is refused by name', async (name, change) => {
  const { build, requests } = rig([])
  change()
  const error = await build([asker])
    .invoke('Go.')
    .catch((error) => error)
  expect(error).toMatchObject({ code: 'unsupported', message: expect.stringContaining(name) })
  expect(requests).toEqual([])
})

test('an agent that does not show its arguments is refused', async () => {
  const agent = Object.assign(rig([]).build([asker]), { _extractInterruptResponses: undefined })
  await expect(agent.invoke('Go.')).rejects.toThrow(/relies on Agent._extractInterruptResponses/)
})

test('a structured answer under another name is refused', async () => {
  const { build, requests } = rig([])
  const agent = build([{ name: 'reader', afterModelCall: () => ({ type: 'proceed' }) }])
  agent.addHook(Strands.BeforeModelCallEvent, () => {
    agent.toolRegistry.get('strands_structured_output').toolSpec.name = 'final_answer'
  })
  await expect(agent.invoke('Go.', { structuredOutputSchema: z.object({}) })).rejects.toThrow(
    /strands_structured_output/,
  )
  expect(requests).toEqual([])
})
