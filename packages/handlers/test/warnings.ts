import { onTestFinished, vi } from 'vitest'

/** Catches the process's warnings until the test ends. The list grows as they come. */
export function catchWarnings() {
  const caught = []
  const spy = vi.spyOn(process, 'emitWarning').mockImplementation((warning) => void caught.push(warning))
  onTestFinished(() => spy.mockRestore())
  return caught
}

export const messagesOf = (warnings) => warnings.map(({ message }) => message)
