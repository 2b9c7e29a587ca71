// The SDK pauses only before a tool starts, only once for a call id, and shows only what the model proposed. For any
// other pause the call gets a placeholder result, and a stand-in call asks the question. The model sees neither.
import type { AgentInputItem, FunctionCallItem, FunctionCallResultItem } from '@openai/agents'
import type { Approval } from '@reins/core'

// Stored sessions and run states are searched for these two, so neither can change.
export const PLACEHOLDER = 'WAITING: this call has not finished, because it waits for a person.'
const SUFFIX = /_reins_[\da-f]{8}$/

export const isStandIn = (callId: string): boolean => SUFFIX.test(callId)

/** The id of the call that a stand-in continues. Any other id stays as it is. */
export const originOf = (callId: string): string => callId.replace(SUFFIX, '')

export const isPlaceholder = ({ output }: FunctionCallResultItem): boolean =>
  JSON.stringify(output).includes(PLACEHOLDER)

export function standInFor(call: FunctionCallItem): FunctionCallItem {
  return {
    type: 'function_call',
    callId: `${call.callId}_reins_${crypto.randomUUID().slice(0, 8)}`,
    name: call.name,
    ...(call.namespace && { namespace: call.namespace }),
    status: 'completed',
    arguments: call.arguments,
  }
}

/** Its arguments are those that will run. A sub-agent's call is named too, since the item must keep the parent's name. */
export function standIn(call: FunctionCallItem, approval: Approval, isFromSubAgent: boolean): FunctionCallItem {
  const { name, input } = approval.toolUse
  const shown = isFromSubAgent ? { agent: approval.agentPath.at(-1), tool: name, input } : input
  return { ...standInFor(call), arguments: JSON.stringify(shown) }
}

/** Gives each call the result of its stand-ins, and leaves those out. */
export function withoutStandIns(items: AgentInputItem[]): AgentInputItem[] {
  if (!items.some((item) => item.type === 'function_call' && isStandIn(item.callId))) return items
  const kept: AgentInputItem[] = []
  const positions = new Map<string, number>()
  for (const item of items) {
    if (item.type !== 'function_call' && item.type !== 'function_call_result') kept.push(item)
    else if (!isStandIn(item.callId)) positions.set(item.callId, kept.push(item) - 1)
    else if (item.type === 'function_call_result' && !isPlaceholder(item)) {
      const position = positions.get(originOf(item.callId)) ?? -1
      const result = kept[position]
      if (result?.type === 'function_call_result') kept[position] = { ...result, output: item.output }
    }
  }
  return kept
}
