import type { Approval, ConfirmOptions } from '@reins/core'
import { toJson } from '../consult.ts'
import { isFunction, type Rule } from '../options.ts'
import { promptLine } from './terminal.ts'

/**
 * `'stdio'` puts one prompt at a time for the whole process. Piped lines answer in order, while lines typed at a
 * terminal before the prompt are dropped. An abort, an expiry or an answer from elsewhere withdraws the prompt.
 */
export type Ask = 'stdio' | ConfirmOptions['ask']

export const ASK: Rule = [(value) => value === 'stdio' || isFunction(value), '"stdio" or a function']

export const inputLine = (input: unknown): string => `  Input: ${toJson(input)}`

/** A prompt may quote the model, so the only line that stands apart is that of the real arguments. */
function askInTerminal({ questions, toolUse }: Approval, signal: AbortSignal): Promise<string | false> {
  const input = inputLine(toolUse.input)
  const prompts = questions.map(({ prompt }) =>
    prompt.endsWith(`\n${input}`) ? prompt.slice(0, -input.length - 1) : prompt,
  )
  return promptLine([...prompts, input, questions.some(({ trust }) => trust) ? '(y/n/t): ' : '(y/n): '], signal)
}

export function readAsk(ask: Ask): ConfirmOptions['ask'] {
  return ask === 'stdio' ? (_, approval, { signal }) => askInTerminal(approval, signal) : ask
}
