import { type Approval, createGate, type Gate, type Observer, type Principal, type Store } from '@reins/core'
import type { ConfigTool, LoadedConfig, TimedRun } from '../config.ts'
import type { HostName } from '../hosts/by-name.ts'
import { failedStop, type Host, type HostAgent, type HostSession } from '../hosts/host.ts'
import type { ScriptedModelOptions } from '../model/scripted-model.ts'
import { compare, type Failure, type ToolRun } from './expectations.ts'
import type { LoadedScenario } from './load.ts'
import { People } from './people.ts'
import { ResultsRead } from './results-read.ts'
import type { Exchange, Path } from './schema.ts'
import { playTurns, type ScriptedResult, standInTools } from './stand-ins.ts'
import { type TraceEntry, traceDecisions } from './trace.ts'
import { runWorker } from './worker.ts'
import { CHECK_TIMEOUT_MS, withOutage, withoutAsk } from './wrap.ts'

export interface Stage extends Pick<ScriptedModelOptions, 'transport'> {
  readonly host: Host
  readonly hostName: HostName
  /** Called at the start and at each restart. */
  loadConfig(): Promise<LoadedConfig>
  readonly realTools?: boolean
  readonly onDecision?: Observer
  /** Called whenever all sessions have come to rest, with the exchanges that have just ended. */
  onRest?(ended: readonly { exchange: Exchange; session: Session }[], world: World): Promise<void>
}

/** What the sessions of one scenario share. */
export interface World {
  readonly loaded: LoadedScenario
  readonly stage: Stage
  readonly store: Store
  /** The scenario's `now`. */
  readonly fixedTime: number | undefined
  readonly effects: TimedRun[]
  /** Something looks across sessions, so that from now on time must not run backwards from one to the next. */
  spansSessions: boolean
  config: LoadedConfig
  restart(): Promise<void>
}

/** What a restart or another principal replaces. */
interface Built {
  readonly config: LoadedConfig
  readonly principal: Principal | undefined
  readonly gate: Gate
  readonly tools: readonly ConfigTool[]
  readonly agent: HostAgent
}

/** One conversation in a scenario: its model, its people and its clock. */
export class Session {
  readonly id: string
  readonly host: HostSession
  readonly ran: ToolRun[] = []
  readonly people = new People({
    gate: () => this.#current.gate,
    note: (entry) => this.#trace.push(entry),
    take: (step) => (step.worker ? this.#work() : this.#passTime(step)),
  })
  principal: Principal | undefined
  /** How far its clock is ahead of the scenario's start. */
  waitedMs = 0
  readonly #world: World
  readonly #trace: TraceEntry[] = []
  readonly #resultsRead = new ResultsRead()
  #built: Built | undefined
  #exchange!: Exchange
  #ranBefore = 0
  /** What the gate last read from its clock. */
  #lastTime = 0
  #nextReply = playTurns([])
  #verdicts: Exchange['judge'] = []

  constructor(id: string, world: World) {
    this.id = id
    this.#world = world
    this.principal = world.loaded.scenario.principal
    this.host = world.stage.host(
      ({ told, messages }) => {
        const reply = this.#nextReply(told)
        const results = this.#resultsRead.newIn(messages).filter(({ text }) => !this.#isRefusal(text))
        this.#trace.push({ type: 'model', told, ...(results.length > 0 && { results }), reply })
        return reply
      },
      { transport: world.stage.transport },
    )
  }

  async play(exchange: Exchange, path: Path): Promise<{ failures: Failure[]; trace: TraceEntry[] }> {
    const { loaded } = this.#world
    const { requests, refusals } = this.host
    const { people } = this
    const before = { asked: people.asked.size, requests: requests.length, refusals: refusals.length }
    this.#exchange = exchange
    this.#ranBefore = this.ran.length
    this.principal = exchange.principal ?? this.principal
    await this.#passTime(exchange)
    const { prompt: text, session, together } = exchange
    const where = session && { session, ...(this.principal && { principal: this.principal }) }
    this.#trace.push({ type: 'prompt', text, ...where, ...(together && { together }) })
    this.#nextReply = playTurns(exchange.model)
    this.#verdicts = [...exchange.judge]

    const steps = [...exchange.answers]
    let stop = await this.#current.agent.send(exchange.prompt).catch(failedStop)
    people.hear(await this.#leftWaiting())
    while (stop.ends === 'paused' && (await people.attendPause(stop.approvals, steps))) {
      stop = await this.#current.agent.resume().catch(failedStop)
      people.hear(await this.#leftWaiting())
    }
    this.#trace.push({ type: 'end', ends: stop.ends, reply: stop.reply })
    await people.attendBackground(steps)

    const observed = {
      stop,
      ran: this.ranLately,
      asked: [...people.asked.values()].slice(before.asked).map(({ prompt }) => prompt),
      approvals: exchange.expect.approvals ? await people.approvals() : [],
      trace: this.#trace,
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

  /** Built anew after a restart, whichever session it happened in. */
  get #current(): Built {
    const { config, loaded, stage } = this.#world
    const { principal } = this
    if (this.#built?.config === config && this.#built.principal === principal) return this.#built
    const { system, streaming } = loaded.scenario
    const gate = this.#gate()
    const tools = standInTools(config, loaded, (run) => this.#start(run), stage.realTools)
    const agent = this.host.start({ gate, tools, sessionId: this.id, principal, system, streaming })
    this.#built = { config, principal, gate, tools, agent }
    return this.#built
  }

  #gate(): Gate {
    const { config, loaded, stage, store } = this.#world
    const { check, down, followUps } = loaded.scenario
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
      now: () => this.#now(),
    })
  }

  #now(): number {
    const { fixedTime, config } = this.#world
    this.#lastTime = (fixedTime ?? (config.now ?? Date.now)()) + this.waitedMs
    return this.#lastTime
  }

  /** A follow-up's own `results` count from its prompt, and the scenario's from the start of the session. */
  #start(run: ToolRun): ScriptedResult | undefined {
    const own = this.#exchange.results
    const results = own ?? this.#world.loaded.scenario.results
    const earlier = (own ? this.ranLately : this.ran).filter(({ name }) => name === run.name).length
    this.ran.push(run)
    this.#world.effects.push({ ...run, sessionId: this.id, principal: this.principal, at: this.#lastTime })
    const scripted = Object.hasOwn(results, run.name) ? results[run.name] : undefined
    return scripted?.[earlier] ?? scripted?.at(-1)
  }

  #isRefusal(text: string): boolean {
    return this.#trace.some(
      (entry) => entry.type === 'judgement' && entry.result?.outcome === 'blocked' && entry.result.message === text,
    )
  }

  #nextVerdict(): string {
    const verdict = this.#verdicts.shift() ?? this.#exchange.judgeOtherwise
    if (verdict === undefined) throw new Error('The scenario has no verdict left under `judge`.')
    const text = typeof verdict === 'string' ? verdict : JSON.stringify(verdict)
    this.#trace.push({ type: 'judge', text })
    return text
  }

  /** The calls that the trace shows to have been left waiting in the background. */
  async #leftWaiting(): Promise<Approval[]> {
    const ids = new Set<string>()
    for (const entry of this.#trace)
      if (entry.type === 'judgement' && entry.result?.approvalId) ids.add(entry.result.approvalId)
    const found = await Promise.all([...ids].map((id) => this.#current.gate.get(id)))
    return found.filter((approval) => approval !== undefined)
  }

  async #work(): Promise<void> {
    const { gate, tools } = this.#current
    await runWorker(await this.people.approvals(), { gate, tools, note: (entry) => this.#trace.push(entry) })
  }

  async #passTime({ restart, waitMs }: Pick<Exchange, 'restart' | 'waitMs'>): Promise<void> {
    if (waitMs) {
      this.waitedMs += waitMs
      this.#trace.push({ type: 'wait', ms: waitMs })
    }
    if (restart) {
      this.#trace.push({ type: 'restart' })
      await this.#world.restart()
    }
  }
}
