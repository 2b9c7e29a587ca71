import type { FunctionCallItem, FunctionTool, RunContext } from '@openai/agents'

export type Details = Parameters<FunctionTool['invoke']>[2]

/** One call, as the SDK's `needsApproval` and `invoke` reach it. */
export interface GatedCall {
  pauses(context: RunContext, callId: string): Promise<boolean>
  invoke(context: RunContext, details: Details): Promise<unknown>
}

/** The calls of one model turn, or of one resume. */
export class Batch {
  readonly proposed: readonly FunctionCallItem[]
  /** The calls come from a RunState, whose text anyone may have written. */
  readonly restored: boolean
  readonly calls = new Map<string, GatedCall>()
  readonly reviews: Promise<unknown>[] = []
  /** Ids of stand-ins that have just been made, and must pause. */
  readonly asking = new Set<string>()
  /** Ids of calls whose arguments are no JSON object. The SDK would ask a person about them. */
  readonly malformed = new Set<string>()
  /** Calls to tools that tool search must load first. Only the SDK knows whether it has. */
  readonly deferred: FunctionCallItem[] = []
  /** Ids of resumed items that have no answer. The SDK can keep them only if every one of them pauses again. */
  readonly undecided = new Set<string>()
  /** Parsing takes time, and calls must reach the gate in the model's order. */
  order: Promise<unknown> = Promise.resolve()
  /** Calls pause together, so if one may need a stand-in they all take one. */
  standIns = false

  constructor(proposed: readonly FunctionCallItem[], restored = false) {
    this.proposed = proposed
    this.restored = restored
  }
}
