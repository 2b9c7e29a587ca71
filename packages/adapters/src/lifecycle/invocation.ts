// The flow that every host shares. An adapter translates its framework's messages, calls and pauses to and from this.
import { randomUUID } from 'node:crypto'
import type {
  ExecuteOptions,
  Gate,
  HostContext,
  Message,
  OpenOptions,
  Outcome,
  Principal,
  Run,
  ToolContext,
  ToolInput,
  ToolUse,
} from '@reins/core'
import { type Caller, executeInCall } from '../shared/current-call.ts'
import { forgetSubAgents } from '../shared/sub-agents.ts'
import { checkMatched, checkNoneCancelled, type IdentifiedAnswer, recordAnswers } from './answers.ts'
import type { Admitted, Arrival, Dialect } from './input.ts'
import { admitInput } from './judged-history.ts'
import {
  type Closed,
  cancelReplacedCalls,
  closeCalls,
  closeUnplacedCalls,
  type LeftCall,
  NEW_MESSAGE,
} from './left-calls.ts'
import { type Accepted, askModel, type ModelPort, type RequestView } from './model.ts'
import { Reconciliations } from './reconciliations.ts'

type Parse = (input: ToolInput) => ToolInput | Promise<ToolInput>

/** What a tool's schema made of the arguments, as options for `review` and `call`. */
export type Checked = Pick<ExecuteOptions, 'parsed' | 'parse' | 'invalid'>

/** The gate failed on a call. `failure` has the error, which is for the caller and never for the model. */
export interface Failed {
  readonly kind: 'failed'
  readonly message: string
}

const NOTHING: Message = { role: 'assistant', content: [] }
const FAILED: Failed = { kind: 'failed', message: 'The invocation failed before this call had a result.' }

/** One agent's part in an invocation, from a user message or a resume to the next stop. */
export class GatedInvocation {
  readonly gate: Gate
  readonly principal: Principal | undefined
  /** After a handoff, that of the agent which has taken over. */
  run: Run
  /** Frameworks read a tool's throw out to the model, so the gate's own errors wait here for the adapter to throw. */
  failure: { readonly error: unknown } | undefined
  readonly #hasSession: boolean
  readonly #host: HostContext
  readonly #admitted = new Set<string>()
  readonly #reconciliations: Reconciliations | undefined
  /** It has resumed, perhaps from a state that others have since gone on from, and has not yet asked the model. */
  #mayRepeatTurn: boolean
  readonly #approved = new Set<string>()
  #checks: Promise<unknown> = Promise.resolve()

  private constructor({ gate, principal }: Caller, run: Run, hasSession: boolean, host: HostContext = {}) {
    this.gate = gate
    this.principal = principal
    this.run = run
    this.#hasSession = hasSession
    this.#host = host
    this.#mayRepeatTurn = run.resumed && run.agentPath.length === 0
    this.#reconciliations = run.agentPath.length === 0 ? new Reconciliations(gate, run.sessionId) : undefined
  }

  /** Without `invocationId` a new invocation begins. With that of an earlier one, this is a resume. */
  static async open(
    gate: Gate,
    { invocationId = randomUUID(), ...options }: Omit<OpenOptions, 'invocationId'> & { invocationId?: string },
  ): Promise<GatedInvocation> {
    const run = await gate.open({ ...options, invocationId })
    const { principal, sessionIsGenerated, tools, judge, invocationState } = options
    return new GatedInvocation({ gate, principal }, run, !sessionIsGenerated, { tools, judge, invocationState })
  }

  /** For a sub-agent, whose `run` comes from the context of the tool that starts it. */
  static inside(parent: Caller, run: Run): GatedInvocation {
    return new GatedInvocation(parent, run, false)
  }

  /** Judges the input, and gives back the earlier messages as they were judged, whichever copy of them has come. */
  admit<Msg>(dialect: Dialect<Msg>, arrival: Arrival<Msg>): Promise<Admitted<Msg>> {
    const { gate, run, principal } = this
    const hasSession = this.#hasSession
    const ids = { sessionId: run.sessionId, sessionIsGenerated: !hasSession, principal }
    const openAside = () => gate.open({ ...this.#host, ...ids, invocationId: randomUUID() })
    return admitInput({ gate, run, principal, hasSession, admitted: this.#admitted, openAside }, dialect, arrival)
  }

  /** Results for the calls that an earlier invocation left open. `left` opens that one again. */
  async close(left: Omit<OpenOptions, 'sessionId'>, calls: readonly LeftCall[]): Closed {
    if (calls.length === 0) return []
    const run = await this.gate.open({ ...left, sessionId: this.run.sessionId, sessionIsGenerated: !this.#hasSession })
    return this.#forgettingSubAgents(await closeCalls(run, calls, NEW_MESSAGE))
  }

  /** As `close`, where nothing says which invocation that was. `all` are the history's calls, and `left` are among them. */
  async closeUnplaced(all: readonly ToolUse[], left: readonly ToolUse[]): Closed {
    if (left.length === 0 || !this.#hasSession) return left.map(() => undefined)
    return this.#forgettingSubAgents(await closeUnplacedCalls(this.gate, this.run.sessionId, all, left))
  }

  /** Results for this invocation's own open calls, once its caller has cancelled it. */
  abort(calls: readonly LeftCall[]): Closed {
    return closeCalls(this.run, calls, 'the run was aborted.')
  }

  /** Records the answers that came with a resume, and gives the ids of those whose calls had ended unrun. */
  answer(answers: readonly IdentifiedAnswer[]): Promise<string[]> {
    for (const { id, response } of answers) if (response !== false) this.#approved.add(id)
    return recordAnswers(this, answers)
  }

  /** Asks the model until the handlers accept a response or end the invocation. It yields only what may be shown live. */
  async *model<Response, Chunk = never>(
    view: RequestView,
    port: ModelPort<Response, Chunk>,
  ): AsyncGenerator<Chunk, Accepted<Response, Chunk>> {
    this.throwIfFailed()
    const corrected = await this.#reconciliations?.applyTo(view.messages)
    const request = this.#reconciliations?.hasAwaiting ? { ...view, hasAwaiting: true } : view
    const accepted = yield* askModel(this.run, request, port, corrected)
    if (this.#mayRepeatTurn && !port.isOnlyCopy) {
      const answered = accepted.kind === 'proceed' ? accepted : undefined
      const said = () => (answered ? (answered.stopData ?? port.stopData(answered.response)).message : NOTHING)
      const turn = answered && port.turn?.(answered.response)
      const cancelled = await cancelReplacedCalls(this.gate, this.run, said, turn)
      this.#mayRepeatTurn = false
      checkNoneCancelled(cancelled.filter(({ id }) => this.#approved.has(id)))
    }
    return accepted
  }

  /**
   * Checks a call's arguments against its tool's schema. Checks finish in the order in which they were begun, however
   * long each takes, so that the parallel calls of a turn reach the gate in the model's order.
   */
  check(use: ToolUse, parse: Parse): Promise<Checked> {
    const checking = this.#checks.then(async (): Promise<Checked> => {
      try {
        // Handlers and the tool start from this copy, so neither can reach the history.
        return { parsed: await parse(structuredClone(use.input)), parse }
      } catch (error) {
        return { invalid: error instanceof Error ? error.message : String(error) }
      }
    })
    this.#checks = checking
    return checking
  }

  /** Judges a call without running it, for a framework that asks whether to pause before it starts a tool. */
  async review(
    use: ToolUse,
    options: ExecuteOptions,
  ): Promise<Exclude<Outcome, { kind: 'done' }> | { readonly kind: 'ready' } | Failed> {
    try {
      return await this.#matched(use, options, await this.run.review(use, options))
    } catch (error) {
      return this.fail(error)
    }
  }

  /**
   * Hands a call to the gate, which alone starts `tool`. Inside it, `toolContext()` works and any agent is a sub-agent,
   * unless the host `passesContext` to its tools as an argument.
   */
  async call<Result>(
    use: ToolUse,
    tool: (input: ToolInput, context: ToolContext) => Promise<Result>,
    { passesContext, ...options }: ExecuteOptions<ToolInput, Result> & { readonly passesContext?: boolean },
  ): Promise<Outcome<Result> | Failed> {
    // A framework may abort a turn's other calls when one fails, and an abort would cancel their approvals for good.
    if (this.failure && options.signal?.aborted) return FAILED
    try {
      const { run } = this
      const executing = passesContext ? run.execute(use, tool, options) : executeInCall(this, run, use, tool, options)
      return await this.#matched(use, options, await executing)
    } catch (error) {
      return this.fail(error)
    }
  }

  fail(error: unknown): Failed {
    this.failure ??= { error }
    return FAILED
  }

  throwIfFailed(): void {
    if (this.failure) throw this.failure.error
  }

  async #forgettingSubAgents<T>(results: T): Promise<T> {
    const { sessionId, resumed } = this.run
    if (!resumed) await forgetSubAgents(this.gate.storeFor(sessionId), sessionId)
    return results
  }

  async #matched<T extends object>(use: ToolUse, { resume }: { resume?: string }, outcome: T): Promise<T> {
    if ('message' in outcome) await checkMatched(this, use, resume, String(outcome.message))
    return outcome
  }
}
