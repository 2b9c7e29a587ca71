import type { Confirm } from '../api/actions.ts'
import type { InterruptRequest } from '../api/events.ts'
import type { Point } from '../api/handler.ts'
import type { HostContext } from '../api/run.ts'
import type { Message, ToolInput, ToolSpec, ToolUse, Usage } from '../api/values.ts'
import { copyArguments } from '../json.ts'
import type { CallRecord } from '../ledger/call-record.ts'
import { type Agent, resolve } from '../run/agent.ts'
import type { Settings, Slot } from '../settings.ts'
import type { Draft } from './content.ts'
import type { PassState, Values } from './state.ts'

/** What one handler's latest pass left. A pass that only proceeds leaves nothing. */
export interface Pass {
  readonly slot: Slot
  guide?: string
  confirm?: Confirm
  interrupt?: InterruptRequest
  /** The interrupts whose answers it read. */
  heard?: string[]
  state?: PassState
}

const NONE: readonly never[] = []
export const NO_STATE: Values = {}

/** What the handlers at one point have said so far, and what they are looking at. */
export class Evaluation {
  declare readonly agent: Agent
  declare readonly settings: Settings
  declare readonly point: Point
  declare readonly host: HostContext & { readonly turn?: number | string }
  declare generation: number
  /** Nobody observes and no handler has left anything, so a plain Proceed needs no further look. */
  declare quiet: boolean
  declare toolUse: ToolUse | undefined
  /** The place in the chain of the last change. Handlers before it judged something else. */
  changedAt = -1
  denial: string | undefined
  invalid: string | undefined
  /** By slot index. Absent while every handler has simply proceeded. */
  latest: (Pass | undefined)[] | undefined
  callState = NO_STATE
  declare skipped?: readonly string[]
  declare draft?: Draft
  declare extra?: { readonly usage?: Usage; readonly error?: unknown }
  /** The ledger's record, when the call is being resumed. */
  declare record?: CallRecord
  /** A failure of Reins' own during a handler's pass. It blocks, whatever that handler catches or its `onError` says. */
  declare fatal?: unknown

  /** Set when the call's state is already committed, so that this evaluation commits nothing. */
  declare counted?: CallRecord['counted']
  /** Handlers whose Transform used shared state. A replay must redo that, and may no longer change the arguments. */
  declare reapply?: readonly string[]
  declare private cache?: { messages?: readonly Message[]; tools?: readonly ToolSpec[]; signal?: AbortSignal }

  constructor(agent: Agent, point: Point, host: Evaluation['host'], toolUse?: ToolUse) {
    this.agent = agent
    this.settings = agent.invocation.settings
    this.point = point
    this.host = host
    this.generation = agent.invocation.state.generation
    this.toolUse = toolUse
    this.quiet = !this.settings.report
  }

  get chain(): readonly Slot[] {
    return this.settings.chains[this.point]
  }

  get passes(): readonly Pass[] {
    return this.latest?.filter((pass) => pass !== undefined) ?? NONE
  }

  get states(): PassState[] {
    return this.passes.flatMap((pass) => pass.state ?? [])
  }

  /** Every Guide, a line each, or `undefined` if there is none. */
  get feedback(): string | undefined {
    const guides = this.passes.filter((pass) => pass.guide !== undefined)
    return guides.map((pass) => `[${pass.slot.name}] ${pass.guide}`).join('\n') || undefined
  }

  get blocks(): boolean {
    return this.denial !== undefined || this.invalid !== undefined || this.feedback !== undefined
  }

  get asks(): boolean {
    return this.passes.some((pass) => pass.confirm || pass.interrupt)
  }

  hasAsked(slot: Slot): boolean {
    const pass = this.latest?.[slot.index]
    if (pass?.confirm || pass?.interrupt) return true
    const questions = this.record
      ? [...this.record.rounds.flatMap((round) => round.questions), ...this.record.queued]
      : NONE
    return questions.some(({ handler, kind }) => handler === slot.name && kind !== 'tool')
  }

  changeInput(input: ToolInput, index: number): void {
    const { name, toolUseId } = this.toolUse as ToolUse
    this.toolUse = Object.freeze({ name, toolUseId, input: copyArguments(input, this.settings.frozen) })
    this.changedAt = index
  }

  abandon(error: unknown): never {
    this.fatal = error
    this.quiet = false
    throw error
  }

  guard<T>(work: () => T): T {
    try {
      return work()
    } catch (error) {
      this.abandon(error)
    }
  }

  get messages(): readonly Message[] {
    this.cache ??= {}
    this.cache.messages ??= resolve(this.host.messages ?? this.agent.host.messages) ?? []
    return this.cache.messages
  }

  get tools(): readonly ToolSpec[] | undefined {
    this.cache ??= {}
    this.cache.tools ??= resolve(this.host.tools ?? this.agent.host.tools)
    return this.cache.tools
  }

  get signal(): AbortSignal {
    this.cache ??= {}
    this.cache.signal ??= this.agent.signalWith(this.host.signal) ?? new AbortController().signal
    return this.cache.signal
  }
}
