// The calls of a history, and their records in the ledger, for when nothing in the history names those.
import { isDeepStrictEqual } from 'node:util'
import type { Gate, Message, RecordedCall, ToolResult, ToolUse } from '@reins/core'

export interface PastCall {
  readonly use: ToolUse
  readonly result?: ToolResult
}

/** Models reuse ids, so a result belongs to the latest call with its id. */
export function callsIn(messages: readonly Message[]): PastCall[] {
  const calls: { use: ToolUse; result?: ToolResult }[] = []
  for (const { content } of messages) {
    for (const block of content) {
      if (block.type === 'toolUse') calls.push({ use: block })
      if (block.type !== 'toolResult') continue
      const call = calls.findLast(({ use }) => use.toolUseId === block.toolUseId)
      if (call) call.result = block
    }
  }
  return calls
}

const areTwins = (a: ToolUse, b: ToolUse): boolean =>
  a.toolUseId === b.toolUseId && a.name === b.name && isDeepStrictEqual(a.input, b.input)

/** Finds the record of any of `uses`, which are all the calls of a history, in order. */
export async function recordFinder(gate: Gate, sessionId: string, uses: readonly ToolUse[]) {
  const recorded = await gate.recorded({ sessionId })
  return async (use: ToolUse): Promise<RecordedCall | undefined> => {
    const matches = await Promise.all(recorded.map((record) => record.isFor(use)))
    const records = recorded.filter((_, index) => matches[index])
    const twins = uses.filter((other) => areTwins(other, use))
    const fromEnd = twins.indexOf(use) - twins.length
    if (records.length >= twins.length) return records.at(fromEnd)
    // Some of the twins were never recorded, and only a call that still waits is sure to be the last.
    const last = records.at(-1)
    return fromEnd === -1 && last && !last.result ? last : undefined
  }
}
