import { visible } from '@reins/core'

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error))

/** Standard output belongs to the protocol. */
export function log(text: string): void {
  process.stderr.write(`reins-mcp: ${visible(text)}\n`)
}

export const logError = (error: unknown): void => log(messageOf(error))
