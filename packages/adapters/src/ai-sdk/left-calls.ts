// Results for the calls that the SDK will not hand to the gate: those that the conversation has left, or whose tool is gone.
import type { ResultContent } from '@reins/core'
import type { ModelMessage, ToolContent } from 'ai'
import type { GatedInvocation } from '../lifecycle/invocation.ts'
import type { Closed } from '../lifecycle/left-calls.ts'
import { contentOf, errorContent, NEUTRAL, neverRuns, UNFINISHED, unknownTool } from '../shared/calls.ts'
import {
  endOfTurn,
  isLastTurn,
  isPlaceholder,
  isRepeat,
  type OpenCall,
  openCalls,
  resultPart,
  usesAround,
} from './history.ts'
import { partsOf, writeOutput } from './messages.ts'

const CANCELLED = 'CANCELLED: the conversation went on before this call had a result.'

const outputOf = ({ content, status }: ResultContent) => writeOutput(content, status === 'error')

/** Nearly every message of a long history, told without copying any. */
function isSettled(message: ModelMessage | undefined, next: ModelMessage | undefined): boolean {
  if (message?.role !== 'assistant' || typeof message.content === 'string') return true
  const hasResult = (id: string) =>
    next?.role === 'tool' &&
    next.content.some((part) => part.type === 'tool-result' && part.toolCallId === id && !isPlaceholder(part))
  return message.content.every((part) => part.type !== 'tool-call' || hasResult(part.toolCallId))
}

/** The history with a result for each call that a later message has left behind. */
export async function closeAbandoned(
  gated: GatedInvocation,
  history: readonly ModelMessage[],
): Promise<ModelMessage[]> {
  const messages = [...history]
  for (let index = 0; index < messages.length; index++) {
    if (isSettled(messages[index], messages[index + 1]) || isLastTurn(messages, index)) continue
    const end = endOfTurn(messages, index)
    const calls = openCalls(messages, index).filter(({ placeholder }) => !(placeholder && isRepeat(messages[end])))
    if (calls.length === 0) continue
    const results = await closeTurn(gated, messages, index, calls)
    const content = calls.map(({ use, requestId, response }, at) => {
      const neverStarted = requestId !== undefined && !response?.approved
      return resultPart(use, outputOf(results[at] ?? errorContent(neverStarted ? CANCELLED : UNFINISHED)))
    })
    messages.splice(end, 0, { role: 'tool', content })
  }
  return messages
}

function closeTurn(
  gated: GatedInvocation,
  messages: readonly ModelMessage[],
  index: number,
  calls: OpenCall[],
): Closed {
  const stamp = calls[0]?.stamp
  if (stamp) {
    const left = { invocationId: stamp.invocationId, principal: gated.principal }
    return gated.close(
      left,
      calls.map(({ use, stamp }) => ({ use, turn: stamp?.turn })),
    )
  }
  const left = calls.map(({ use }) => use)
  return gated.closeUnplaced(usesAround(messages, index, left), left)
}

/** The SDK would skip a resumed call whose tool is gone, and then fail for want of its result. */
export async function closeToolless(messages: ModelMessage[], gated: GatedInvocation, call: OpenCall): Promise<void> {
  const { use, stamp, requestId } = call
  const options = { turn: stamp?.turn, resume: stamp?.approvalId, invalid: unknownTool(use.name), codec: NEUTRAL }
  const outcome = await gated.call(use, neverRuns, options)
  if (outcome.kind === 'failed') return gated.throwIfFailed()
  const others = partsOf(messages.pop() as ModelMessage).filter(
    (part) => !('approvalId' in part && part.approvalId === requestId),
  )
  const output = outputOf(contentOf(outcome) ?? errorContent(UNFINISHED))
  messages.push({ role: 'tool', content: [...(others as ToolContent), resultPart(use, output)] })
}
