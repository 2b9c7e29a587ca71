import { confirm, createGate, memoryStore, proceed, transform } from '../src/index.ts'

export const IDS = { sessionId: 's', invocationId: 'i' }

export const call = (name = 'pay', input = { amount: 10 }, toolUseId = 't1') => ({ name, toolUseId, input })

export const on = (name, beforeToolCall, rest = {}) => ({ name, beforeToolCall, ...rest })

export const asker = (name = 'ask', options = undefined) =>
  on(name, (e) => (e.toolUse.name === 'lookup' ? proceed() : confirm(`${name}: ${e.toolUse.input.amount}?`, options)))

export const double = on('double', () => transform((e) => (e.toolUse.input.amount *= 2)))

export const code = (expected) => ({ code: expected })

export const text = (role, words) => ({ role, content: [{ type: 'text', text: words }] })

/** A gate whose tool counts its own effects. `restart` gives a new gate on the same store. */
export function world(handlers, options = {}, ran = []) {
  const store = options.store ?? memoryStore()
  const records = []
  const gate = createGate({ handlers, onDecision: (record) => records.push(record), ...options, store })
  const tool = (input) => {
    ran.push(structuredClone(input))
    return `run ${ran.length}`
  }
  const open = (ids = {}) => gate.open({ ...IDS, ...ids })
  return {
    ...{ gate, store, ran, records, tool, open },
    once: async (use = call(), execute = undefined, ids = undefined) => (await open(ids)).execute(use, tool, execute),
    answer: (outcome, response, rest = {}) => gate.decide(outcome.approval.id, { response, by: 'approver', ...rest }),
    pending: () => Array.fromAsync(gate.pending()),
    restart: (next = handlers) => world(next, { ...options, store }, ran),
  }
}

/** Wraps a store so that a test can count or break each operation. */
export function watched(store, intercept) {
  const method =
    (name) =>
    async (...args) =>
      intercept(name, args, () => store[name](...args))
  return { get: method('get'), put: method('put'), list: method('list') }
}

export const quota = (limit, scope = 'session') =>
  on('quota', (e) => {
    const used = e.state[scope].get('used') ?? 0
    if (used >= limit) return { type: 'deny', reason: 'over quota' }
    e.state[scope].set('used', used + 1)
    return proceed()
  })

/** Starts a call whose tool never ends by itself. `finish` ends it after all, and resolves to the outcome. */
export async function crashIn(w, use = call(), ids = undefined) {
  const [entered, result] = [Promise.withResolvers(), Promise.withResolvers()]
  const outcome = (await w.open(ids)).execute(use, () => entered.resolve() ?? result.promise)
  await entered.promise
  return { finish: (value) => result.resolve(value) ?? outcome }
}

/** A tool whose sub-agent makes two payments. */
export const clerk =
  (w) =>
  (_, { child }) => {
    const run = child('clerk')
    return Promise.all([1, 2].map((amount) => run.execute(call('pay', { amount }), w.tool, { turn: 1 })))
  }

export function storeWithoutCompareAndSwap() {
  const store = memoryStore()
  const overwrite = async (key, value, _, index) => store.put(key, value, (await store.get(key))?.version, index)
  return watched(store, (name, args, go) => (name === 'put' ? overwrite(...args) : go()))
}
