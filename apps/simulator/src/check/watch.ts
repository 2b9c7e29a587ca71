// Records each pass of each handler: what it saw, what it touched and what came of it.
import {
  type Action,
  type BaseEvent,
  type DecisionRecord,
  type Handler,
  type Point,
  ReinsError,
  type State,
  type StateScope,
  type ToolInput,
  type ToolUse,
  type VerdictRecord,
} from '@reins/core'
import { attempt, type Consult, isOutage, withOutage, wrap } from '../scenario/wrap.ts'

/** What a handler may change only in a Transform, at each point. */
const CONTENT: Readonly<Record<Point, readonly string[]>> = {
  beforeInvocation: ['input', 'messages', 'principal'],
  beforeModelCall: ['messages', 'systemPrompt', 'principal'],
  afterModelCall: ['stopData', 'messages', 'principal'],
  beforeToolCall: ['toolUse', 'messages', 'principal'],
  afterToolCall: ['result', 'toolUse', 'messages', 'principal'],
}

export interface Pass {
  readonly handler: Handler
  readonly point: Point
  /** The session, invocation, point, call and handler. */
  readonly place: string
  readonly event: BaseEvent
  /** The call as the handler received it. */
  readonly toolUse?: ToolUse
  readonly consult: Consult
  /** The event's fields that it read. */
  readonly read: Set<PropertyKey>
  /** What it overwrote in its state, by scope and key. */
  readonly overwritten: Map<string, unknown>
  /** The values that it read from state that sessions share, as JSON. */
  readonly sharedReads: string[]
  action?: VerdictRecord['action']
  error?: unknown
  /** A field that it changed outside a Transform. */
  mutated?: string
  /** The content after its Transform, as JSON. */
  edited?: string
}

/** A tool run, with the latest pass of each handler over it. */
export interface Admission {
  readonly input: ToolInput
  readonly passes: readonly Pass[]
}

type Whereabouts = Pick<BaseEvent, 'invocationId'> & { readonly toolUseId?: string }

const placeOf = ({ invocationId, toolUseId }: Whereabouts, point: Point, handler: string): string =>
  JSON.stringify([invocationId, point, toolUseId, handler])

export class Watch {
  readonly passes: Pass[] = []
  readonly admissions: Admission[] = []
  readonly #latest = new Map<string, Pass>()
  readonly #handlers = new Set<string>()
  /** Each would take as long again, so it counts as down for the rest of the play. */
  readonly #timedOut = new Set<string>()

  wrap(handler: Handler): Handler {
    this.#handlers.add(handler.name)
    const watched = wrap(handler, (consult, point) => (event) => this.#consult(handler, point, consult, event))
    return withOutage(watched, () => this.#timedOut.has(handler.name))
  }

  readonly observe = (record: DecisionRecord): void => {
    if (record.type === 'verdict') {
      const place = placeOf(record, record.point, record.handler)
      const pass = this.#latest.get(place)
      if (record.error instanceof ReinsError && record.error.code === 'timeout') this.#timedOut.add(record.handler)
      if (isOutage(record.error)) this.#latest.delete(place)
      else if (pass) Object.assign(pass, { action: record.action, error: pass.error ?? record.error })
    } else if (record.outcome === 'done' && record.input && !record.stored) {
      const places = [...this.#handlers].map((handler) => placeOf(record, 'beforeToolCall', handler))
      this.admissions.push({ input: record.input, passes: places.flatMap((place) => this.#latest.get(place) ?? []) })
    }
  }

  #consult(handler: Handler, point: Point, consult: Consult, event: BaseEvent): ReturnType<Consult> {
    const { toolUse } = event as { toolUse?: ToolUse }
    const place = placeOf({ invocationId: event.invocationId, toolUseId: toolUse?.toolUseId }, point, handler.name)
    const call = toolUse && structuredClone(toolUse)
    const touched = { read: new Set<PropertyKey>(), overwritten: new Map<string, unknown>(), sharedReads: [] }
    const pass: Pass = { handler, point, place, event, toolUse: call, consult, ...touched }
    this.passes.push(pass)
    this.#latest.set(place, pass)
    const before = new Map<string, string>()
    const seen = spy(pass, (field) => {
      if (CONTENT[point].includes(field) && !before.has(field)) before.set(field, snapshot(event, field))
    })
    const noteMutation = (): void => {
      pass.mutated = [...before].find(([field, was]) => snapshot(event, field) !== was)?.[0]
    }
    const keep = (error: unknown): never => {
      pass.error = error
      throw error
    }
    const settle = (action: Action<BaseEvent>): Action<BaseEvent> => {
      noteMutation()
      if (action?.type !== 'transform' || typeof action.apply !== 'function') return action
      const apply = async () => {
        await action.apply(seen)
        pass.edited = CONTENT[point]
          .slice(0, point === 'beforeModelCall' ? 2 : 1)
          .map((field) => snapshot(event, field))
          .join()
      }
      return { type: 'transform', apply: () => apply().catch(keep) }
    }
    const fail = (error: unknown): never => {
      noteMutation()
      return keep(error)
    }
    return attempt(() => consult(seen), settle, fail)
  }
}

function snapshot(event: BaseEvent, field: string): string {
  try {
    return JSON.stringify(Reflect.get(event, field)) ?? ''
  } catch {
    return 'not JSON'
  }
}

/** The state with `around` in place of each scope. A scope's name is the same in every pass. */
export function wrapState(
  state: State,
  around: (scope: StateScope, name: string, spansSessions?: boolean) => StateScope,
): State {
  return {
    call: around(state.call, 'call'),
    invocation: around(state.invocation, 'invocation'),
    session: around(state.session, 'session'),
    shared: async (key, options) =>
      around(await state.shared(key, options), JSON.stringify([key, options?.within]), !options?.within),
  }
}

/** The event, telling `touch` of each field before the handler gets at it. */
function spy({ event, read, overwritten, sharedReads }: Pass, touch: (field: string) => void): BaseEvent {
  const watched = (scope: StateScope, name: string, spansSessions?: boolean): StateScope => ({
    get<T>(key: string) {
      const value = scope.get<T>(key)
      if (spansSessions) sharedReads.push(JSON.stringify([name, key, value]))
      return value
    },
    set(key, value) {
      if (!overwritten.has(`${name}/${key}`)) overwritten.set(`${name}/${key}`, scope.get(key))
      scope.set(key, value)
    },
  })
  return new Proxy(event, {
    get(_, field) {
      read.add(field)
      touch(String(field))
      return field === 'state' ? wrapState(event.state, watched) : Reflect.get(event, field)
    },
    set(_, field, value) {
      touch(String(field))
      return Reflect.set(event, field, value)
    },
  })
}
