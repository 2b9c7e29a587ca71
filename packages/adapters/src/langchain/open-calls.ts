// A new invocation gives a result to each call that the history has left without one.
import { AIMessage, type BaseMessage, type ToolCall, ToolMessage } from '@langchain/core/messages'
import type { ResultContent, ToolUse } from '@reins/core'
import type { GatedInvocation } from '../lifecycle/invocation.ts'
import { errorContent, UNFINISHED } from '../shared/calls.ts'
import { areBranches } from './branches.ts'
import { outerStep } from './graph.ts'
import type { Mark } from './invocation.ts'
import { writeResult } from './messages.ts'
import { toolUse } from './results.ts'

interface PastCall {
  readonly call: ToolCall
  readonly use: ToolUse
  readonly turn: string | undefined
  isOpen: boolean
  /** The index of the message that its result belongs after. */
  after: number
}

function callsIn(messages: readonly BaseMessage[]): PastCall[] {
  const calls: PastCall[] = []
  let last: PastCall[] = []
  for (const [at, message] of messages.entries()) {
    if (AIMessage.isInstance(message)) {
      const fields = { turn: message.id, isOpen: true, after: at }
      last = message.tool_calls?.map((call) => ({ ...fields, call, use: toolUse(call) })) ?? []
      calls.push(...last)
    } else if (ToolMessage.isInstance(message)) {
      for (const past of last) {
        past.after = at
        if (past.use.toolUseId === message.tool_call_id) past.isOpen = false
      }
    }
  }
  return calls
}

/** `previous` is the invocation that this agent's own checkpoint held, if it has one. */
export async function withCallsClosed(
  gated: GatedInvocation,
  previous: Mark | undefined,
  messages: BaseMessage[],
): Promise<BaseMessage[]> {
  const calls = callsIn(messages)
  const open = calls.filter(({ isOpen }) => isOpen)
  if (open.length === 0) return messages
  const isOwn = previous && !areBranches(previous.id, gated.run.invocationId)
  const results: (ResultContent | undefined)[] = isOwn
    ? await gated.close({ invocationId: previous.id, principal: previous.principal }, open)
    : []
  // A client's copy of the history names no invocation. Inside a graph, another node may be paused on these calls.
  const unplaced = outerStep() === undefined ? open.filter((_, at) => !results[at]) : []
  const usesOf = (some: PastCall[]) => some.map(({ use }) => use)
  const found = await gated.closeUnplaced(usesOf(calls), usesOf(unplaced))

  const closed = messages.map((message) => [message])
  for (const [at, past] of open.entries()) {
    const result = results[at] ?? found[unplaced.indexOf(past)] ?? (previous && errorContent(UNFINISHED))
    if (result) closed[past.after]?.push(writeResult(past.call, result))
  }
  return closed.flat()
}
