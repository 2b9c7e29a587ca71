// A new user message: judge it, and settle what the last invocation left in the history.
import { AIMessage, type BaseMessage, RemoveMessage, type ToolCall, ToolMessage } from '@langchain/core/messages'
import { REMOVE_ALL_MESSAGES } from '@langchain/langgraph'
import { type Gate, ReinsError } from '@reins/core'
import { closeCall, UNFINISHED } from '../shared/calls.ts'
import { begin, type Mark, openRoot } from './invocation.ts'
import { blockedReply, fromLangChain, isBlockedReply, toLangChain } from './messages.ts'
import type { Setting } from './options.ts'
import { codecFor, messageIn, toOutput, toolUse } from './results.ts'

interface Update {
  readonly _reins: Mark
  readonly messages: BaseMessage[]
  readonly jumpTo?: 'end'
}

const isUser = (message: BaseMessage | undefined): boolean => message?.type === 'human' || message?.type === 'generic'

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
  const [start, end] = lastInput(messages)
  const input = messages.slice(start, end)
  const verdict = await invocation.run.beforeInvocation({
    input: () => input.map(fromLangChain),
    messages: () => messages.slice(0, start).map(fromLangChain),
    signal,
  })
  const turn = messages.findLastIndex(({ type }, at) => type === 'ai' && at < start)
  const results = previous ? await closeCalls(invocation.gate, previous, messages.slice(Math.max(turn, 0), start)) : []
  const edited = verdict.kind === 'blocked' ? [] : verdict.input?.flatMap(toLangChain)
  if (!edited && results.length === 0 && !isBlockedReply(messages[turn])) return { _reins: mark, messages: [] }

  // A block's reason may quote what was denied, so it leaves the history with the next message.
  const history = messages.slice(0, start).filter((message) => !isBlockedReply(message))
  const kept = [new RemoveMessage({ id: REMOVE_ALL_MESSAGES }), ...history, ...results]
  if (edited?.length !== 0) return { _reins: mark, messages: [...kept, ...(edited ?? input), ...messages.slice(end)] }
  const reply = blockedReply(verdict.kind === 'blocked' ? verdict.message : 'A handler left nothing of the message.')
  return { _reins: mark, messages: [...kept, reply], jumpTo: 'end' }
}

/** A result for each call of the last turn that has none: the ledger's if it has one, or else a cancellation. */
async function closeCalls(gate: Gate, mark: Mark, [asked, ...after]: BaseMessage[]): Promise<ToolMessage[]> {
  if (!AIMessage.isInstance(asked)) return []
  const answered = after.filter(ToolMessage.isInstance).map(({ tool_call_id }) => tool_call_id)
  const open = asked.tool_calls?.filter(({ id = '' }) => !answered.includes(id)) ?? []
  if (open.length === 0) return []
  const run = await openRoot(gate, mark)
  const close = async (call: ToolCall): Promise<ToolMessage> => {
    const options = { turn: asked.id, codec: codecFor(call) }
    // A call that the ledger does not hold comes back blocked. It may have started in a process that died.
    const known = await run.review(toolUse(call), { ...options, unlessRecorded: UNFINISHED })
    const outcome = known.kind === 'blocked' ? known : await closeCall(run, toolUse(call), options)
    const ended = outcome.kind === 'paused' ? { kind: 'blocked' as const, message: UNFINISHED } : outcome
    return messageIn(toOutput(run, call, ended), call) as ToolMessage
  }
  return Promise.all(open.map(close))
}
