import type { HostContext } from '../api/run.ts'
import type { Judge } from '../api/values.ts'
import type { Call } from './call.ts'
import type { Invocation } from './invocation.ts'
import { Turn } from './turn.ts'

export const resolve = <T>(value: T | (() => T)): T => (typeof value === 'function' ? (value as () => T)() : value)

const ROOT: readonly string[] = Object.freeze([])

/** The main agent, or one sub-agent, within an invocation. */
export class Agent {
  readonly invocation: Invocation
  readonly host: HostContext
  readonly path: readonly string[]
  /** The path with each parent call, which tells apart two uses of one sub-agent. */
  readonly identity: readonly string[]
  readonly parent: Agent | undefined
  /** The nearest call that this agent runs inside. */
  readonly call: Call | undefined
  readonly judge: Judge | undefined
  readonly signal: AbortSignal | undefined
  blockedTurns = 0
  /** Retries of the current model response. */
  retries = 0
  /** Why this agent's part is over, if a verdict or limit has ended it. */
  ended: string | undefined
  #turn: Turn | undefined
  #aborted = false
  #invocationState: Record<string, unknown> | undefined

  constructor(invocation: Invocation, host: HostContext, origin?: { parent: Agent; name: string; call?: Call }) {
    const parent = origin?.parent
    this.invocation = invocation
    this.host = host
    this.parent = parent
    this.call = origin?.call ?? parent?.call
    this.path = origin ? Object.freeze([...origin.parent.path, origin.name]) : ROOT
    this.identity = origin ? [...origin.parent.identity, origin.call?.idempotencyKey ?? '', origin.name] : ROOT
    this.judge = invocation.settings.judge ?? host.judge ?? parent?.judge
    this.signal = either(host.signal, parent?.signalWith(origin?.call?.options.signal))
    if (!parent) this.blockedTurns = invocation.state.stored?.value.progress.blockedTurns ?? 0
  }

  get invocationState(): Record<string, unknown> {
    this.#invocationState ??= this.host.invocationState ?? this.parent?.invocationState ?? {}
    return this.#invocationState
  }

  get root(): Agent {
    return this.parent?.root ?? this
  }

  signalWith(step: AbortSignal | undefined): AbortSignal | undefined {
    return either(step, this.signal)
  }

  /** An abort that has been seen once holds for every later step. */
  isAborted(step?: AbortSignal): boolean {
    this.#aborted ||= step?.aborted === true || this.signal?.aborted === true || this.parent?.isAborted() === true
    return this.#aborted
  }

  enterTurn(id: number | string | undefined): Turn {
    if (this.#turn && this.#turn.id === id) return this.#turn
    this.closeTurn()
    this.#turn = new Turn(id)
    return this.#turn
  }

  closeTurn(): void {
    if (!this.#turn) return
    this.blockedTurns = this.#turn.allBlocked ? this.blockedTurns + 1 : 0
    this.#turn = undefined
    if (this.blockedTurns >= this.invocation.settings.maxBlockedTurns) {
      this.ended ??= `DENIED: every tool call in the last ${this.blockedTurns} turns was blocked, so the invocation has ended.`
    }
  }
}

function either(a: AbortSignal | undefined, b: AbortSignal | undefined): AbortSignal | undefined {
  return a && b && a !== b ? AbortSignal.any([a, b]) : (a ?? b)
}
