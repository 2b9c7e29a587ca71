// A new user message: judge it, and settle what the last invocation left in the history.
import { AIMessage, type BaseMessage, RemoveMessage, ToolMessage } from '@langchain/core/messages'
import { REMOVE_ALL_MESSAGES } from '@langchain/langgraph'
import { ReinsError } from '@reins/core'
import type { Dialect } from '../lifecycle/input.ts'
import type { GatedInvocation } from '../lifecycle/invocation.ts'
import { errorContent, UNFINISHED } from '../shared/calls.ts'
import { begin, type Mark } from './invocation.ts'
import { blockedReply, fromLangChain, isBlockedReply, toLangChain, writeResult } from './messages.ts'
import type { Setting } from './options.ts'
import { toolUse } from './results.ts'

interface Update {
  readonly _reins: Mark
  readonly messages: BaseMessage[]
  readonly jumpTo?: 'end'
}

const isUser = (message: BaseMessage | undefined): boolean => message?.type === 'human' || message?.type === 'generic'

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
  messages: BaseMessage[],
  previous: Mark | undefined,
  signal: AbortSignal | undefined,
): Promise<Update> {
  if (messages.length === 0) {
    // LangGraph answers a resume on an unknown thread by starting the agent with no input.
    throw new ReinsError(
      'invalid_input',
      'The agent was started with no messages. If this is a resume, check its thread_id.',
    )
  }
  const { mark, invocation } = await begin(setting)
  const { gated } = invocation
  const [start, end] = lastInput(messages)
  const before = messages.slice(0, start)
  const results = previous ? await closeCalls(gated, previous, before) : []
  const arrival = { earlier: [...before, ...results], input: messages.slice(start, end), signal }
  const { earlier, input, blocked } = await gated.admit(dialect, arrival)

  // A block's reason may quote what was denied, so it leaves the history with the next message.
  const history = earlier.filter((message) => !isBlockedReply(message))
  const judged = [...history, ...(blocked === undefined ? [...input, ...messages.slice(end)] : [blockedReply(blocked)])]
  const isSame = judged.length === messages.length && judged.every((message, at) => message === messages[at])
  const update = { _reins: mark, messages: isSame ? [] : [new RemoveMessage({ id: REMOVE_ALL_MESSAGES }), ...judged] }
  return blocked === undefined ? update : { ...update, jumpTo: 'end' }
}

/** A result for each call of the last turn that has none: the ledger's if it has one, or else a cancellation. */
async function closeCalls(gated: GatedInvocation, mark: Mark, history: BaseMessage[]): Promise<ToolMessage[]> {
  const turn = history.findLastIndex(AIMessage.isInstance)
  const asked = history[turn] as AIMessage | undefined
  const answered = history.slice(turn + 1).filter(ToolMessage.isInstance)
  const open = asked?.tool_calls?.filter(({ id = '' }) => !answered.some((result) => result.tool_call_id === id)) ?? []
  const left = open.map((call) => ({ use: toolUse(call), turn: asked?.id }))
  const results = await gated.close({ invocationId: mark.id, principal: mark.principal }, left)
  return open.map((call, at) => writeResult(call, results[at] ?? errorContent(UNFINISHED)))
}
