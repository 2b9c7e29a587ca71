import { ReinsError } from '../api/errors.ts'
import type { BaseEvent, InterruptRequest, State } from '../api/events.ts'
import type { Json, Judge, Message, Principal, StopData, ToolResult, ToolSpec, ToolUse, Usage } from '../api/values.ts'
import { copyJson } from '../json.ts'
import type { Link } from '../settings.ts'
import type { Content, Draft } from './content.ts'
import type { Scene } from './scene.ts'
import { NO_VALUES, PassState } from './state.ts'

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

/** What is being judged: a call, content, or at afterToolCall both. */
export interface Subject {
  readonly toolUse?: ToolUse
  readonly draft?: Draft
}

/** What one pass was given and did, apart from the action that it returned. Most passes never need this. */
export interface Traces {
  state?: PassState
  interrupt?: InterruptRequest
  /** The interrupts whose answers it read. */
  heard?: string[]
  /** It was told that the tool is trusted. */
  trusted?: boolean
  /** A failure of Reins' own. It ends the evaluation, whatever the handler catches or its `onError` says. */
  fatal?: { readonly error: unknown }
  /** The content that it was given, and its own hold on that. */
  draft?: Draft
  view?: Content
  /** It has asked about this call before. */
  asked?: boolean
}

const NO_AGENT =
  "event.agent belongs to Strands, and a Reins event has none. Use event.messages for the agent's messages, " +
  'event.state.session for its appState, event.judge for its model and event.tools for its tools.'

/**
 * What one pass of one handler sees, at any point. Each pass has its own, so a handler that outlives its time-out
 * can touch nothing that counts. Everything is a getter, so that what a handler does not read costs nothing.
 */
export class HandlerEvent implements BaseEvent {
  declare toolUse: ToolUse | undefined
  declare readonly replay: boolean
  readonly #scene: Scene
  readonly #link: Link
  #traces: Traces | undefined

  constructor(scene: Scene, link: Link, toolUse: ToolUse | undefined, replay: boolean) {
    this.#scene = scene
    this.#link = link
    this.toolUse = toolUse
    this.replay = replay
  }

  // These two are static, so that handlers do not find them on their event.
  static tracesOf(event: HandlerEvent): Traces {
    event.#traces ??= {}
    return event.#traces
  }

  static isUntouched(event: HandlerEvent): boolean {
    return event.#traces === undefined
  }

  get sessionId(): string {
    return this.#scene.around.sessionId
  }
  get invocationId(): string {
    return this.#scene.around.invocationId
  }
  get principal(): Principal | undefined {
    return this.#scene.around.principal
  }
  get usage(): Usage | undefined {
    return this.#scene.around.readUsage()
  }
  get now(): () => number {
    return this.#scene.around.settings.now
  }
  get agentPath(): readonly string[] {
    return this.#scene.around.path
  }
  get signal(): AbortSignal {
    return this.#scene.signal
  }
  get invocationState(): Record<string, unknown> {
    this.#readsConversation('invocationState')
    return this.#scene.step.invocationState ?? this.#scene.around.invocationState
  }
  get tools(): readonly ToolSpec[] | undefined {
    return this.#scene.tools
  }
  get judge(): Judge | undefined {
    const judge = this.#scene.step.judge ?? this.#scene.around.judge
    if (judge && judge !== this.#scene.around.settings.judge) this.#readsConversation('judge')
    return judge
  }
  get responseUsage(): Usage | undefined {
    return this.#scene.particulars.responseUsage
  }
  get error(): unknown {
    return this.#traces?.draft?.transformed ? undefined : this.#scene.particulars.error
  }
  get asked(): boolean {
    return this.#traces?.asked === true
  }
  get agent(): never {
    throw new ReinsError('unsupported', NO_AGENT)
  }

  #readsConversation(what: string): void {
    const scene = this.#scene
    if (scene.point !== 'beforeToolCall') return
    scene.readConversation ??= new Set()
    scene.readConversation.add(this.#link.name)
    if (!scene.particulars.inWorker) return
    // An empty conversation could pass for one in which nothing is wrong.
    fatalIfThrown(HandlerEvent.tracesOf(this), () => {
      throw new ReinsError(
        'unsupported',
        `The handler "${this.#link.name}" reads ${what}, which a worker does not have.`,
      )
    })
  }

  get state(): State {
    const traces = HandlerEvent.tracesOf(this)
    const { particulars, around } = this.#scene
    traces.state ??= new PassState(
      this.#link.name,
      particulars.callState ?? NO_VALUES,
      around.lasting,
      particulars.counted,
      (name, within) => fatalIfRejected(traces, around.openShared(this.#link.name, name, within)),
    )
    return traces.state
  }

  get messages(): Message[] {
    this.#readsConversation('messages')
    const { point } = this.#scene
    const draft = point === 'beforeInvocation' || point === 'beforeModelCall' ? this.#traces?.draft : undefined
    return draft ? draft.messagesOf(viewOf(this)) : (this.#scene.messages as Message[])
  }
  set messages(messages: Message[]) {
    viewOf(this).messages = messages
  }
  get input(): Message[] | undefined {
    return viewOf(this).input
  }
  set input(input: Message[]) {
    viewOf(this).input = input
  }
  get systemPrompt(): string | undefined {
    return viewOf(this).systemPrompt
  }
  set systemPrompt(systemPrompt: string | undefined) {
    viewOf(this).systemPrompt = systemPrompt
  }
  get stopData(): StopData | undefined {
    return viewOf(this).stopData
  }
  set stopData(stopData: StopData) {
    viewOf(this).stopData = stopData
  }
  get result(): ToolResult | undefined {
    return viewOf(this).result
  }
  set result(result: ToolResult) {
    viewOf(this).result = result
  }

  get interrupt(): (request: InterruptRequest) => Json {
    return (request) => {
      const { point, particulars } = this.#scene
      if (point !== 'beforeToolCall') throw new ReinsError('invalid_action', `interrupt() cannot be used at ${point}.`)
      const traces = HandlerEvent.tracesOf(this)
      const checked = fatalIfThrown(traces, () => checkInterrupt(request))
      const answer = particulars.answerTo?.(this.#link.name, checked.name)
      if (answer) {
        traces.heard = [...(traces.heard ?? []), checked.name]
        return copyJson(answer.response, 'An answer')
      }
      traces.interrupt ??= checked
      throw new Interruption(`Paused to ask "${checked.name}".`)
    }
  }

  get trusted(): () => Promise<boolean> {
    return async () => {
      const traces = HandlerEvent.tracesOf(this)
      const reading = this.#scene.around.isTrusted(this.#link.name, this.toolUse?.name ?? '')
      const trusted = await fatalIfRejected(traces, reading)
      traces.trusted ||= trusted
      return trusted
    }
  }
}

function viewOf(event: HandlerEvent): Content {
  const traces = HandlerEvent.tracesOf(event)
  traces.view ??= traces.draft?.view ?? {}
  return traces.view
}

function fatalIfRejected<T>(traces: Traces, work: Promise<T>): Promise<T> {
  return work.catch((error: unknown) => {
    traces.fatal = { error }
    throw error
  })
}

/** Runs work of Reins' own inside a handler's pass. */
export function fatalIfThrown<T>(traces: Traces, work: () => T): T {
  try {
    return work()
  } catch (error) {
    traces.fatal = { error }
    throw error
  }
}
