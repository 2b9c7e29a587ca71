import { onTestFinished, vi } from 'vitest'

/** A function that gives the code and text of each warning since this call. */
export function watchWarnings() {
  const spy = vi.spyOn(process, 'emitWarning').mockImplementation(() => undefined)
  onTestFinished(() => spy.mockRestore())
  return () => spy.mock.calls.map(([message, options]) => `${options?.code}: ${message}`)
}
