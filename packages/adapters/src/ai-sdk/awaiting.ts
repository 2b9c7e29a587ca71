// The result of a call that waits in the background is text, which the tool's own `outputSchema` or `toModelOutput` would
// misread when a stored chat is converted. For such a tool the SDK gets it as an error, and the model as it was.
import type { Tool } from 'ai'
import { AWAITING } from '../shared/calls.ts'
import { sameItems } from '../shared/same.ts'
import { hasOutput, type Request } from './messages.ts'
import { markOf } from './stamp.ts'

export const takesAnyOutput = (tool: Tool | undefined): boolean => !tool?.outputSchema && !tool?.toModelOutput

export function withAwaitingResults(request: Request): Request {
  if (!hasOutput(request.prompt, 'error-text')) return request
  // A route's `onError` may have rewritten the error, so the call's stamp has a copy.
  const stamped = new Map<string, unknown>()
  const prompt = request.prompt.map((message) => {
    if (message.role === 'assistant') {
      for (const part of message.content) {
        if (part.type === 'tool-call') stamped.set(part.toolCallId, markOf(part)?.awaiting)
      }
    }
    if (message.role !== 'tool') return message
    const content = message.content.map((part) => {
      if (part.type !== 'tool-result' || part.output.type !== 'error-text') return part
      const value = String(stamped.get(part.toolCallId) ?? part.output.value)
      return value.startsWith(AWAITING) ? { ...part, output: { type: 'text' as const, value } } : part
    })
    return sameItems(content, message.content) ? message : { ...message, content }
  })
  return sameItems(prompt, request.prompt) ? request : { ...request, prompt }
}
