import type { Gate, Principal } from '@reins/core'
import { ANY, checkOptions, FLAG, type FromContext, NAMES } from '../shared/options.ts'

export interface ReinsMiddlewareOptions<Context = Record<string, unknown>> {
  /** A value, or a function of the runtime context. The default is `context.principal`. */
  readonly principal?: FromContext<Context, Principal> | undefined
  /**
   * Tools that the provider runs itself, out of the gate's reach, by name or else by type. Name a declared tool that
   * your own `wrapToolCall` supplies too: its calls still pass the gate. Under a beforeToolCall handler, middleware
   * that takes a real tool's call out of a turn and puts it back for a browser is refused.
   */
  readonly allowProviderTools?: readonly string[]
  /**
   * Lets a resume value with no interrupt id answer the one approval that waits, whichever that is by then. It must be
   * the call's first question.
   */
  readonly allowResumeWithoutId?: boolean
}

export interface Setting extends ReinsMiddlewareOptions {
  readonly gate: Gate
}

export function readOptions(gate: Gate, options: ReinsMiddlewareOptions): Setting {
  checkOptions('reinsMiddleware', gate, options, {
    principal: ANY,
    allowProviderTools: NAMES,
    allowResumeWithoutId: FLAG,
  })
  return { ...options, gate }
}
