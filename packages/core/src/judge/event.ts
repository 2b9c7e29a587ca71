import { ReinsError } from '../api/errors.ts'
import type { BaseEvent, InterruptRequest, State } from '../api/events.ts'
import type { Json, Judge, Message, Principal, StopData, ToolResult, ToolSpec, ToolUse, Usage } from '../api/values.ts'
import { copyJson } from '../json.ts'
import { answerTo } from '../ledger/transitions.ts'
import { isTrusted } from '../ledger/trust.ts'
import type { Slot } from '../settings.ts'
import type { Content } from './content.ts'
import type { Evaluation, Pass } from './evaluation.ts'
import { PassState } from './state.ts'

/** Unwinds a handler or tool that has asked a question. Catching it changes nothing. */
export class Interruption extends Error {
  override readonly name = 'ReinsInterruption'
}

export function checkInterrupt(request: InterruptRequest): InterruptRequest {
  if (typeof request?.name !== 'string' || !request.name) {
    throw new ReinsError('invalid_input', 'An interrupt needs a name: interrupt({ name, reason }).')
  }
  return copyJson({ name: request.name, reason: request.reason }, 'An interrupt')
}

/**
 * What one pass of one handler sees, at any point. Each pass has its own, so a handler that outlives its time-out
 * can touch nothing that counts. Everything is a getter, so that what a handler does not read costs nothing.
 */
export class HandlerEvent implements BaseEvent {
  declare toolUse: ToolUse | undefined
  declare readonly replay: boolean
  readonly #evaluation: Evaluation
  readonly #slot: Slot
  #local: { pass?: Pass; view?: Content } | undefined

  constructor(evaluation: Evaluation, slot: Slot, replay: boolean) {
    this.#evaluation = evaluation
    this.#slot = slot
    this.toolUse = evaluation.toolUse
    this.replay = replay
  }

  /** The pass that this event has opened, if it has needed one. */
  static passOf(event: HandlerEvent): Pass | undefined {
    return event.#local?.pass
  }

  get sessionId(): string {
    return this.#evaluation.agent.invocation.sessionId
  }
  get invocationId(): string {
    return this.#evaluation.agent.invocation.invocationId
  }
  get principal(): Principal | undefined {
    return this.#evaluation.agent.invocation.principal
  }
  get usage(): Usage | undefined {
    return this.#evaluation.agent.invocation.usage
  }
  get now(): () => number {
    return this.#evaluation.settings.now
  }
  get agentPath(): readonly string[] {
    return this.#evaluation.agent.path
  }
  get signal(): AbortSignal {
    return this.#evaluation.signal
  }
  get invocationState(): Record<string, unknown> {
    return this.#evaluation.host.invocationState ?? this.#evaluation.agent.invocationState
  }
  get tools(): readonly ToolSpec[] | undefined {
    return this.#evaluation.tools
  }
  get judge(): Judge | undefined {
    return this.#evaluation.host.judge ?? this.#evaluation.agent.judge
  }
  get responseUsage(): Usage | undefined {
    return this.#evaluation.extra?.usage
  }
  get error(): unknown {
    return this.#evaluation.changedAt < 0 ? this.#evaluation.extra?.error : undefined
  }
  get asked(): boolean {
    return this.#evaluation.hasAsked(this.#slot)
  }

  get state(): State {
    const pass = HandlerEvent.#pass(this)
    const { callState, agent, counted } = this.#evaluation
    pass.state ??= new PassState(this.#slot.name, callState, agent.invocation.state, counted)
    return pass.state
  }

  get messages(): Message[] {
    const { point, draft } = this.#evaluation
    const editable = draft && (point === 'beforeInvocation' || point === 'beforeModelCall')
    return editable ? draft.messagesOf(HandlerEvent.#view(this)) : (this.#evaluation.messages as Message[])
  }
  set messages(messages: Message[]) {
    HandlerEvent.#view(this).messages = messages
  }
  get input(): Message[] | undefined {
    return HandlerEvent.#view(this).input
  }
  set input(input: Message[]) {
    HandlerEvent.#view(this).input = input
  }
  get systemPrompt(): string | undefined {
    return HandlerEvent.#view(this).systemPrompt
  }
  set systemPrompt(systemPrompt: string | undefined) {
    HandlerEvent.#view(this).systemPrompt = systemPrompt
  }
  get stopData(): StopData | undefined {
    return HandlerEvent.#view(this).stopData
  }
  set stopData(stopData: StopData) {
    HandlerEvent.#view(this).stopData = stopData
  }
  get result(): ToolResult | undefined {
    return HandlerEvent.#view(this).result
  }
  set result(result: ToolResult) {
    HandlerEvent.#view(this).result = result
  }

  get interrupt(): (request: InterruptRequest) => Json {
    return (request) => {
      const { point, record } = this.#evaluation
      if (point !== 'beforeToolCall') throw new ReinsError('invalid_action', `interrupt() cannot be used at ${point}.`)
      const checked = this.#evaluation.guard(() => checkInterrupt(request))
      const answer = record && answerTo(record, { handler: this.#slot.name, kind: 'interrupt', name: checked.name })
      const pass = HandlerEvent.#pass(this)
      if (answer) {
        pass.heard = [...(pass.heard ?? []), checked.name]
        return copyJson(answer.response, 'An answer')
      }
      pass.interrupt ??= checked
      throw new Interruption(`Paused to ask "${checked.name}".`)
    }
  }

  get trusted(): () => Promise<boolean> {
    return async () => {
      const evaluation = this.#evaluation
      const { ledger, sessionId, principal } = evaluation.agent.invocation
      const subject = { sessionId, principal, handler: this.#slot.name, tool: evaluation.toolUse?.name ?? '' }
      return isTrusted(ledger.records, subject, this.now()).catch((error: unknown) => evaluation.abandon(error))
    }
  }

  // Static, because a private instance method would add a hidden field to every event.
  static #pass(event: HandlerEvent): Pass {
    event.#evaluation.quiet = false
    event.#local ??= {}
    event.#local.pass ??= { slot: event.#slot }
    return event.#local.pass
  }

  static #view(event: HandlerEvent): Content {
    event.#local ??= {}
    event.#local.view ??= event.#evaluation.draft?.view ?? {}
    return event.#local.view
  }
}
