// Core with the schedules' limits kept in `state.shared`, so that the same laws hold that to account.
import * as core from '../../src/index.ts'

export * from '../../src/index.ts'

/** It refuses nothing, and gives every call a second record to commit, which all sessions contend for. */
async function countAcrossSessions({ state }) {
  const all = await state.shared('all')
  all.set('calls', (all.get('calls') ?? 0) + 1)
}

const onSharedState = (handler) => ({
  ...handler,
  async beforeToolCall(event) {
    await countAcrossSessions(event)
    const [session, invocation] = await Promise.all(
      ['session', 'invocation'].map((within) => event.state.shared('limit', { within })),
    )
    const state = { call: event.state.call, session, invocation }
    return handler.beforeToolCall(new Proxy(event, { get: (_, key) => (key === 'state' ? state : event[key]) }))
  },
})

export const createGate = ({ handlers, ...options }) =>
  core.createGate({
    ...options,
    handlers: handlers.map((handler) => (handler.name === 'limit' ? onSharedState(handler) : handler)),
  })
