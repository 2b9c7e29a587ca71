// A new user message.
import { type AgentInputItem, type RunContextAwareSession, type Session, user } from '@openai/agents'
import { dialect } from './items.ts'
import { closeLeftCalls } from './left-calls.ts'
import type { Scope } from './scope.ts'
import { withoutStandIns } from './stand-ins.ts'

/** Where the user's latest messages begin and end, with any system messages beside them. */
function inputRange(items: readonly AgentInputItem[]): [number, number] {
  const isInput = (item: AgentInputItem | undefined) => item && 'role' in item && item.role !== 'assistant'
  let end = items.findLastIndex((item) => 'role' in item && item.role === 'user') + 1 || items.length
  let start = end
  while (isInput(items[start - 1])) start--
  while (isInput(items[end])) end++
  return [start, end]
}

/** Closes the calls of a pause that the new message replaces, and judges the message. */
export async function begin(scope: Scope, given: string | AgentInputItem[], session: Session | undefined) {
  const { gated, context } = scope
  const { run } = gated
  const items = typeof given === 'string' ? [user(given)] : given
  const [start, end] = inputRange(items)
  const [before, sent, after] = [items.slice(0, start), items.slice(start, end), items.slice(end)]

  const store = session as RunContextAwareSession | undefined
  const read = async (limit?: number) => (await store?.getItems(limit, context)) ?? []
  const whole = run.defines('beforeInvocation') || (await read(1))[0]?.type?.startsWith('function_call')
  const stored = whole ? await read() : []
  const [forStored = [], forBefore = [], forAfter = []] = await closeLeftCalls(gated, [stored, before, after])
  if (forStored.length > 0) await store?.addItems(forStored, context)

  const earlier = withoutStandIns([...stored, ...forStored, ...before, ...forBefore])
  scope.history = () => earlier
  const admitted = await gated.admit(dialect, { earlier, input: sent })
  if (admitted.blocked !== undefined) {
    scope.blocked = admitted.blocked
    return { input: [...before, ...forBefore], session: undefined }
  }
  const changed = admitted.input !== sent || forBefore.length + forAfter.length > 0
  const input = changed ? [...before, ...forBefore, ...admitted.input, ...after, ...forAfter] : given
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
