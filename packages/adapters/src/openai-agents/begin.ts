// A new user message.
import { type AgentInputItem, type RunContextAwareSession, type Session, user } from '@openai/agents'
import { hasHandlers } from '../shared/handlers.ts'
import { sameItems } from '../shared/same.ts'
import { dialect } from './items.ts'
import { closeLeftCalls } from './left-calls.ts'
import { forgetUnsavedCalls, unsavedCalls, withMarkedCalls } from './omitted-calls.ts'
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

/** Parts the session's items from those of the input, in a history that is judged as one. Handlers do not see it. */
const DIVIDER: AgentInputItem = { type: 'unknown' }

const shownOf = (items: readonly AgentInputItem[]) => withoutStandIns(items.filter((item) => item !== DIVIDER))

/** Closes the calls of a pause that the new message replaces, and judges the message. */
export async function begin(scope: Scope, given: string | AgentInputItem[], session: Session | undefined) {
  const { gated } = scope
  const { items, owners } = await withMarkedCalls(scope, typeof given === 'string' ? [user(given)] : given)
  const [start, end] = inputRange(items)
  const [before, sent, after] = [items.slice(0, start), items.slice(start, end), items.slice(end)]

  const stored = session ? await readSession(scope, session) : []
  const unsaved = session && isTopLevelAndJudged(scope) ? await unsavedCalls(scope, stored) : undefined
  const parts = [[...stored, ...(unsaved ?? [])], before, after]
  const [closing = [], forBefore = [], forAfter = []] = await closeLeftCalls([gated, ...owners], parts)
  const forStored = [...(unsaved ?? []), ...closing]
  if (forStored.length > 0) await (session as RunContextAwareSession).addItems(forStored, scope.context)
  if (unsaved) await forgetUnsavedCalls(scope)

  const earlier = [...stored, ...forStored, DIVIDER, ...before, ...forBefore]
  scope.history = () => shownOf(earlier)
  const read = (items: readonly AgentInputItem[]) => dialect.read(shownOf(items))
  const admitted = await gated.admit({ ...dialect, read }, { earlier, input: sent })
  const divide = admitted.earlier.indexOf(DIVIDER)
  const [judgedStored, judgedBefore] = [admitted.earlier.slice(0, divide), admitted.earlier.slice(divide + 1)]
  if (admitted.blocked !== undefined) {
    scope.blocked = admitted.blocked
    return { input: judgedBefore, session: undefined }
  }
  const input = [...judgedBefore, ...admitted.input, ...after, ...forAfter]
  const isAsGiven = typeof given === 'string' && admitted.input === sent
  const isStoredRaw = !sameItems(judgedStored, [...stored, ...forStored])
  const readable = session && isStoredRaw ? holding(session, judgedStored) : session
  const mayBlock = gated.run.defines('beforeModelCall') || gated.run.defines('afterModelCall')
  return { input: isAsGiven ? given : input, session: readable && mayBlock ? unlessRefused(readable, scope) : readable }
}

export const isTopLevelAndJudged = ({ gated: { gate, run }, progress }: Scope): boolean =>
  hasHandlers(gate) && run.agentPath.length === progress.handoffs.length

/** Without handlers, only a pause at the session's very end is of interest. */
async function readSession({ gated, context }: Scope, session: Session): Promise<AgentInputItem[]> {
  const read = (limit?: number) => (session as RunContextAwareSession).getItems(limit, context)
  const isNeeded = hasHandlers(gated.gate) || (await read(1))[0]?.type?.startsWith('function_call')
  return isNeeded ? read() : []
}

/** `replace` gives a method to use in place of the session's own. */
function overriding(session: Session, replace: (method: PropertyKey) => unknown): Session {
  return new Proxy(session, {
    get(target, key) {
      const member: unknown = Reflect.get(target, key)
      return typeof member === 'function' ? (replace(key) ?? member.bind(target)) : member
    },
  })
}

/** The application has put raw input in the session. The SDK's first read, which is for the model, gets it as judged. */
function holding(session: Session, items: AgentInputItem[]): Session {
  let isRead = false
  const getItems: RunContextAwareSession['getItems'] = async (limit, context) => {
    if (isRead || limit !== undefined) return (session as RunContextAwareSession).getItems(limit, context)
    isRead = true
    return items
  }
  return overriding(session, (method) => (method === 'getItems' ? getItems : undefined))
}

/** Stores nothing of a run in which no response was accepted, so that denied input cannot block later messages. */
function unlessRefused(session: Session, scope: Scope): Session {
  return overriding(session, (method) => {
    const writes = method === 'addItems' || method === 'applyHistoryTransaction'
    return writes && scope.blocked !== undefined && scope.progress.turn === 0 ? async () => {} : undefined
  })
}
