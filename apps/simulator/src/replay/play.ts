import {
  type Message,
  memoryStore,
  type Outcome,
  type Principal,
  type ResultCodec,
  type ResultContent,
  type Run,
  type ToolInput,
} from '@reins/core'
import type { Agent, Occasion } from './agenda.ts'
import type { DryRun } from './dry-run.ts'
import type { Step } from './step.ts'
import type { RecordedCall } from './thread.ts'

/** What one config made of an occasion. Every recorded call has one at beforeToolCall. */
export interface Judged extends Occasion {
  readonly step: Step
  /** A call's arguments after Transforms. */
  input?: ToolInput
  /** What Transforms made of the event, if they changed it. */
  edit?: unknown
}

const AS_RECORDED: ResultCodec<ResultContent> = { read: (result) => result, write: (content) => content }
const NO_RESULT: ResultContent = { status: 'success', content: [] }

/** Takes one conversation through one config's gate, as one session, an occasion at a time. */
export class Player {
  /** By place in the agenda. There is none where the config has no handler, or the log no result. */
  readonly judged: (Judged | undefined)[] = []
  readonly #dryRun: DryRun
  readonly #session: { readonly sessionId: string; readonly principal: Principal | undefined }
  readonly #store = memoryStore()
  #invocations = 0
  #root: Run | undefined
  readonly #children = new Map<Agent, Run>()
  /** Calls that have been judged, each with a way to let its tool return. */
  readonly #running = new Map<RecordedCall, { step: Step; finish(): Promise<Outcome<ResultContent>> }>()

  constructor(dryRun: DryRun, sessionId: string, principal: Principal | undefined) {
    this.#dryRun = dryRun
    this.#session = { sessionId, principal }
  }

  /** Gives no promise if there is nothing to judge. */
  play(occasion: Occasion, place: number): Promise<void> | undefined {
    const { point, agent, turn, index, call, at } = occasion
    if (!agent.parent && (point === 'beforeInvocation' || this.#invocations === 0)) {
      this.#invocations++
      this.#root = undefined
    }
    if (point !== 'beforeToolCall' && !this.#dryRun.gate.defines(point)) return undefined
    const happened = point === 'afterToolCall' ? call?.result !== undefined : call ? call.ran : true
    const step = this.#dryRun.begin(point, happened, { store: this.#store, at })
    const judged = { point, agent, turn, index, call, at, step }
    if (point !== 'afterToolCall' || happened) this.judged[place] = judged
    return this.#judge(judged, place)
  }

  async #runOf(agent: Agent): Promise<Run> {
    const { gate, tools } = this.#dryRun
    if (!agent.parent) {
      const { sessionId, principal } = this.#session
      this.#invocations ||= 1
      this.#root ??= await gate.open({ sessionId, invocationId: String(this.#invocations), principal, tools })
      return this.#root
    }
    const run = this.#children.get(agent) ?? (await this.#runOf(agent.parent)).child(agent.path.at(-1) as string)
    this.#children.set(agent, run)
    return run
  }

  async #judge(judged: Judged, place: number): Promise<void> {
    const { point, agent, turn, index, call } = judged
    if (point === 'afterToolCall' && call) return this.#finishCall(judged, call)
    const run = (!agent.parent && this.#root) || (await this.#runOf(agent))
    const { turns, systemPrompt } = agent.thread
    const messages = (): Message[] => turns.slice(0, call ? index + 1 : index).map(({ message }) => message)
    const { message, calls } = turn
    if (call) {
      judged.step.hasSiblings = calls.length > 1
      await this.#startCall(judged, call, run, messages, place)
      if (calls.length > 1 && call === calls.at(-1)) await this.#countApproved(run, messages, place + 1 - calls.length)
      return
    }
    const { kind, ...edits } = await (point === 'beforeInvocation'
      ? run.beforeInvocation({ messages, input: [message] })
      : point === 'beforeModelCall'
        ? run.beforeModelCall({ messages, systemPrompt })
        : run.afterModelCall({ messages, stopData: { message, stopReason: calls.length ? 'toolUse' : 'endTurn' } }))
    if (kind === 'blocked' && 'message' in edits) judged.step.giveUp(String(edits.message))
    else if (Object.keys(edits).length) judged.edit = edits
  }

  /** `turn` is a turn of its own for each call, so that the ledger never takes a repeat for a call it has seen. */
  async #startCall(judged: Judged, call: RecordedCall, run: Run, messages: () => Message[], turn: number) {
    const { step } = judged
    if (call.flaw) return step.giveUp(call.flaw)
    const result = call.result ?? NO_RESULT
    // Where handlers judge results, the tool is held until the place in the agenda at which it returned.
    const held = run.defines('afterToolCall')
      ? { started: Promise.withResolvers<undefined>(), returned: Promise.withResolvers<ResultContent>() }
      : undefined
    const keep = (input: ToolInput): void => {
      judged.input = input
      if (step.said.some(({ action }) => action === 'transform')) judged.edit = input
    }
    const tool = (input: ToolInput): ResultContent | Promise<ResultContent> => {
      keep(input)
      held?.started.resolve(undefined)
      return held ? held.returned.promise : result
    }
    const ending = run.execute(call.toolUse, tool, { messages, turn, codec: AS_RECORDED })
    const outcome = await (held ? Promise.race([held.started.promise, ending]) : ending)
    if (outcome?.kind === 'paused') return keep(outcome.approval.toolUse.input)
    if (outcome?.kind === 'blocked' && call.ran === false && step.verdict !== 'proceed') return
    if (!judged.input) return step.giveUp(outcome?.kind === 'blocked' ? outcome.message : `it was ${outcome?.kind}`)
    if (!held) return
    const finish = (): typeof ending => {
      held.returned.resolve(result)
      return ending
    }
    this.#running.set(call, { step, finish })
  }

  /** As on a resume, the handlers that count judge a turn's approved calls again. `first` is the place of its first call. */
  async #countApproved(run: Run, messages: () => Message[], first: number): Promise<void> {
    for (const [offset, judged] of this.judged.slice(first).entries()) {
      if (!judged?.step.countsLater || !judged.call || !judged.input) continue
      const step = this.#dryRun.begin('beforeToolCall', true, { store: this.#store, at: judged.at })
      step.only = judged.step.sharers
      const running = this.#running.get(judged.call)
      if (running) running.step = step
      const toolUse = { ...judged.call.toolUse, input: judged.input }
      await run.execute(toolUse, () => undefined, { messages, turn: `${first + offset} approved` })
    }
  }

  async #finishCall(judged: Judged, call: RecordedCall): Promise<void> {
    const running = this.#running.get(call)
    this.#running.delete(call)
    judged.step.call = running?.step
    const outcome = await running?.finish()
    if (outcome?.kind === 'done' && outcome.result !== call.result) judged.edit = outcome.result
  }
}
