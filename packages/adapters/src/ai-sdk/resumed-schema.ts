// On resume the SDK parses a call again, and answers it with an error of its own unless that gives the input in the
// history. A Date that has become text, a random default or a changed schema would each keep the call from the gate, and
// leave its approval waiting. The gate checks the schema itself and runs the ledger's arguments, so the SDK's check is
// given what it expects.
import { isDeepStrictEqual } from 'node:util'
import { asSchema, jsonSchema, type Tool } from 'ai'
import type { OpenCall } from './history.ts'

export function acceptingResumed(name: string, tool: Tool, resumed: readonly OpenCall[]): Tool {
  const calls = resumed.filter(({ use, stamp, placeholder }) => use.name === name && stamp?.approvalId && !placeholder)
  if (calls.length === 0) return tool
  const schema = asSchema(tool.inputSchema)
  const validate = (value: unknown) => {
    // Two calls with one proposal may differ in a random default. The SDK checks them in order.
    const index = calls.findIndex(
      ({ use, shown }) => isDeepStrictEqual(value, use.input) || isDeepStrictEqual(value, shown),
    )
    const [call] = index < 0 ? [] : calls.splice(index, 1)
    if (call) return { success: true as const, value: call.shown }
    return schema.validate?.(value) ?? { success: true as const, value }
  }
  return { ...tool, inputSchema: jsonSchema(() => schema.jsonSchema, { validate }) } as Tool
}
