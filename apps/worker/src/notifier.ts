import type { ApprovalEvent, Gate } from '@reins/core'

/**
 * Tells someone about an event, and fails by throwing. An error with a numeric `retryAfterMs` asks for that delay. `id`
 * is its stable name in the marks that say who has had an event. Without one it goes by the function's name or source,
 * which a bundler may change. A delay is at least `retryMs` and at most a day.
 */
export type Notifier = ((event: ApprovalEvent, context: { gate: Gate; signal: AbortSignal }) => unknown) & {
  readonly id?: string
}
