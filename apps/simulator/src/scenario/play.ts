import { createGate, memoryStore, type Store } from '@reins/core'
import type { LoadedConfig } from '../config.ts'
import type { HostName } from '../hosts/by-name.ts'
import type { Failure, ToolRun } from './expectations.ts'
import { type LoadedScenario, refusal } from './load.ts'
import { type Exchange, exchangesOf, type Path, sessionOf } from './schema.ts'
import { Session, type Stage, type World } from './session.ts'
import { timeOf } from './time.ts'
import type { TraceEntry } from './trace.ts'

export interface ScenarioResult {
  readonly name: string
  /** `file:line` of the scenario. */
  readonly where: string
  readonly host: HostName
  readonly passed: boolean
  readonly failures: readonly Failure[]
  /** Counted inside the tools, in the order they started. */
  readonly ran: readonly ToolRun[]
  readonly trace: readonly TraceEntry[]
}

export async function play(loaded: LoadedScenario, stage: Stage): Promise<ScenarioResult> {
  const load = async () => {
    const config = await stage.loadConfig()
    // A session may wrap the handlers, which would hide a mistake in them.
    createGate({ handlers: config.handlers })
    return config
  }
  const world: World = {
    loaded,
    stage,
    store: ownStore(() => {
      world.spansSessions = true
    }),
    fixedTime: loaded.scenario.now === undefined ? undefined : timeOf(loaded.scenario.now),
    effects: [],
    spansSessions: false,
    config: await load(),
    async restart() {
      world.config = await load()
    },
  }
  const sessions = new Map<string, Session>()
  const failures: Failure[] = []
  const trace: TraceEntry[] = []
  let waitedByAllMs = 0
  try {
    for (const group of groupsOf(loaded, world.config)) {
      const parts = group.map(({ exchange, path }) => {
        const id = sessionOf(loaded.scenario, exchange)
        const session = sessions.get(id) ?? new Session(id, world)
        sessions.set(id, session)
        session.waitedMs = Math.max(session.waitedMs, waitedByAllMs)
        return { exchange, path, session }
      })
      const playing = parts.map(({ exchange, path, session }) => session.play(exchange, path))
      // Nothing may still be running when the sessions close.
      await Promise.allSettled(playing)
      for (const played of await Promise.all(playing)) {
        failures.push(...played.failures)
        trace.push(...played.trace)
      }
      await stage.onRest?.(parts, world)
      if (world.spansSessions) waitedByAllMs = Math.max(...parts.map(({ session }) => session.waitedMs))
    }
  } finally {
    for (const session of sessions.values()) session.host.close()
  }
  const where = loaded.locate([])
  return {
    name: loaded.name,
    where,
    host: stage.hostName,
    passed: failures.length === 0,
    failures,
    ran: world.effects.map(({ name, input }) => ({ name, input })),
    trace,
  }
}

/** An empty store, which tells when a handler reads state that sessions share. */
function ownStore(onSharedState: () => void): Store {
  const store = memoryStore()
  return {
    get(key) {
      if (key.startsWith('shared/')) onSharedState()
      return store.get(key)
    },
    put: (...write) => store.put(...write),
    list: (query) => store.list(query),
  }
}

/** The exchanges, with those that run at the same time in one group. */
function groupsOf({ scenario, locate }: LoadedScenario, { handlers }: LoadedConfig) {
  const groups: { exchange: Exchange; path: Path }[][] = []
  const names = handlers.map(({ name }) => name)
  for (const entry of exchangesOf(scenario)) {
    const { exchange, path } = entry
    const unknown = exchange.down?.find((name) => !names.includes(name))
    if (unknown !== undefined) {
      const known = names.join(', ') || 'none'
      throw refusal(
        locate([...path, 'down']),
        `there is no handler ${JSON.stringify(unknown)}. The handlers are: ${known}`,
      )
    }
    const group = exchange.together ? groups.at(-1) : undefined
    if (group?.some((other) => sessionOf(scenario, other.exchange) === sessionOf(scenario, exchange))) {
      throw refusal(locate([...path, 'together']), 'messages that run together each need their own `session`')
    }
    if (group) group.push(entry)
    else groups.push([entry])
  }
  return groups
}
