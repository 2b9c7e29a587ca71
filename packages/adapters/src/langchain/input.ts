// A new user message: judge it, and settle what the last invocation left in the history.
import { BaseMessage, RemoveMessage } from '@langchain/core/messages'
import { messagesStateReducer, REMOVE_ALL_MESSAGES } from '@langchain/langgraph'
import { ReinsError } from '@reins/core'
import type { Dialect } from '../lifecycle/input.ts'
import { areBranches } from './branches.ts'
import { begin, type Mark } from './invocation.ts'
import { blockedReply, fromLangChain, isBlockedReply, toLangChain } from './messages.ts'
import { withCallsClosed } from './open-calls.ts'
import type { Setting } from './options.ts'

interface Update {
  readonly _reins: Mark
  readonly messages: BaseMessage[]
  readonly jumpTo?: 'end'
}

const MAX_BLOCKED_IDS = 100

const isUser = (message: BaseMessage | undefined): boolean => message?.type === 'human' || message?.type === 'generic'

const idsIn = (messages: readonly BaseMessage[]): string[] => messages.flatMap(({ id }) => id ?? [])

const dialect: Dialect<BaseMessage> = {
  read: (messages) => messages.map(fromLangChain),
  write: (messages) => messages.flatMap(toLangChain),
  isFromUser: isUser,
}

/** The bounds of the last run of user messages, system messages among them. LangGraph has merged it into the history. */
export function lastInput(messages: readonly BaseMessage[]): [start: number, end: number] {
  const end = messages.findLastIndex(isUser) + 1
  let start = messages.findLastIndex((message, at) => at < end && !isUser(message) && message.type !== 'system') + 1
  while (start < end && !isUser(messages[start])) start++
  return end === 0 ? [messages.length, messages.length] : [start, end]
}

export async function startInvocation(
  setting: Setting,
  inState: BaseMessage[] | undefined,
  previous: Mark | undefined,
  signal: AbortSignal | undefined,
): Promise<Update> {
  // A `messages` field with no default holds a thread's first input as it was given: as text, say, or plain objects.
  const given = messagesStateReducer(inState ?? [], [])
  if (given.length === 0) {
    // LangGraph answers a resume on an unknown thread by starting the agent with no input.
    throw new ReinsError(
      'invalid_input',
      'The agent was started with no messages. If this is a resume, check its thread_id.',
    )
  }
  const { mark, gated } = await begin(setting)
  // When a client sends its whole list again, LangGraph puts what has left the thread next to the new message.
  const blockedIds = previous?.blockedIds?.filter((id) => id !== given.findLast(isUser)?.id) ?? []
  const kept = given.filter(({ id = '' }) => !blockedIds.includes(id))
  const messages = await withCallsClosed(gated, previous, kept)
  const [start, end] = lastInput(messages)
  const spares = (id: string) => areBranches(id, mark.id)
  const arrival = { earlier: messages.slice(0, start), input: messages.slice(start, end), spares, signal }
  const { earlier, input, blocked } = await gated.admit(dialect, arrival)

  // A block's reason may quote what was denied, so it leaves the history with the next message.
  const history = earlier.filter((message) => !isBlockedReply(message))
  const judged = [...history, ...(blocked === undefined ? [...input, ...messages.slice(end)] : [blockedReply(blocked)])]
  if (blocked !== undefined) blockedIds.push(...idsIn([...arrival.input, ...judged.slice(-1)]))
  if (blockedIds.length > 0) mark.blockedIds = blockedIds.slice(-MAX_BLOCKED_IDS)
  mark.inputId = judged.findLast(({ id }) => id)?.id
  const isSame = judged.length === given.length && judged.every((message, at) => message === inState?.[at])
  if (!isSame) {
    const keptIds = new Set(idsIn(judged))
    mark.removedIds = idsIn(given).filter((id) => !keptIds.has(id))
  }
  const update = { _reins: mark, messages: isSame ? [] : [new RemoveMessage({ id: REMOVE_ALL_MESSAGES }), ...judged] }
  return blocked === undefined ? update : { ...update, jumpTo: 'end' }
}

/** Whether the history still holds what the invocation's first update should have replaced. */
function holdsReplaced(messages: readonly BaseMessage[], { removedIds, inputId }: Mark): boolean {
  if (!removedIds) return false
  // A response shows that the update took effect. After that, the application may add what it likes.
  const sinceInput = messages.slice(messages.findLastIndex(({ id }) => id === inputId) + 1)
  if (sinceInput.some(({ type }) => type === 'ai')) return false
  if (!messages.every(BaseMessage.isInstance)) return true
  const ids = idsIn(messages)
  const distinct = new Set(ids)
  return distinct.size < ids.length || [REMOVE_ALL_MESSAGES, ...removedIds].some((id) => distinct.has(id))
}

/** A `messages` field of the user's own may have lost the history, or kept what the handlers took out of it. */
export function checkHistory(messages: readonly BaseMessage[], mark: Mark): void {
  if (messages.length > 0 && !holdsReplaced(messages, mark)) return
  const problem =
    'The state\'s "messages" has no reducer, or one that ignores REMOVE_ALL_MESSAGES, so the gate cannot edit the history.'
  throw new ReinsError('unsupported', `${problem} Leave that field out of your state schema: createAgent adds it.`)
}
