import type { Approval } from '../api/approval.ts'
import type { DecisionRecord, OutcomeRecord } from '../api/decision.ts'
import type { Point } from '../api/handler.ts'
import type { HostContext } from '../api/run.ts'
import type { Judge, Principal, Usage } from '../api/values.ts'
import type { Surroundings, VerdictDetail } from '../evaluation/scene.ts'
import type { LastingScope, LastingValues, OpenedScope } from '../evaluation/state.ts'
import { isTrusted } from '../ledger/trust.ts'
import type { Settings } from '../settings.ts'
import type { Invocation } from './invocation.ts'
import { Turn } from './turn.ts'

/** What a sub-agent knows of the running call that it is inside, and what it tells that call. */
export interface ParentCall {
  readonly idempotencyKey: string
  readonly signal: AbortSignal | undefined
  /** Nothing once the call has its outcome: an agent that the tool has left at work no longer depends on it. */
  id(): Promise<string | undefined>
  /** Notes a sub-agent, and says whether it had begun when the call last paused. */
  openChild(path: readonly string[]): boolean
  /** Puts the call in the ledger, with the rest of its turn, if it is not there yet. */
  record(): Promise<void>
  childWaits(callId: string, approvals: readonly Approval[]): void
  childSettled(callId: string): void
  childRan(tool: string): void
  childFailed(error: unknown): void
}

export type OutcomeDetail = Omit<OutcomeRecord, Exclude<keyof DecisionRecord, keyof VerdictDetail>>

const ROOT: readonly string[] = Object.freeze([])

/** The main agent, or one sub-agent, within an invocation. */
export class Agent implements Surroundings {
  readonly invocation: Invocation
  readonly settings: Settings
  readonly host: HostContext
  readonly path: readonly string[]
  /** The path with each parent call, which tells apart two uses of one sub-agent. */
  readonly identity: readonly string[]
  readonly parent: Agent | undefined
  /** The nearest call that this agent runs inside. */
  readonly parentCall: ParentCall | undefined
  readonly resumed: boolean
  readonly judge: Judge | undefined
  readonly signal: AbortSignal | undefined
  /** Retries of the current model response. */
  retries = 0
  /** Why this agent's part is over. `storeFailure` is set if no verdict or limit ended it. */
  ended: { readonly message: string; readonly storeFailure?: unknown } | undefined
  readonly #counters: { blockedTurns: number }
  #turn: Turn | undefined
  #aborted = false
  #invocationState: Record<string, unknown> | undefined

  constructor(invocation: Invocation, host: HostContext, origin?: { parent: Agent; name: string; call?: ParentCall }) {
    const parent = origin?.parent
    this.invocation = invocation
    this.settings = invocation.settings
    this.host = host
    this.parent = parent
    this.parentCall = origin?.call ?? parent?.parentCall
    this.path = origin ? Object.freeze([...origin.parent.path, origin.name]) : ROOT
    this.identity = origin ? [...origin.parent.identity, origin.call?.idempotencyKey ?? '', origin.name] : ROOT
    this.resumed = parent ? this.parentCall?.openChild(this.path) === true : invocation.state.hasReached('paused')
    this.judge = invocation.settings.judge ?? host.judge ?? parent?.judge
    this.signal = either(host.signal, parent?.signalWith(origin?.call?.signal))
    this.#counters = parent ? { blockedTurns: 0 } : invocation
  }

  get sessionId(): string {
    return this.invocation.sessionId
  }
  get invocationId(): string {
    return this.invocation.invocationId
  }
  get principal(): Principal | undefined {
    return this.invocation.principal
  }
  get lasting(): LastingValues {
    return this.invocation.state.values
  }

  get invocationState(): Record<string, unknown> {
    this.#invocationState ??= this.host.invocationState ?? this.parent?.invocationState ?? {}
    return this.#invocationState
  }

  openShared(handler: string, name: string, within: LastingScope | undefined): Promise<OpenedScope> {
    const { shared, state } = this.invocation
    // A commit of shared state waits for the session, so whoever holds the session must not wait for that commit.
    return shared.open(handler, name, within, !state.isChangingSession)
  }

  readUsage(): Usage | undefined {
    this.invocation.usageMatters = true
    return this.invocation.usage
  }

  isTrusted(handler: string, tool: string): Promise<boolean> {
    const { ledger, sessionId, principal } = this.invocation
    return isTrusted(ledger.records, { sessionId, principal, handler, tool }, this.settings.now())
  }

  /** Tells the gate's observers. */
  report(point: Point, detail: VerdictDetail | OutcomeDetail): void {
    const { settings, sessionId, invocationId, principal } = this.invocation
    if (!settings.report) return
    const record: Record<string, unknown> = { at: settings.now(), point, sessionId, invocationId, agentPath: this.path }
    if (this.invocation.sessionIsGenerated) record.sessionIsGenerated = true
    if (principal !== undefined) record.principal = principal
    for (const key in detail) {
      const value = detail[key as keyof typeof detail]
      if (value !== undefined) record[key] = value
    }
    settings.report(record as unknown as DecisionRecord)
  }

  /** The agent at this path below the main one, for a call that is known only by its record. */
  at(path: readonly string[], host: HostContext): Agent {
    if (this.parent) return this.parent.at(path, host)
    return path.reduce<Agent>((parent, name) => new Agent(this.invocation, host, { parent, name }), this)
  }

  signalWith(step: AbortSignal | undefined): AbortSignal | undefined {
    return either(step, this.signal)
  }

  /** An abort that has been seen once holds for every later step. */
  isAborted(step?: AbortSignal): boolean {
    this.#aborted ||= step?.aborted === true || this.signal?.aborted === true || this.parent?.isAborted() === true
    return this.#aborted
  }

  /** Waits for work that may need the store, but after an abort not for a store that has stalled. */
  unlessStalled<T>(work: Promise<T>, step: AbortSignal | undefined): Promise<T> {
    return this.invocation.ledger.records.watch.unlessStalled(work, this.signalWith(step))
  }

  enterTurn(id: number | string | undefined): Turn {
    if (this.#turn && this.#turn.id === id) return this.#turn
    this.closeTurn()
    this.#turn = new Turn(id)
    return this.#turn
  }

  closeTurn(): void {
    if (!this.#turn) return
    const turns = this.#turn.allBlocked ? this.#counters.blockedTurns + 1 : 0
    this.#counters.blockedTurns = turns
    this.#turn = undefined
    if (turns < this.settings.maxBlockedTurns) return
    this.ended ??= {
      message: `DENIED: every tool call in the last ${turns} turns was blocked, so the invocation has ended.`,
    }
  }
}

function either(a: AbortSignal | undefined, b: AbortSignal | undefined): AbortSignal | undefined {
  return a && b && a !== b ? AbortSignal.any([a, b]) : (a ?? b)
}
