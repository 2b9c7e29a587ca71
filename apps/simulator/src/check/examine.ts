import type { Approval, Observer } from '@reins/core'
import type { ConfigTool, LoadedConfig } from '../config.ts'
import type { ToolRun } from '../scenario/expectations.ts'
import { play } from '../scenario/play.ts'
import type { Exchange, Scenario } from '../scenario/schema.ts'
import type { TraceEntry } from '../scenario/trace.ts'
import { directHost } from './direct-host.ts'
import { type Flaw, judgePass, orderFlaws } from './flaws.ts'
import { brokenInvariants } from './invariants.ts'
import type { Note } from './report.ts'
import { type Pass, Watch } from './watch.ts'

/** Where the handlers and tools come from. */
export interface Subject {
  /** Evaluates the config again, as a new process would. */
  load(): Promise<LoadedConfig>
  /** The config's tools with a `run` that may be called. Without it, results are faked. */
  readonly realTools?: readonly ConfigTool[]
}

export interface Examination {
  readonly flaws: readonly Flaw[]
  readonly notes: readonly Note[]
  readonly passes: readonly Pass[]
  readonly trace: readonly TraceEntry[]
  readonly ran: ReadonlyMap<Exchange, readonly ToolRun[]>
  /** Each question, as it stood when it was asked. */
  readonly asked: readonly Approval[]
  /** Each call that was asked about, as it stood at the end of its session. */
  readonly approvals: readonly Approval[]
  /** A handler used shared state, or an invariant looked at all sessions. */
  readonly spansSessions: boolean
}

/** Plays a scenario in memory. Each restart moves on to the next of `processes`, and after the last to the first. */
export async function examine(
  scenario: Scenario,
  processes: readonly LoadedConfig[],
  { realTools }: Subject,
  onDecision?: Observer,
): Promise<Examination> {
  const config = processes[0] as LoadedConfig
  const watch = new Watch()
  const flaws: Flaw[] = []
  const notes: Note[] = []
  const ran = new Map<Exchange, ToolRun[]>()
  const bySession = new Map<string, Pick<Examination, 'asked' | 'approvals'>>()
  let starts = 0
  let spansSessions = false
  const { trace } = await play(
    { name: 'check', scenario, locate: () => 'check' },
    {
      host: directHost({ tools: Boolean(config.tools?.length), invocationState: config.samples?.invocationState }),
      hostName: 'bedrock',
      realTools: realTools !== undefined,
      async loadConfig() {
        const next = processes[starts++ % processes.length] as LoadedConfig
        const tools = config.tools?.length ? (realTools ?? config.tools) : undefined
        return { ...next, tools, handlers: next.handlers.map((handler) => watch.wrap(handler)) }
      },
      onDecision(record) {
        watch.observe(record)
        onDecision?.(record)
      },
      async onRest(ended, world) {
        for (const { exchange, session } of ended) {
          ran.set(exchange, session.ranLately)
          const approvals = await session.people.approvals()
          bySession.set(session.id, { asked: [...session.people.asked.values()], approvals })
        }
        const all = () => {
          world.spansSessions = true
          return { executed: world.effects, approvals: [...bySession.values()].flatMap(({ approvals }) => approvals) }
        }
        for (const { exchange, session } of config.invariants ? ended : []) {
          const { ran: executed, principal, id, host } = session
          const { approvals = [] } = bySession.get(id) ?? {}
          const history = await host.save()
          const facts = {
            executed,
            approvals,
            principal,
            get messages() {
              return JSON.parse(history)
            },
          }
          flaws.push(...(await brokenInvariants(config, facts, all, exchange.down)))
        }
        spansSessions = world.spansSessions
      },
    },
  )
  for (const pass of watch.passes) {
    const found = await judgePass(pass, config, realTools !== undefined)
    if (found && 'key' in found) flaws.push(found)
    else if (found) notes.push(found)
  }
  for (const admission of watch.admissions) flaws.push(...(await orderFlaws(admission)))
  const asked = [...bySession.values()].flatMap((session) => session.asked)
  const approvals = [...bySession.values()].flatMap((session) => session.approvals)
  return { flaws, notes, passes: watch.passes, trace, ran, asked, approvals, spansSessions }
}

/** Loads a config for each start first, so that no real time passes at a restart. */
export async function examineAfresh(scenario: Scenario, subject: Subject): Promise<Examination> {
  const steps = [scenario, ...scenario.followUps].flatMap((exchange: Exchange) => [exchange, ...exchange.answers])
  const processes = [await subject.load()]
  for (const step of steps) if (step.restart) processes.push(await subject.load())
  return examine(scenario, processes, subject)
}
