// These rows count operations on a store that takes a millisecond to answer, so they do not depend on the machine.
import assert from 'node:assert/strict'
import { setTimeout as sleep } from 'node:timers/promises'
import { createGate, type Handler, memoryStore, proceed, type Store } from '@reins/core'
import { askingGate, cycle } from '../approval-cycle.ts'
import { atMost } from '../measure.ts'

const INVOCATIONS = 200

/** Operations that overlap make one round trip. */
function countedStore(): { store: Store; counts: { operations: number; roundTrips: number } } {
  const backend = memoryStore()
  const counts = { operations: 0, roundTrips: 0 }
  let open = 0
  async function counted<T>(operation: () => Promise<T>): Promise<T> {
    counts.operations++
    if (open++ === 0) counts.roundTrips++
    await sleep(1)
    return operation().finally(() => open--)
  }
  const store: Store = {
    get: (key) => counted(() => backend.get(key)),
    put: (...args) => counted(() => backend.put(...args)),
    list: (query) => counted(() => backend.list(query)),
  }
  return { store, counts }
}

for (const events of [false, true]) {
  const { store, counts } = countedStore()
  await cycle(askingGate(store, { events }), 'session')
  atMost(`Round trips to the store in that cycle${events ? ', with events on' : ''}`, counts.roundTrips, 9)
}

const counter: Handler = {
  name: 'count',
  beforeToolCall({ state }) {
    state.session.set('calls', Number(state.session.get('calls') ?? 0) + 1)
    return proceed()
  },
}
const { store, counts } = countedStore()
const gate = createGate({ store, handlers: [counter] })
async function invoke(invocationId: string): Promise<void> {
  const run = await gate.open({ sessionId: 'session', invocationId })
  const outcome = await run.execute({ name: 'lookup', toolUseId: 'call-1', input: {} }, () => 'ok')
  assert.equal(outcome.kind, 'done')
}
await Promise.all(Array.from({ length: INVOCATIONS }, (_, index) => invoke(`message-${index}`)))
atMost(
  'Store operations for each call, with 200 invocations of one session at once',
  counts.operations / INVOCATIONS,
  5,
)
