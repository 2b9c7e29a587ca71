// A new user message.
import { type AgentInputItem, type RunContextAwareSession, type Session, user } from '@openai/agents'
import { forgetSubAgents } from '../shared/sub-agents.ts'
import { toItems, toMessages } from './items.ts'
import type { Scope } from './scope.ts'
import { cancellations, withoutStandIns } from './stand-ins.ts'

/** Where the user's latest messages begin and end, with any system messages beside them. */
function inputRange(items: readonly AgentInputItem[]): [number, number] {
  const isInput = (item: AgentInputItem | undefined) => item && 'role' in item && item.role !== 'assistant'
  let end = items.findLastIndex((item) => 'role' in item && item.role === 'user') + 1 || items.length
  let start = end
  while (isInput(items[start - 1])) start--
  while (isInput(items[end])) end++
  return [start, end]
}

const closed = (items: AgentInputItem[]) => [...items, ...cancellations(items)]

/** Judges the new message, and closes the calls of a pause that it replaces. */
export async function begin(scope: Scope, given: string | AgentInputItem[], session: Session | undefined) {
  const { run, context } = scope
  const items = typeof given === 'string' ? [user(given)] : given
  const [start, end] = inputRange(items)
  const [earlier, sent, later] = [closed(items.slice(0, start)), items.slice(start, end), closed(items.slice(end))]
  const closing = earlier.length + sent.length + later.length > items.length

  const store = session as RunContextAwareSession | undefined
  const read = async (limit?: number) => (await store?.getItems(limit, context)) ?? []
  const whole = run.defines('beforeInvocation') || (await read(1))[0]?.type?.startsWith('function_call')
  const stored = whole ? await read() : []
  const results = cancellations(stored)
  scope.history = () => withoutStandIns([...stored, ...results, ...earlier])

  const verdict = await run.beforeInvocation({ input: () => toMessages(sent) })
  if (results.length > 0) await store?.addItems(results, context)
  if ((closing || results.length > 0) && run.agentPath.length === 0)
    await forgetSubAgents(scope.setup.gate.storeFor(run.sessionId), run.sessionId)
  if (verdict.kind === 'blocked') {
    scope.blocked = verdict.message
    return { input: earlier, session: undefined }
  }
  const changed = verdict.input || closing
  const input = changed ? [...earlier, ...(verdict.input ? toItems(verdict.input) : sent), ...later] : given
  const mayBlock = run.defines('beforeModelCall') || run.defines('afterModelCall')
  return { input, session: session && mayBlock ? unlessRefused(session, scope) : session }
}

/** Stores nothing of a run in which no response was accepted, so that denied input cannot block later messages. */
function unlessRefused(session: Session, scope: Scope): Session {
  return new Proxy(session, {
    get(target, key) {
      const member: unknown = Reflect.get(target, key)
      if (typeof member !== 'function') return member
      const writes = key === 'addItems' || key === 'applyHistoryTransaction'
      return writes && scope.blocked !== undefined && scope.progress.turn === 0 ? async () => {} : member.bind(target)
    },
  })
}
