import assert from 'node:assert/strict'
import { createGate, proceed } from '@reins/core'
import * as Strands from '@strands-agents/sdk'
import { beside, faster, timed } from '../measure.ts'

const toolUse = { name: 'lookup', toolUseId: 'call-1', input: { order: 'A-17' } }
const names = Array.from({ length: 10 }, (_, index) => `h${index}`)
const seen = { ours: 0, theirs: 0 }

class Theirs extends Strands.InterventionHandler {
  readonly name: string

  constructor(name: string) {
    super()
    this.name = name
  }

  override beforeToolCall(event: Strands.BeforeToolCallEvent) {
    if (event.toolUse.name === 'lookup') seen.theirs++
    return Strands.InterventionActions.proceed()
  }
}

const agent = new Strands.Agent({ model: {} as Strands.Model, interventions: names.map((name) => new Theirs(name)) })
// Strands has no public way to dispatch one event. This skips its hook registry, which favours Strands.
const registry = Reflect.get(agent, '_interventionRegistry') as { _onBeforeToolCall(event: unknown): Promise<void> }
const invocationState = {}
const dispatch = () =>
  registry._onBeforeToolCall(new Strands.BeforeToolCallEvent({ agent, toolUse, tool: undefined, invocationState }))

const gate = createGate({
  handlers: names.map((name) => ({
    name,
    beforeToolCall(event) {
      if (event.toolUse.name === 'lookup') seen.ours++
      return proceed()
    },
  })),
})
const run = await gate.open({ sessionId: 's', invocationId: 'i' })
const tool = () => {}

const times = await beside(
  timed(20_000, () => run.execute(toolUse, tool)),
  timed(20_000, dispatch),
  41,
)
assert.equal(seen.ours, seen.theirs)
faster("`run.execute` with 10 handlers, beside Strands' dispatch", times, 5)
