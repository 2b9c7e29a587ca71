import {
  type Answer,
  type Approval,
  createGate,
  type Gate,
  type Observer,
  type Principal,
  ReinsError,
  type Store,
} from '@reins/core'
import type { LoadedConfig } from '../config.ts'
import type { HostName } from '../hosts/by-name.ts'
import { failedStop, type Host, type HostAgent, type HostSession } from '../hosts/host.ts'
import type { ScriptedModelOptions } from '../model/scripted-model.ts'
import { compare, type Failure, type ToolRun } from './expectations.ts'
import type { LoadedScenario } from './load.ts'
import type { AnswerStep, Exchange, Path } from './schema.ts'
import { playTurns, type ScriptedResult, standInTools } from './stand-ins.ts'
import { type TraceEntry, traceDecisions } from './trace.ts'
import { CHECK_TIMEOUT_MS, withOutage, withoutAsk } from './wrap.ts'

export interface Stage extends Pick<ScriptedModelOptions, 'transport'> {
  readonly host: Host
  readonly hostName: HostName
  /** Called at the start and at each restart. */
  loadConfig(): Promise<LoadedConfig>
  readonly realTools?: boolean
  readonly onDecision?: Observer
  /** Called as each exchange ends. */
  onExchange?(exchange: Exchange, session: Session): Promise<void>
}

/** What the sessions of one scenario share. */
export interface World {
  readonly loaded: LoadedScenario
  readonly stage: Stage
  readonly store: Store
  readonly ran: ToolRun[]
  config: LoadedConfig
  restart(): Promise<void>
}

/** One conversation in a scenario: its model, its people and its clock. */
export class Session {
  readonly id: string
  readonly host: HostSession
  readonly ran: ToolRun[] = []
  principal: Principal | undefined
  readonly #world: World
  readonly #trace: TraceEntry[] = []
  /** The prompt of each question so far, by its id. */
  readonly #asked = new Map<string, string>()
  #built: { config: LoadedConfig; principal?: Principal; gate: Gate; agent: HostAgent } | undefined
  #exchange!: Exchange
  #ranBefore = 0
  #nextReply = playTurns([])
  #verdicts: Exchange['judge'] = []
  #waitedMs = 0

  constructor(id: string, world: World) {
    this.id = id
    this.#world = world
    this.principal = world.loaded.scenario.principal
    this.host = world.stage.host(
      ({ told }) => {
        const reply = this.#nextReply(told)
        this.#trace.push({ type: 'model', told, reply })
        return reply
      },
      { transport: world.stage.transport },
    )
  }

  async play(exchange: Exchange, path: Path): Promise<{ failures: Failure[]; trace: TraceEntry[] }> {
    const { loaded, stage } = this.#world
    const { requests, refusals } = this.host
    const before = { asked: this.#asked.size, requests: requests.length, refusals: refusals.length }
    this.#exchange = exchange
    this.#ranBefore = this.ran.length
    this.principal = exchange.principal ?? this.principal
    await this.#passTime(exchange)
    const { prompt: text, session, together } = exchange
    this.#trace.push({ type: 'prompt', text, ...(session && { session }), ...(together && { together }) })
    this.#nextReply = playTurns(exchange.model)
    this.#verdicts = [...exchange.judge]

    const steps = [...exchange.answers]
    let stop = await this.#current.agent.send(exchange.prompt).catch(failedStop)
    while (stop.ends === 'paused') {
      const fresh = stop.approvals.filter(({ id }) => !this.#asked.has(id))
      for (const { id, prompt } of fresh) this.#asked.set(id, prompt)
      if (!(await this.#attend(fresh, steps))) break
      stop = await this.#current.agent.resume().catch(failedStop)
    }
    this.#trace.push({ type: 'end', ends: stop.ends, reply: stop.reply })
    await stage.onExchange?.(exchange, this)

    const observed = {
      stop,
      ran: this.ranLately,
      asked: [...this.#asked.values()].slice(before.asked),
      requests: requests.slice(before.requests),
      refusals: refusals.slice(before.refusals),
      unusedAnswers: steps,
    }
    // A finding is saved to be played again after a fix, which changes what is asked and how the invocation ends.
    const statedOnly = loaded.scenario.check !== undefined
    const failures = compare(exchange, observed, (rest) => loaded.locate([...path, ...rest]), statedOnly)
    return { failures, trace: this.#trace.splice(0) }
  }

  /** The runs since the latest prompt. */
  get ranLately(): ToolRun[] {
    return this.ran.slice(this.#ranBefore)
  }

  /** Each call that has been asked about, as it stands now. */
  async approvals(): Promise<Approval[]> {
    const found = await Promise.all([...this.#asked.keys()].map((id) => this.#current.gate.get(id)))
    return [...new Map(found.flatMap((approval) => (approval ? [[approval.id, approval]] : []))).values()]
  }

  /** Built anew after a restart, whichever session it happened in. */
  get #current(): { gate: Gate; agent: HostAgent } {
    const { config, loaded, stage } = this.#world
    const { principal } = this
    if (this.#built?.config === config && this.#built.principal === principal) return this.#built
    const { system, streaming } = loaded.scenario
    const gate = this.#gate()
    const tools = standInTools(config, loaded, (run) => this.#start(run), stage.realTools)
    const agent = this.host.start({ gate, tools, sessionId: this.id, principal, system, streaming })
    this.#built = { config, principal, gate, agent }
    return this.#built
  }

  #gate(): Gate {
    const { config, loaded, stage, store } = this.#world
    const { now, check, down, followUps } = loaded.scenario
    const clock = now ? () => Date.parse(now) : (config.now ?? Date.now)
    const fallible = [down, ...followUps.map((followUp) => followUp.down)].flat()
    const handlers = (check ? config.handlers.map(withoutAsk) : config.handlers).map((handler) =>
      fallible.includes(handler.name)
        ? withOutage(handler, () => this.#exchange.down?.includes(handler.name) === true)
        : handler,
    )
    // The config's own store, observers and judge may be production's, where a rehearsal has no place.
    return createGate({
      ...config,
      handlers,
      store,
      timeoutMs: config.timeoutMs ?? (check && CHECK_TIMEOUT_MS),
      onDecision: [traceDecisions(this.#trace), ...(stage.onDecision ? [stage.onDecision] : [])],
      judge: async () => this.#nextVerdict(),
      now: () => clock() + this.#waitedMs,
    })
  }

  /** A follow-up's own `results` count from its prompt, and the scenario's from the start of the session. */
  #start(run: ToolRun): ScriptedResult | undefined {
    const own = this.#exchange.results
    const results = own ?? this.#world.loaded.scenario.results
    const earlier = (own ? this.ranLately : this.ran).filter(({ name }) => name === run.name).length
    this.ran.push(run)
    this.#world.ran.push(run)
    const scripted = Object.hasOwn(results, run.name) ? results[run.name] : undefined
    return scripted?.[earlier] ?? scripted?.at(-1)
  }

  #nextVerdict(): string {
    const verdict = this.#verdicts.shift() ?? this.#exchange.judgeOtherwise
    if (verdict === undefined) throw new Error('The scenario has no verdict left under `judge`.')
    const text = typeof verdict === 'string' ? verdict : JSON.stringify(verdict)
    this.#trace.push({ type: 'judge', text })
    return text
  }

  /** Uses up the steps that belong to one pause, and tells whether there were any. */
  async #attend(approvals: readonly Approval[], steps: AnswerStep[]): Promise<boolean> {
    const waiting = [...approvals]
    const before = steps.length
    for (let step = steps[0]; step; step = steps[0]) {
      if (isAnswer(step)) {
        const approval = waiting.shift()
        if (!approval) break
        await this.#answer(approval, step)
      } else {
        // A restart or a wait goes with the answer after it, which here is for a later pause.
        if (approvals.length > 0 && waiting.length === 0 && steps.some(isAnswer)) break
        await this.#passTime(step)
      }
      steps.shift()
    }
    return steps.length < before
  }

  async #answer({ id, prompt, digest, toolUse }: Approval, step: AnswerStep): Promise<void> {
    if (step.silence) return void this.#trace.push({ type: 'silence', prompt })
    const answer: Answer = {
      response: step.respond === undefined ? !step.reject : step.respond,
      by: step.by ?? 'approver',
      reason: typeof step.reject === 'string' ? step.reject : undefined,
      input: step.edit && { ...toolUse.input, ...step.edit },
    }
    try {
      await this.#current.gate.decide(id, { ...answer, digest })
      this.#trace.push({ type: 'answer', prompt, ...answer })
    } catch (error) {
      if (!(error instanceof ReinsError)) throw error
      this.#trace.push({ type: 'answer', prompt, ...answer, refused: error.code })
    }
  }

  async #passTime({ restart, waitMs }: Pick<Exchange, 'restart' | 'waitMs'>): Promise<void> {
    if (waitMs) {
      this.#waitedMs += waitMs
      this.#trace.push({ type: 'wait', ms: waitMs })
    }
    if (restart) {
      this.#trace.push({ type: 'restart' })
      await this.#world.restart()
    }
  }
}

function isAnswer(step: AnswerStep): boolean {
  return !step.restart && step.waitMs === undefined
}
