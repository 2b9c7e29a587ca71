// What handlers may look at during one evaluation. Whoever evaluates supplies it, so nothing here reaches a store.
import type { VerdictRecord } from '../api/decision.ts'
import type { Point } from '../api/handler.ts'
import type { HostContext } from '../api/run.ts'
import type { Json, Judge, Message, Principal, ToolSpec, Usage } from '../api/values.ts'
import type { Link, Settings } from '../settings.ts'
import type { Counted, LastingScope, LastingValues, OpenedScope, Values } from './state.ts'

export const resolve = <T>(value: T | (() => T)): T => (typeof value === 'function' ? (value as () => T)() : value)

/** The agent that is being judged. */
export interface Surroundings {
  readonly settings: Settings
  readonly sessionId: string
  readonly invocationId: string
  readonly principal: Principal | undefined
  readonly path: readonly string[]
  readonly host: HostContext
  readonly judge: Judge | undefined
  readonly invocationState: Record<string, unknown>
  /** The committed state, as last seen. */
  readonly lasting: LastingValues
  openShared(handler: string, name: string, within: LastingScope | undefined): Promise<OpenedScope>
  readUsage(): Usage | undefined
  signalWith(step: AbortSignal | undefined): AbortSignal | undefined
  isTrusted(handler: string, tool: string): Promise<boolean>
  report(point: Point, verdict: VerdictDetail): void
}

export type VerdictDetail = Omit<
  VerdictRecord,
  'at' | 'point' | 'sessionId' | 'sessionIsGenerated' | 'invocationId' | 'agentPath' | 'principal'
>

/** What is known only at some points, or about some calls. */
export interface Particulars {
  readonly responseUsage?: Usage
  /** What the tool threw. */
  readonly error?: unknown
  readonly callState?: Values
  /** The handlers that asked about this call earlier. */
  readonly askers?: readonly string[]
  /** The answer that a handler's interrupt has had, if any. */
  readonly answerTo?: (handler: string, name: string) => { readonly response: Json } | undefined
  /** Set if the call's state has been committed once already. */
  readonly counted?: Counted
  /** A worker is judging, and has no conversation. */
  readonly inWorker?: boolean
}

const NO_PARTICULARS: Particulars = {}

export class Scene {
  declare readonly around: Surroundings
  declare readonly point: Point
  /** What the host gave with this step. */
  declare readonly step: HostContext & { readonly turn?: number | string }
  declare readonly particulars: Particulars
  /** The handlers that have read something that a worker would not have. */
  declare readConversation?: Set<string>
  declare private cache?: { messages?: readonly Message[]; tools?: readonly ToolSpec[]; signal?: AbortSignal }

  constructor(around: Surroundings, point: Point, step: Scene['step'], particulars = NO_PARTICULARS) {
    this.around = around
    this.point = point
    this.step = step
    this.particulars = particulars
  }

  get chain(): readonly Link[] {
    return this.around.settings.chains[this.point]
  }

  get messages(): readonly Message[] {
    this.cache ??= {}
    this.cache.messages ??= resolve(this.step.messages ?? this.around.host.messages) ?? []
    return this.cache.messages
  }

  get tools(): readonly ToolSpec[] | undefined {
    this.cache ??= {}
    this.cache.tools ??= resolve(this.step.tools ?? this.around.host.tools)
    return this.cache.tools
  }

  get signal(): AbortSignal {
    this.cache ??= {}
    this.cache.signal ??= this.around.signalWith(this.step.signal) ?? new AbortController().signal
    return this.cache.signal
  }
}
