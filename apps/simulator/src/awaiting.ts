import type { ResultContent } from '@reins/core'

/** Whether a result only says that its call waits in the background. Some hosts keep a tool's text as a JSON string. */
export function isAwaiting({ content: [first] }: ResultContent): boolean {
  const text = first?.type === 'text' ? first.text : first?.type === 'json' && first.json
  return typeof text === 'string' && /^"?AWAITING_APPROVAL:/.test(text)
}
