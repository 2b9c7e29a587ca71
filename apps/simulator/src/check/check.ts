import { hash, randomInt } from 'node:crypto'
import { createGate, ReinsError } from '@reins/core'
import * as fc from 'fast-check'
import { z } from 'zod'
import { type ConfigSource, type ConfigTool, checkKeys, type LoadedConfig, loadConfig } from '../config.ts'
import { argumentSource, type ToolArguments } from './arguments.ts'
import { constantsOf } from './constants.ts'
import { Disguises } from './disguises.ts'
import { save, toFinding } from './finding.ts'
import { handlersInvolved, principalsInvolved } from './involved.ts'
import { RealTools } from './real-tools.ts'
import type { CheckReport, Finding, Note } from './report.ts'
import { type Plan, plans } from './runs.ts'
import { Search } from './search.ts'
import { Tally } from './tally.ts'

export interface CheckOptions {
  /** Hidden state shows only with a path or a function, which give new handlers at each restart. */
  readonly config: ConfigSource
  /** The same seed and `runs` give the same runs. The default is random. */
  readonly seed?: number
  /**
   * The default is 600, which take a few seconds, or fewer if the handlers are slow. Without it, the search ends after
   * waiting about 5 seconds for handlers or playing for about 20, and a note says so.
   */
  readonly runs?: number
  /** Also send arguments that break the tool's schema. */
  readonly malformed?: boolean
  /** Call each tool's own `run`, with generated arguments. */
  readonly realTools?: boolean
  /** A folder to write each finding's scenario to. */
  readonly save?: string
}

const DEFAULT_RUNS = 600
/** Without `runs`, for the first play of each run. The second takes as long again. */
const PATIENCE = { waitingMs: 2500, totalMs: 10_000 }
/** Each batch has new handlers. Short ones show state that is set once, and long ones state that builds up. */
const BATCH_SIZES = [3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 20, 50, 100, 400]
const MAX_SEED = 2 ** 31 - 1
const MAX_RUNS = 1_000_000
const STAND_IN: ConfigTool = {
  name: 'any_tool',
  description: '',
  inputSchema: { type: 'object', properties: { text: { type: 'string' }, amount: { type: 'number' } } },
  run: () => 'ok',
}

/**
 * Plays generated runs against a config's handlers. Bad input rejects; what is wrong with the handlers is in the
 * report. Hidden state is reported only if the same difference appears in ten pairs of plays. A throw on malformed
 * arguments under `onError: 'deny'` is no finding, and reading the conversation only once a call is in the worker is
 * one. Once anything reads across sessions, runs also repeat a session's requests in a new one, up to a day later.
 */
export async function checkHandlers(options: CheckOptions): Promise<CheckReport> {
  const started = performance.now()
  const { config: source, seed = randomInt(MAX_SEED), runs = DEFAULT_RUNS, malformed = false } = options
  checkRange('seed', seed, 0, MAX_SEED)
  checkRange('runs', runs, 1, MAX_RUNS)
  const config = await loadConfig(source)
  checkConfig(config)
  const tools = config.tools?.length ? config.tools : [STAND_IN]
  const constants = await constantsOf(source, config)
  const real = options.realTools ? new RealTools(config.tools ?? []) : undefined
  const tally = new Tally(
    config,
    tools.map(({ name }) => name),
  )
  const reloads = typeof source !== 'object'
  const search = new Search(
    { load: async () => (reloads ? loadConfig(source) : config), realTools: real?.tools },
    config,
    tally,
    reloads,
  )
  const { playing } = search
  const outOfTime = () =>
    options.runs === undefined && (playing.waitingMs > PATIENCE.waitingMs || playing.totalMs > PATIENCE.totalMs)

  const disguises = new Disguises(config, constants)
  const sources = tools.map((tool) => ({ name: tool.name, draw: argumentSource(tool, constants, malformed) }))
  const schemaNotes = new Map<string, Note>()
  const seedFor = (...parts: unknown[]) => hash('sha256', JSON.stringify([seed, parts]), 'buffer').readInt32BE()
  for (let batch = 0; search.runs < runs && !search.stalled && !outOfTime(); batch++) {
    const size = BATCH_SIZES[Math.min(batch, BATCH_SIZES.length - 1)] as number
    const tries = Math.max(batch === 0 ? 60 : 12, Math.ceil((6 * size) / tools.length))
    const generated: ToolArguments[] = []
    for (const { name, draw } of sources) generated.push(await draw(seedFor(batch, name), tries))
    if (batch === 0) for (const note of generated.flatMap(({ notes }) => notes)) schemaNotes.set(note.message, note)
    const usable = generated.filter(({ valid }) => valid.length > 0)
    if (usable.length === 0 && batch === 0) {
      throw new ReinsError('invalid_config', ['No tool can be called.', ...schemaNotes.keys()].join('\n'))
    }
    if (usable.length === 0) continue
    if (batch === 0) for (const tool of usable) await disguises.survey(tool)
    const drawn = await fc.sample(plans(config, usable), {
      seed: seedFor(batch),
      numRuns: Math.min(size, runs - search.runs),
    })
    const drafts: Plan[] = []
    for (const plan of drawn) {
      const run = search.runs + drafts.length + 1
      // A handler may rightly keep a cache by session.
      const named = plan.map((each) => ({ ...each, session: `${each.session}${run}` }))
      const opened = run % 3 === 0 ? await search.openings.addTo(named, usable, seedFor('openings', run)) : named
      drafts.push(run % 2 === 0 ? await disguises.addTo(opened, usable, seedFor('disguises', run)) : opened)
    }
    await search.play(drafts, seedFor('approvers'), outOfTime)
  }

  const findings: Finding[] = []
  for (const witness of search.witnesses.values()) {
    const handlers = handlersInvolved(witness, tally.counts.tally)
    // Each further play of a handler that timed out would take as long.
    const principals = witness.flaw.slow
      ? []
      : await principalsInvolved(witness.plan, config, (plan) => search.shows(witness.flaw, plan))
    const finding = await toFinding(witness, { handlers, principals }, real)
    findings.push(options.save === undefined ? finding : await save(finding, options.save))
  }
  const limits = [
    !config.tools?.length &&
      `The config has no tools, so only a made-up ${STAND_IN.name} was called. Add tools to check the rules about them.`,
    !reloads &&
      'The config is an object, which cannot be restarted, so hidden state was not looked for. Give a path or a function.',
    search.runs < runs &&
      `Stopped after ${search.runs} of ${runs} runs, since ${search.stalled ? 'a handler timed out' : 'the handlers are slow. Set --runs to play more'}.`,
  ].flatMap((message): Note[] => (message ? [{ kind: 'unchecked', message }] : []))
  return {
    seed,
    runs: search.runs,
    durationMs: Math.round(performance.now() - started),
    handlers: config.handlers.map(({ name }) => name),
    invariants: Object.keys(config.invariants ?? {}),
    findings,
    notes: [...limits, ...schemaNotes.values(), ...search.notes, ...tally.notes],
    ...tally.counts,
  }
}

function checkRange(name: string, value: number, least: number, most: number): void {
  if (Number.isInteger(value) && value >= least && value <= most) return
  throw new ReinsError('invalid_input', `${name} must be a whole number from ${least} to ${most}.`)
}

function checkConfig(config: LoadedConfig): void {
  // The search wraps the handlers, which would hide a mistake in them.
  createGate(config)
  const { error } = checkKeys.safeParse(config)
  if (error) throw new ReinsError('invalid_config', z.prettifyError(error))
  const stray = Object.keys(config.samples?.results ?? {}).find(
    (name) => !config.tools?.some((tool) => tool.name === name),
  )
  if (stray !== undefined)
    throw new ReinsError('invalid_config', `samples.results: there is no tool ${JSON.stringify(stray)}.`)
}
