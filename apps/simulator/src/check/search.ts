// Loading a config is slow and may open files, so runs share a few loads, and only a suspect gets loads of its own.
import type { LoadedConfig } from '../config.ts'
import { acrossSessions, onOneClock } from './across-sessions.ts'
import { Approvers } from './approvers.ts'
import { type Examination, examine, examineAfresh, type Subject } from './examine.ts'
import type { Flaw } from './flaws.ts'
import { differences, hiddenState, type Outline, oneAtATime, outlineOf, ROUNDS_TO_BE_SURE } from './hidden-state.ts'
import { Openings } from './openings.ts'
import type { Note } from './report.ts'
import { type Plan, toScenario } from './runs.ts'
import { shrink } from './shrink.ts'
import { Stopwatch } from './stopwatch.ts'
import type { Tally } from './tally.ts'

const SHRINK_STEPS = { shared: 1500, afresh: 300 }
/** Tells a handler that never answers from one that does, while its run is shrunk. */
const HASTY_TIMEOUT_MS = 100
/** Suspects of one kind that may fail to repeat before the search leaves that kind alone. */
const MAX_ATTEMPTS = 4

export interface Witness {
  readonly flaw: Flaw
  readonly plan: Plan
  readonly examination: Examination
}

export class Search {
  readonly witnesses = new Map<string, Witness>()
  readonly openings: Openings
  runs = 0
  /** Time in the first play of each run. Shrinking is left out, so that one finding does not crowd out the next. */
  readonly playing = new Stopwatch()
  readonly #subject: Subject
  readonly #config: LoadedConfig
  readonly #tally: Tally
  readonly #reloads: boolean
  readonly #approvers: Approvers
  readonly #notes = new Map<string, Note>()
  readonly #attempts = new Map<string, number>()
  readonly #erratic = new Set<string>()
  #spansSessions = false

  constructor(subject: Subject, config: LoadedConfig, tally: Tally, reloads: boolean) {
    this.#subject = subject
    this.#config = config
    this.#tally = tally
    this.#reloads = reloads
    this.openings = new Openings(config.tools ?? [])
    this.#approvers = new Approvers(config.samples)
  }

  /** A handler has timed out, and every further run could cost as much. */
  get stalled(): boolean {
    return [...this.witnesses.values()].some(({ flaw }) => flaw.slow)
  }

  get notes(): Note[] {
    const erratic = [...this.#erratic].map((key): Note => {
      const [handler, what] = JSON.parse(key)
      const message = `"${handler}" gives another ${what === 'edit' ? 'Transform' : 'verdict'} when the same run is played again, so hidden state in it may go unseen.`
      return { kind: 'unchecked', handler, message }
    })
    return [...[...this.#notes].filter(([key]) => !this.witnesses.has(key)).map(([, note]) => note), ...erratic]
  }

  /**
   * Plays the plans undisturbed on one load, then backwards, with their restarts, on two more. Whatever a handler
   * carries from run to run or across a restart makes the two plays of some plan differ.
   */
  async play(drafts: readonly Plan[], seed: number, outOfTime: () => boolean): Promise<void> {
    const subject = this.#subject
    const steady = [await subject.load()]
    const forwards: Outline[][] = []
    const plans: Plan[] = []
    for (const draft of drafts) {
      if (this.stalled || outOfTime()) break
      const varied = this.#spansSessions ? await acrossSessions(draft, seed + this.runs) : draft
      const cast = await this.#approvers.cast(varied, seed ^ this.runs)
      const examination = await this.playing.time(() =>
        examine(oneAtATime(toScenario(cast)), steady, subject, this.#tally.observe),
      )
      this.#spansSessions ||= examination.spansSessions
      const plan = this.#spansSessions ? onOneClock(cast) : cast
      plans.push(plan)
      forwards.push(outlineOf(examination))
      this.#approvers.learn(examination.asked)
      this.openings.learn(examination)
      this.#tally.add(examination)
      this.runs++
      await this.#keepFlaws(plan, examination)
    }
    const restarting = [await subject.load(), await subject.load()]
    for (const [i, forward] of [...forwards.entries()].reverse()) {
      if (this.stalled) break
      const plan = plans[i] as Plan
      const backward = await examine(toScenario(plan), restarting, subject)
      await this.#keepFlaws(plan, backward)
      for (const { key, one } of this.#reloads ? differences(forward, outlineOf(backward), this.#erratic) : []) {
        await this.#isolate(key, one.handler.name, plan, [plans.slice(0, i), plans.slice(i + 1).reverse()])
      }
    }
  }

  /** Whether this plan shows the flaw too, on newly loaded handlers. */
  async shows({ key, kind }: Flaw, plan: Plan): Promise<boolean> {
    if (kind !== 'hidden-state') return (await this.#witness(key, plan)) !== undefined
    return (await hiddenState(toScenario(plan), this.#subject, this.#erratic, 1)).some((flaw) => flaw.key === key)
  }

  #mayTry(key: string): boolean {
    const attempts = this.#attempts.get(key) ?? 0
    this.#attempts.set(key, attempts + 1)
    return attempts < MAX_ATTEMPTS
  }

  async #keepFlaws(plan: Plan, examination: Examination): Promise<void> {
    for (const note of examination.notes)
      if (!this.#notes.has(`${note.handler}`)) this.#notes.set(`${note.handler}`, note)
    const slow = examination.flaws.find((flaw) => flaw.slow)
    if (slow) {
      const witness = (await this.#pinDownTimeout(slow, plan)) ?? { flaw: slow, plan, examination }
      this.witnesses.set(slow.key, witness)
      return
    }
    for (const flaw of new Map(examination.flaws.map((each) => [each.key, each])).values()) {
      if (this.witnesses.has(flaw.key) || !this.#mayTry(flaw.key)) continue
      const witness = await this.#pinDown(flaw, plan)
      const message = `Seen, but not again in a new process: ${flaw.message}`
      if (witness) this.witnesses.set(flaw.key, witness)
      else this.#notes.set(flaw.key, { kind: 'unchecked', ...(flaw.handler && { handler: flaw.handler }), message })
    }
  }

  async #witness(key: string, plan: Plan): Promise<Witness | undefined> {
    const examination = await examineAfresh(toScenario(plan), this.#subject)
    const flaw = examination.flaws.find((each) => each.key === key)
    return flaw && { flaw, plan, examination }
  }

  async #pinDownTimeout({ key }: Flaw, plan: Plan): Promise<Witness | undefined> {
    const hasty = [{ ...(await this.#subject.load()), timeoutMs: HASTY_TIMEOUT_MS }]
    return this.#witness(key, await this.#shrinkOn(hasty, key, plan))
  }

  #shrinkOn(processes: readonly LoadedConfig[], key: string, plan: Plan): Promise<Plan> {
    const fails = async (each: Plan) =>
      (await examine(toScenario(each), processes, this.#subject)).flaws.some((flaw) => flaw.key === key)
    return shrink(plan, this.#config, fails, SHRINK_STEPS.shared)
  }

  async #pinDown({ key, kind }: Flaw, plan: Plan): Promise<Witness | undefined> {
    const subject = this.#subject
    const afresh = async (plan: Plan, rounds = 1): Promise<Witness | undefined> => {
      const witness = await this.#witness(key, plan)
      return witness && rounds > 1 ? afresh(plan, rounds - 1) : witness
    }
    // Only this kind rests on comparing two verdicts, which chance could have set apart.
    const rounds = kind === 'order' ? ROUNDS_TO_BE_SURE : 1
    if (!(await afresh(plan))) return undefined
    const shared = [await subject.load(), await subject.load()]
    const quick = await afresh(await this.#shrinkOn(shared, key, plan), rounds)
    // The quick way leans on whatever the handlers kept from earlier steps.
    return (
      quick ??
      afresh(await shrink(plan, this.#config, async (each) => Boolean(await afresh(each)), SHRINK_STEPS.afresh), rounds)
    )
  }

  /** Finds whether the plan's own restarts or the runs before it made the difference. */
  async #isolate(difference: string, handler: string, plan: Plan, histories: readonly Plan[][]): Promise<void> {
    const known = [...this.witnesses.values()].some(
      ({ flaw }) => flaw.kind === 'hidden-state' && flaw.handler === handler,
    )
    if (known || !this.#mayTry(difference)) return
    const find = async (each: Plan, rounds: number) =>
      (await hiddenState(toScenario(each), this.#subject, this.#erratic, rounds)).find(
        (flaw) => flaw.handler === handler,
      )
    const after = (history: readonly Plan[]): Plan => [
      ...calm(history.flat()),
      ...calm(plan).map((exchange, i) => ({ ...exchange, restart: i === 0 || undefined })),
    ]
    const inTurn = plan.map((exchange) => ({ ...exchange, together: undefined }))
    const recent = histories.map((history) => history.slice(-3))
    for (const candidate of [
      inTurn,
      plan,
      ...[...recent, ...histories].filter(({ length }) => length > 0).map(after),
    ]) {
      if (this.#erratic.has(difference) || !(await find(candidate, 3))) continue
      const small = await shrink(
        candidate,
        this.#config,
        async (each) => Boolean(await find(each, 1)),
        SHRINK_STEPS.afresh,
      )
      for (const each of [small, candidate]) {
        const flaw = await find(each, ROUNDS_TO_BE_SURE)
        if (!flaw) continue
        this.witnesses.set(flaw.key, {
          flaw,
          plan: each,
          examination: await examineAfresh(toScenario(each), this.#subject),
        })
        return
      }
    }
  }
}

function calm(plan: Plan): Plan {
  return plan.map((exchange) => ({
    ...exchange,
    restart: undefined,
    together: undefined,
    answers: exchange.answers.filter(({ restart }) => !restart),
  }))
}
