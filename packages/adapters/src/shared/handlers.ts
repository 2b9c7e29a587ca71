import type { Gate } from '@reins/core'

export const POINTS = [
  'beforeInvocation',
  'beforeModelCall',
  'afterModelCall',
  'beforeToolCall',
  'afterToolCall',
] as const

/** Without any, an adapter changes nothing that the model or the caller sees, and refuses no set-up. */
export function hasHandlers(gate: Gate): boolean {
  return POINTS.some((point) => gate.defines(point))
}
