import type { Gate, Principal } from '@reins/core'
import type { InvocationState } from '@strands-agents/sdk'
import { ANY, checkOptions, type FromContext, fromContext, NAMES } from '../shared/options.ts'

export interface StrandsPluginOptions {
  /** The default is the SessionManager's id or, without one, a random id that stays with the conversation. */
  readonly sessionId?: string | undefined
  /** The default is `invocationState.principal`. A resume that gives none keeps the one that paused. */
  readonly principal?: FromContext<InvocationState, Principal> | undefined
  /** Tools that the model's provider may run out of the gate's sight. */
  readonly allowProviderTools?: readonly string[]
}

export interface Setting extends StrandsPluginOptions {
  readonly gate: Gate
}

export function readOptions(gate: Gate, options: StrandsPluginOptions): Setting {
  checkOptions('strandsPlugin', gate, options, { sessionId: ANY, principal: ANY, allowProviderTools: NAMES })
  return { ...options, gate }
}

export function principalIn({ principal }: Setting, state: InvocationState): Principal | undefined {
  return principal == null ? (state.principal as Principal | undefined) : fromContext(principal, state)
}
