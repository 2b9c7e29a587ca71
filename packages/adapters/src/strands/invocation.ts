// One `invoke` or `stream`, from its first hook to its last.
import { type Principal, ReinsError } from '@reins/core'
import * as Strands from '@strands-agents/sdk'
import { GatedInvocation } from '../lifecycle/invocation.ts'
import { errorContent } from '../shared/calls.ts'
import { hasHandlers } from '../shared/handlers.ts'
import { approvalAnswersIn, notPaused } from './answers.ts'
import { Batch, type NextTool } from './batch.ts'
import type { Child } from './child.ts'
import { dropPausedTurn, endsWithResults } from './history.ts'
import { Input, isResumedGraphInput } from './input.ts'
import { dialect, fromStrands, say, withDistinctIds } from './messages.ts'
import { askModel, eventsOf, judgeWith, type NextModel } from './model.ts'
import { principalIn, type Setting } from './options.ts'
import * as pause from './pause.ts'
import { checkModel, checkStructuredOutput } from './refusals.ts'
import { markRelayed } from './relayed.ts'
import * as session from './session.ts'

export interface Surroundings {
  readonly agent: Strands.Agent
  readonly args: Strands.InvokeArgs
  readonly setting: Setting
  readonly invocationState: Strands.InvocationState
  readonly child: Child | undefined
  adopt(agent: Strands.LocalAgent): void
}

/** Strands' stop reason for a reply that a guardrail gave in the model's place. */
const BLOCKED = 'guardrailIntervened'

export class Invocation {
  readonly #place: Surroundings
  readonly #agent: Strands.Agent
  readonly #signal: AbortSignal
  readonly #input: Input
  /** The pause that this invocation began in, until a new message ends it. */
  #record: pause.PauseRecord | undefined
  #gated: GatedInvocation | undefined
  #turn = 0
  /** Set from the model's calls until their results are in the history. */
  #batch: Batch | undefined
  /** Whether the input is behind us. */
  #started = false
  #judged = false
  #blockedReply: Strands.Message | undefined

  constructor(place: Surroundings) {
    const { agent } = place
    this.#place = place
    this.#agent = agent
    this.#signal = agent.cancelSignal
    this.#input = new Input(agent, place.setting)
    const found = pause.readInterrupts(agent)
    this.#record = found.pendingToolExecution && pause.readPause(agent)
    if (this.#record) dropPausedTurn(agent, found)
    // An interrupted agent takes only answers. This lets `invoke([])` and a new message through as well.
    if (this.#record?.calls.length) pause.writeInterrupts(agent, { activated: false })
  }

  /** What to reject the caller with. */
  get failure(): GatedInvocation['failure'] {
    return this.#gated?.failure
  }

  /** No hook shows Strands' input before it is in the history, so it is judged as it arrives there. */
  async messageAdded(event: Strands.MessageAddedEvent): Promise<void> {
    const { messages } = this.#agent
    const skipped = this.#batch?.record
    this.#batch = undefined
    // The turn has its results, so a hook has answered any call that still waits.
    if (skipped?.calls.length) await this.#cancel(skipped)
    if (event.message === this.#blockedReply) {
      // The reason is not stored, since it may quote what was denied.
      messages.pop()
      if (messages.at(-1)?.role === 'user') messages.push(say('assistant', '(blocked)'))
    }
    const index = this.#started ? -1 : messages.lastIndexOf(event.message)
    if (index < 0 || (this.#signal.aborted && event.message.role === 'assistant')) return
    const [given, ...later] = messages.splice(index) as [Strands.Message, ...Strands.Message[]]
    // Later hooks and the stream get only what has passed.
    Object.assign(event, { message: new Strands.Message({ ...given, content: [] }) })
    if (this.#record) {
      // A paused sub-agent's tool starts again from the top, and so sends the input that it sent before.
      if (this.#place.child?.continues && (await this.#open()).run.resumed) return
      if (isResumedGraphInput(given)) return
      await this.#endPause(this.#record)
    }
    const input = await this.#admit([given])
    messages.push(...later)
    if (input.length > 0) Object.assign(event, { message: input.at(-1) })
  }

  async beforeModel(): Promise<void> {
    if (this.#stopIfDraining() || this.#started) return
    this.#started = true
    if (this.#judged) return
    const { setting, args } = this.#place
    const last = this.#agent.messages.at(-1)
    const spoke = last !== undefined && dialect.isFromUser(last)
    const answers = hasHandlers(setting.gate) ? approvalAnswersIn(args) : []
    // Strands drops answers that come with no pause, and would ask the model to go on from its own words.
    if (hasHandlers(setting.gate) && (last?.role !== 'user' || (spoke && answers.length > 0))) throw notPaused()
    const isReopened = !spoke && (await this.#reopenUnfinished())
    // After a model error, the answers that have been acted on may come again.
    if (answers.length > 0) await (await this.#open()).answer(answers)
    // With no input, a history that ends with the user's words is the input.
    if (!isReopened) await this.#admit(spoke ? this.#agent.messages.splice(-1) : [])
  }

  /** Goes on with the invocation whose tool results end the history, so that its limits do not start afresh. */
  async #reopenUnfinished(): Promise<boolean> {
    const { agent, setting, invocationState, child } = this.#place
    const left = !child && session.readUnfinished(agent, principalIn(setting, invocationState))
    if (!left) return false
    this.#gated = await this.#openAs(left.invocationId, left.principal)
    this.#turn = left.turn
    this.#judged = true
    return true
  }

  async *model(request: Strands.InvokeModelContext, next: NextModel): ReturnType<NextModel> {
    const { setting, child } = this.#place
    const guarded = hasHandlers(setting.gate)
    try {
      this.#gated?.throwIfFailed()
      checkModel(setting, request.model)
      checkStructuredOutput(setting, request)
      // With no handlers, a request is Strands' own unless the history is one that Strands would not have made.
      const mends = guarded || pause.wasInterjected(this.#agent)
      const response =
        child?.earlierAnswer(this.#input.unanswered) ?? (yield* askModel(await this.#open(), request, next, mends))
      if (!('kind' in response)) {
        child?.responded(response)
        this.#input.unanswered = []
        return { result: guarded ? { ...response, message: withDistinctIds(response.message) } : response }
      }
      if (this.#signal.aborted) {
        const message = say('assistant', 'Cancelled by user')
        if (this.#agent.messages.at(-1)?.role !== 'user') this.#blockedReply = message
        return { result: { message, stopReason: 'cancelled' } }
      }
      this.#input.drop()
      // Strands is forcing structured output, and would blame the model.
      if (request.toolChoice) throw new Strands.StructuredOutputError(response.message)
      this.#blockedReply = say('assistant', response.message)
      const result = { message: this.#blockedReply, stopReason: BLOCKED, metadata: response.metadata }
      yield* eventsOf(result, request)
      return { result }
    } catch (error) {
      if (error instanceof ReinsError) this.#input.drop()
      throw error
    }
  }

  async beforeTools({ message }: Strands.BeforeToolsEvent): Promise<void> {
    if (this.#stopIfDraining()) return
    const resumed = this.#started ? undefined : this.#record
    this.#started = true
    // Calls that no record accounts for are judged as a new invocation's.
    if (!resumed && !this.#judged) await this.#admit([])
    this.#judged = true
    const gated = await this.#open()
    if (resumed) await gated.answer(approvalAnswersIn(this.#place.args))
    this.#turn = resumed?.turn ?? this.#turn + 1
    const { agent, setting, adopt, child } = this.#place
    if (!child && hasHandlers(setting.gate)) session.noteUnfinished(agent, gated, this.#turn)
    this.#batch = new Batch({ gated, setting, adopt }, message, this.#turn, resumed?.calls)
  }

  tool(request: Strands.ExecuteToolContext, next: NextTool): ReturnType<NextTool> {
    if (this.#batch) return this.#batch.gate(request, next)
    if (!hasHandlers(this.#place.setting.gate) && !this.#record) return next(request)
    throw new ReinsError('unsupported', `"${request.toolUse.name}" was called outside a model turn, so it did not run.`)
  }

  afterTools(): void {
    pause.relist(this.#agent, pause.interruptsOf(this.#record), pause.interruptsOf(this.#batch?.record))
  }

  /** Runs before the SessionManager saves. */
  async close(): Promise<void> {
    const { child } = this.#place
    const agent = this.#agent
    const pending = pause.readInterrupts(agent).pendingToolExecution
    const record = this.#batch?.record ?? this.#record
    pause.writePause(agent, pending && record)
    if (record && pending) pause.writeInterrupts(agent, { activated: true, resumeResponses: undefined })
    if (!endsWithResults(agent)) session.noteFinished(agent)
    const ids = pause.interruptsOf(record).map(({ id }) => id)
    child?.close(ids.length > 0 && pending !== undefined)
    if (this.failure) child?.fail(this.failure.error)
    if (!record || ids.length === 0) return
    // Nobody will resume an invocation that was cancelled, or that stopped before its caller saw a pause.
    if (this.#signal.aborted || (!this.#record && (this.failure || !pending))) await this.#cancel(record)
  }

  async #cancel(record: pause.PauseRecord): Promise<void> {
    await Promise.allSettled(pause.interruptsOf(record).map(({ id }) => this.#place.setting.gate.cancel(id)))
    // Opening copies the cancellations into the session.
    await Promise.allSettled([this.#openAs(record.invocationId, record.principal)])
  }

  /**
   * When the consumer stops reading or a hook throws, Strands' clean-up goes on driving the loop, unseen, and would run
   * tools. It shows in a turn whose results never reached the history.
   */
  #stopIfDraining(): boolean {
    if (this.#batch) this.#agent.cancel()
    return this.#batch !== undefined
  }

  async #open(): Promise<GatedInvocation> {
    const { setting, invocationState } = this.#place
    const record = this.#record
    this.#gated ??= await this.#openAs(record?.invocationId, principalIn(setting, invocationState) ?? record?.principal)
    return this.#gated
  }

  async #openAs(invocationId: string | undefined, principal: Principal | undefined): Promise<GatedInvocation> {
    const { agent, setting, invocationState, child } = this.#place
    const context = {
      // Strands adds the model's calls to the history only with their results.
      messages: () => [...agent.messages, ...(this.#batch ? [this.#batch.message] : [])].map(fromStrands),
      tools: () => agent.toolRegistry.list().map(({ toolSpec }) => toolSpec),
      judge: judgeWith(agent),
      signal: this.#signal,
      invocationState,
    }
    if (child) return GatedInvocation.inside(child.parent, child.open(context))
    if (invocationId) session.continueTask(invocationId, invocationState)
    return GatedInvocation.open(setting.gate, {
      ...context,
      ...session.sessionOf(agent, setting),
      invocationId: invocationId ?? session.newInvocationId(agent, invocationState),
      principal,
      carrier: session.carrierIn(agent),
      resumable: true,
    })
  }

  #admit(given: Strands.Message[]): Promise<readonly Strands.Message[]> {
    this.#judged = true
    for (const message of given) markRelayed(message, this.#agent, this.#place.args)
    return this.#input.admit(this.#open(), given)
  }

  /** A new message has come in place of an answer: each open call gets a result, and none starts. */
  async #endPause({ invocationId, principal, turn }: pause.PauseRecord): Promise<void> {
    const { setting, invocationState, child } = this.#place
    const gated = await this.#openAs(undefined, principalIn(setting, invocationState))
    const left = { invocationId, principal, carrier: session.carrierIn(this.#agent) }
    await pause.endPause(this.#agent, async (open) => {
      // A sub-agent's old calls belong to a call of its parent's that has ended.
      if (child) return open.map(() => errorContent('CANCELLED: the call was not resumed.'))
      return gated.close(
        left,
        open.map((use) => ({ use, turn })),
      )
    })
    this.#gated = gated
    this.#record = undefined
  }
}
