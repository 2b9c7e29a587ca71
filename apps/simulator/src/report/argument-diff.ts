import { isDeepStrictEqual } from 'node:util'
import type { ScriptedCall } from '../model/script.ts'
import type { Judgement } from '../scenario/trace.ts'

interface Edit {
  readonly path: string
  /** Undefined where the value was added or removed. */
  readonly before: unknown
  readonly after: unknown
}

const isNested = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null
const own = (value: Record<string, unknown>, key: string): unknown =>
  Object.hasOwn(value, key) ? value[key] : undefined

function edits(before: unknown, after: unknown, path = ''): Edit[] {
  if (isDeepStrictEqual(before, after)) return []
  if (!isNested(before) || !isNested(after) || Array.isArray(before) !== Array.isArray(after)) {
    return [{ path, before, after }]
  }
  return [...new Set([...Object.keys(before), ...Object.keys(after)])].flatMap((key) =>
    edits(own(before, key), own(after, key), Array.isArray(before) ? `${path}[${key}]` : path ? `${path}.${key}` : key),
  )
}

/** The scripted model puts a call's position in an id that it makes up, and a host adds it to one that is repeated. */
function isIdOf({ id }: ScriptedCall, position: number, toolUseId = ''): boolean {
  if (id === undefined) return /^call_\d+_(\d+)/.exec(toolUseId)?.[1] === String(position)
  return toolUseId === id || toolUseId === `${id}_${position}`
}

/** Follows the calls of one model turn from what was proposed, through any pause, to what ran. */
export class TurnArguments {
  /** Calls that have not ended, in the order in which they will next be judged. */
  readonly #open: { call: ScriptedCall; position: number; input: unknown }[]

  constructor(calls: readonly ScriptedCall[] = []) {
    this.#open = calls.map((call, i) => ({
      call,
      position: i + 1,
      input: call.rawInput ? undefined : (call.input ?? {}),
    }))
  }

  /** How the arguments differ from when the call was last seen. */
  follow({ point, tool, toolUseId, result }: Judgement): Edit[] {
    if (point !== 'beforeToolCall' && !result?.input) return []
    const index = this.#open.findIndex(({ call, position }) => call.name === tool && isIdOf(call, position, toolUseId))
    const [seen] = index < 0 ? [] : this.#open.splice(index, 1)
    if (!seen || !result?.input) return []
    if (result.outcome === 'paused' || result.cause === 'background') this.#open.push({ ...seen, input: result.input })
    return seen.input === undefined ? [] : edits(seen.input, result.input)
  }
}
