// On resume the SDK parses a call again, and refuses it unless that gives the input in the history. A history that has
// been through JSON holds a Date as text, so the Date is put back. What runs still comes from the ledger.
import { isDeepStrictEqual } from 'node:util'
import type { ModelMessage, ToolSet } from 'ai'
import { asStored } from '../shared/json.ts'
import type { OpenCall } from './history.ts'
import type { Part } from './messages.ts'
import { parserOf } from './tools.ts'

export async function restoreDates(messages: ModelMessage[], resumed: readonly OpenCall[], tools: ToolSet = {}) {
  const index = messages.findLastIndex(({ role }) => role !== 'tool')
  const message = messages[index]
  if (resumed.length === 0 || message?.role !== 'assistant' || typeof message.content === 'string') return
  const restore = async <P extends Part>(part: P): Promise<P> => {
    if (part.type !== 'tool-call') return part
    const use = resumed.find((call) => call.use.toolUseId === part.toolCallId)?.use
    const tool = tools[part.toolName]
    if (!use || !tool) return part
    try {
      const input = await parserOf(use.name, tool)(structuredClone(use.input))
      return isDeepStrictEqual(asStored(input), part.input) ? { ...part, input } : part
    } catch {
      // The schema now refuses the call, which the SDK and the gate find for themselves.
      return part
    }
  }
  messages[index] = { ...message, content: await Promise.all(message.content.map(restore)) }
}
