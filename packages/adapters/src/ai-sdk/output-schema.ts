// `validateUIMessages` checks every stored result against its tool's `outputSchema`, so one that a handler has made unfit
// would fail each later request of the chat. The SDK gets such a result as a tool error, which it does not check, and the
// model gets it back as the success that it was.
import { asSchema, type Tool } from 'ai'
import { sameItems } from '../shared/same.ts'
import type { Request } from './messages.ts'

/** Stored histories are searched for this very text, so it cannot be reworded. */
const UNFIT = "The call ran. A handler changed its result, which no longer fits the tool's outputSchema:\n"

export async function fitsOutputSchema(tool: Tool | undefined, result: unknown): Promise<boolean> {
  const checked = tool?.outputSchema && (await asSchema(tool.outputSchema).validate?.(result))
  return checked?.success !== false
}

export function asUnfitResult(result: unknown, note: string | undefined): string {
  const text = typeof result === 'string' ? result : (JSON.stringify(result) ?? '')
  return UNFIT + (note ? `${text}\n${note}` : text)
}

export function withUnfitResults(request: Request): Request {
  const textOf = (part: object): string | undefined => {
    const { type, value } = (part as { output?: { type: string; value: string } }).output ?? {}
    return type === 'error-text' && value?.startsWith(UNFIT) ? value.slice(UNFIT.length) : undefined
  }
  const prompt = request.prompt.map((message) => {
    if (message.role !== 'tool' || !message.content.some(textOf)) return message
    const content = message.content.map((part) => {
      const value = textOf(part)
      return value === undefined ? part : { ...part, output: { type: 'text' as const, value } }
    })
    return { ...message, content }
  })
  return sameItems(prompt, request.prompt) ? request : { ...request, prompt }
}
