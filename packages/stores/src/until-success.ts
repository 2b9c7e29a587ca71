/** Runs `setUp` once for all callers. A failure is not remembered, so a backend that was down is tried again. */
export function untilSuccess(setUp: () => Promise<void>): () => Promise<void> {
  let attempt: Promise<void> | undefined
  return () => {
    attempt ??= setUp().catch((error: unknown) => {
      attempt = undefined
      throw error
    })
    return attempt
  }
}
