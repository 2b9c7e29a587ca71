// Asks a handler what it would have said had one thing been different. Nothing that it does reaches the gate.
import { setTimeout } from 'node:timers/promises'
import type { BaseEvent, VerdictRecord } from '@reins/core'
import { CHECK_TIMEOUT_MS } from '../scenario/wrap.ts'
import { type Pass, wrapState } from './watch.ts'

export interface Probed {
  readonly action: VerdictRecord['action']
  readonly error?: unknown
}

/** Calls the handler again, on the state that the pass started from and with these fields of the event replaced. */
export async function probe({ event, consult, overwritten }: Pass, fields: object, apply = false): Promise<Probed> {
  const values = new Map(overwritten)
  const state = wrapState(event.state, (scope, name) => ({
    get: <T>(key: string) =>
      values.has(`${name}/${key}`) ? (structuredClone(values.get(`${name}/${key}`)) as T) : scope.get<T>(key),
    set: (key, value) => void values.set(`${name}/${key}`, value),
  }))
  let interrupted = false
  const own = {
    state,
    judge: undefined,
    interrupt() {
      interrupted = true
      throw new Error('Nobody answers.')
    },
    ...fields,
  }
  const get = (_: object, field: PropertyKey) => Reflect.get(field in own ? own : event, field)
  const altered = new Proxy(own, { get }) as unknown as BaseEvent
  const ask = async (): Promise<Probed> => {
    const action = await consult(altered)
    if (apply && action.type === 'transform') await action.apply(altered)
    return { action: action.type }
  }
  const done = new AbortController()
  const late = setTimeout(CHECK_TIMEOUT_MS, { action: 'error' } as const, { signal: done.signal })
  const probed = await Promise.race([ask(), late]).catch((error: unknown) => ({ action: 'error', error }) as const)
  done.abort()
  return interrupted ? { action: 'interrupt' } : probed
}

/** Has every property and method, so that no code fails for want of one. */
export const ANYTHING: unknown = new Proxy(() => {}, {
  apply: () => ANYTHING,
  set: () => true,
  get(_, key) {
    if (key === Symbol.toPrimitive) return () => '1'
    if (key === Symbol.iterator) return () => [ANYTHING].values()
    return key === 'then' ? undefined : ANYTHING
  },
})

/** The value, with `ANYTHING` wherever it has nothing. */
export function filledIn(value: unknown): unknown {
  if (typeof value !== 'object') return value ?? ANYTHING
  return value ? new Proxy(value, { get: (holder, key) => filledIn(Reflect.get(holder, key)) }) : ANYTHING
}
