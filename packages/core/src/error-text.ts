import { serialised } from './json.ts'

/** The words of anything that was thrown. An object without a message is given as JSON. */
export function errorText(error: unknown): string {
  try {
    if (typeof error !== 'object' || error === null) return String(error)
    const { message } = error as { message?: unknown }
    return typeof message === 'string' ? message : (JSON.stringify(serialised(error, () => '(bytes)')) ?? '')
  } catch {
    return 'Something was thrown that cannot be read as text.'
  }
}
