import { confirm, createGate, memoryStore } from '@reins/core'

export const TWO_IN_FINANCE = { approvers: { roles: ['finance'], count: 2 }, background: true }
export const finance = (by, more) => ({ response: true, by, roles: ['finance'], ...more })

/** A gate that asks about every refund, with a clock of its own and a store whose `fails(key)` can be set. */
export function refunds(terms = TWO_IN_FINANCE, prompt = 'Refund?') {
  const clock = { now: Date.UTC(2026, 0, 1) }
  const memory = memoryStore()
  const store = {
    fails: () => false,
    get: (key) => memory.get(key),
    list: (query) => memory.list(query),
    put: (key, ...rest) => (store.fails(key) ? Promise.reject(new Error('disk full')) : memory.put(key, ...rest)),
  }
  const handlers = [{ name: 'ask', beforeToolCall: () => confirm(prompt, terms) }]
  const gate = createGate({ handlers, store, events: true, now: () => clock.now })
  const paid = []
  const tool = { name: 'refund', parse: (input) => input, run: (input) => paid.push(input) }
  const context = { gate, signal: new AbortController().signal }

  async function ask(input = { amount: 500 }, { name = 'refund', principal = 'customer' } = {}) {
    const run = await gate.open({ sessionId: 's', invocationId: crypto.randomUUID(), principal })
    return (await run.execute({ name, toolUseId: 't', input }, tool.run, { validate: () => true })).approval
  }

  /** Gives a notifier the events that it has not had, as a worker would, and returns them. */
  async function deliver(notifier) {
    const delivered = []
    for await (const { id } of gate.outbox.calls()) {
      for (const { event, deliveredTo } of (await gate.outbox.read(id)).events) {
        if (deliveredTo.includes(notifier.id)) continue
        await notifier(event, context)
        await gate.outbox.markDelivered(event.id, notifier.id)
        delivered.push(event)
      }
    }
    return delivered
  }

  const firstEvent = async ({ id }) => (await gate.outbox.read(id)).events[0].event
  return { gate, store, clock, paid, context, ask, deliver, firstEvent, run: ({ id }) => gate.outbox.run(id, [tool]) }
}
