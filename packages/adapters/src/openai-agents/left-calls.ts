// The calls of a history that a new message leaves behind. Their results come from the ledger.
import type { AgentInputItem, FunctionCallItem } from '@openai/agents'
import type { ToolUse } from '@reins/core'
import type { GatedInvocation } from '../lifecycle/invocation.ts'
import { errorContent, UNFINISHED } from '../shared/calls.ts'
import { resultItem, useOf } from './items.ts'
import { isPlaceholder, isStandIn, originOf, standInFor } from './stand-ins.ts'

interface PastCall {
  readonly call: FunctionCallItem
  readonly use: ToolUse
  /** Which part of the history it is in. */
  readonly part: number
  /** The call itself or its stand-ins, where they have no result. */
  open: FunctionCallItem[]
  /** It has a result that is no placeholder. */
  hasEnded: boolean
}

/** Models reuse ids, so a result or a stand-in belongs to the latest call with its id. */
function callsIn(parts: readonly (readonly AgentInputItem[])[]): PastCall[] {
  const calls: PastCall[] = []
  const latest = new Map<string, PastCall>()
  for (const [part, items] of parts.entries()) {
    for (const item of items) {
      if (item.type !== 'function_call' && item.type !== 'function_call_result') continue
      const past = latest.get(originOf(item.callId))
      if (item.type === 'function_call_result') {
        if (!past) continue
        past.open = past.open.filter(({ callId }) => callId !== item.callId)
        past.hasEnded ||= !isPlaceholder(item)
      } else if (past && isStandIn(item.callId)) {
        past.open.push(item)
      } else {
        const call = { call: item, use: useOf(item), part, open: [item], hasEnded: false }
        calls.push(call)
        latest.set(item.callId, call)
      }
    }
  }
  return calls
}

/** For each part of one history, the items to add to it so that every call has its result. `owners` may know them. */
export async function closeLeftCalls(
  owners: readonly GatedInvocation[],
  parts: readonly (readonly AgentInputItem[])[],
): Promise<AgentInputItem[][]> {
  const all = callsIn(parts)
  const left = all.filter(({ open, hasEnded }) => open.length > 0 || !hasEnded)
  const usesOf = (calls: PastCall[]) => calls.map(({ use }) => use)
  const known = await Promise.all(owners.map((owner) => owner.closeUnplaced(usesOf(all), usesOf(left))))
  const added = parts.map((): AgentInputItem[] => [])
  for (const [index, { call, open, part }] of left.entries()) {
    const result = known.map((results) => results[index]).find(Boolean) ?? errorContent(UNFINISHED)
    // A session can only be added to, so a placeholder is replaced through a stand-in.
    const carriers = open.length > 0 ? open : [standInFor(call)]
    added[part]?.push(...(open.length > 0 ? [] : carriers), ...carriers.map((each) => resultItem(each, result)))
  }
  return added
}
