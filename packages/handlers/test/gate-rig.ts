import { createGate, memoryStore } from '@reins/core'

/** A gate with a clock of its own, whose tool counts its effects. Each call opens the invocation again. */
export function rig(handlers, options = {}) {
  const clock = { now: Date.UTC(2026, 0, 1) }
  const store = options.store ?? memoryStore()
  const records = []
  const gate = createGate({ handlers, store, now: () => clock.now, onDecision: (r) => records.push(r), ...options })
  const ran = []
  const open = (ids = {}) => gate.open({ sessionId: 's', invocationId: crypto.randomUUID(), ...ids })
  async function call(name, input = {}, { run, tool = () => 'ok', toolUseId = crypto.randomUUID(), ...ids } = {}) {
    const current = run ?? (await open(ids))
    const counted = (given) => {
      ran.push([name, given])
      return tool(given)
    }
    const outcome = await current.execute({ name, toolUseId, input }, counted, { validate: () => true, turn: 1 })
    const answer = async (response, more) => {
      await gate.decide(outcome.approval.id, { response, by: 'lead', ...more })
      return call(name, input, { ...ids, tool, toolUseId, invocationId: current.invocationId })
    }
    return { ...outcome, answer }
  }
  /** Runs an approved background call, as a worker would. */
  async function work({ id, toolUse: { name } }) {
    const run = (given) => ran.push([name, given])
    return (await gate.outbox.run(id, [{ name, parse: (input) => input, run }])).approval
  }
  const vote = ({ id }, by, roles = ['finance'], more = {}) => gate.decide(id, { response: true, by, roles, ...more })
  return { gate, store, clock, records, ran, open, call, work, vote }
}

export const setting = (values) => ({
  name: 'setting',
  beforeToolCall: () => ({ type: 'transform', apply: (event) => Object.assign(event.toolUse.input, values) }),
})

export const said = (role, text) => ({ role, content: [{ type: 'text', text }] })
