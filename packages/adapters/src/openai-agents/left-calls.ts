// The calls of a history that a new message leaves behind. Their results come from the ledger.
import type { AgentInputItem, FunctionCallItem } from '@openai/agents'
import type { ResultContent } from '@reins/core'
import type { GatedInvocation } from '../lifecycle/invocation.ts'
import { errorContent, UNFINISHED } from '../shared/calls.ts'
import { resultItem, useOf } from './items.ts'
import { isStandIn, originOf } from './stand-ins.ts'

interface PastCall {
  readonly call: FunctionCallItem
  /** Which part of the history it is in. */
  readonly part: number
  /** The call itself or its stand-ins, where they have no result. */
  open: FunctionCallItem[]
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
        if (past) past.open = past.open.filter(({ callId }) => callId !== item.callId)
      } else if (past && isStandIn(item.callId)) {
        past.open.push(item)
      } else {
        const call = { call: item, part, open: [item] }
        calls.push(call)
        latest.set(item.callId, call)
      }
    }
  }
  return calls
}

/** For each part of one history, the items to add to it so that every call has a result. */
export async function closeLeftCalls(
  gated: GatedInvocation,
  parts: readonly (readonly AgentInputItem[])[],
): Promise<AgentInputItem[][]> {
  const all = callsIn(parts).map((past) => ({ ...past, use: useOf(past.call) }))
  const left = all.filter(({ open }) => open.length > 0)
  const usesOf = (calls: typeof all) => calls.map(({ use }) => use)
  const results: (ResultContent | undefined)[] = await gated.closeUnplaced(usesOf(all), usesOf(left))
  const added = parts.map((): AgentInputItem[] => [])
  for (const [index, { open, part }] of left.entries()) {
    const result = results[index] ?? errorContent(UNFINISHED)
    added[part]?.push(...open.map((call) => resultItem(call, result)))
  }
  return added
}
