import type { ResultContent } from '@reins/core'

/** Some hosts keep a tool's text as a JSON string. */
export function firstText({ content: [first] }: ResultContent): string | undefined {
  const text = first?.type === 'text' ? first.text : first?.type === 'json' && first.json
  return typeof text === 'string' ? text : undefined
}

/** Whether a result only says that its call waits in the background. */
export const isAwaiting = (result: ResultContent): boolean => /^"?AWAITING_APPROVAL:/.test(firstText(result) ?? '')
