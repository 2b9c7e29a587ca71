// What one play shows to be wrong with a handler, without comparing it with another.
import { isDeepStrictEqual } from 'node:util'
import { ReinsError, type ToolInput } from '@reins/core'
import type { LoadedConfig } from '../config.ts'
import { clip, messageOf } from '../terminal.ts'
import { excuseFor } from './excuse.ts'
import { probe } from './probe.ts'
import type { Finding, Note } from './report.ts'
import { schemaOf } from './tool-schema.ts'
import type { Admission, Pass } from './watch.ts'

export interface Flaw extends Pick<Finding, 'kind' | 'handler' | 'invariant' | 'message'> {
  /** Flaws with one key are reported once. */
  readonly key: string
  /** Each further play would take `timeoutMs`. */
  readonly slow?: boolean
  /** For `order`, the handler whose Transform came too late. */
  readonly changer?: string
}

const STOPS: Readonly<Record<string, string>> = {
  deny: 'denied',
  guide: 'guided',
  confirm: 'asked about',
  interrupt: 'asked about',
}
const FROZEN = /read only property|object is not extensible|Cannot delete property|Cannot redefine property/

export const shown = (value: unknown): string => clip(JSON.stringify(value), 160)
const sentence = (error: unknown): string => clip(messageOf(error), 300).replace(/[^.?!]$/, '$&.')

export function subjectOf({ point, toolUse }: Pick<Pass, 'point' | 'toolUse'>): string {
  if (!toolUse) return `at ${point}`
  return `${point === 'afterToolCall' ? 'after' : 'on'} ${toolUse.name} ${shown(toolUse.input)}`
}

export function handlerFlaw(
  kind: Flaw['kind'],
  { handler: { name } }: Pick<Pass, 'handler'>,
  what: string,
  variety = '',
): Flaw {
  return { kind, handler: name, key: JSON.stringify([kind, name, variety]), message: `"${name}" ${what}` }
}

/** A failure that the check's own made-up values may have caused is a note. */
export async function judgePass(
  pass: Pass,
  config: LoadedConfig,
  realTools?: boolean,
): Promise<Flaw | Note | undefined> {
  const { handler, point, toolUse, error, mutated, read } = pass
  // Reading the conversation in a worker gives no verdict, not even under `onError`.
  if (pass.action === undefined && error instanceof ReinsError && error.code === 'unsupported') {
    return handlerFlaw(
      'handler-error',
      pass,
      `leaves an approved call stuck, ${subjectOf(pass)}: ${sentence(error)}`,
      'stuck',
    )
  }
  if (mutated === undefined && pass.action !== 'error') return undefined
  const frozen = error instanceof TypeError && FROZEN.test(error.message) && read.has('toolUse')
  if (mutated || frozen) {
    const what = mutated
      ? `changes event.${mutated}`
      : `tries to change a frozen value (${clip(messageOf(error), 200)})`
    const advice = 'Return transform((event) => ...) and edit that event, or work on a copy.'
    return handlerFlaw('mutation', pass, `${what} outside a Transform, ${subjectOf(pass)}. ${advice}`, point)
  }
  const tool = config.tools?.find(({ name }) => name === toolUse?.name)
  // Malformed arguments are blocked, which is all that could be asked.
  if (handler.onError === 'deny' && tool && toolUse && !(await schemaOf(tool).tryParse(toolUse.input))) return undefined
  const failed = `failed ${subjectOf(pass)}: ${sentence(error)}`
  const code = error instanceof ReinsError ? error.code : undefined
  if (code === 'timeout') {
    const advice = config.timeoutMs === undefined ? ' If it needs longer, set timeoutMs in the config.' : ''
    return { ...handlerFlaw('handler-error', pass, failed + advice, `${point} timeout`), slow: true }
  }
  const excuse = code === 'invalid_action' ? undefined : await excuseFor(pass, config, realTools)
  if (excuse) return { kind: 'unchecked', handler: handler.name, message: `"${handler.name}" ${failed} ${excuse}` }
  return handlerFlaw('handler-error', pass, failed, point)
}

/** Handlers that let a call through and would have stopped the arguments that it ran with. */
export async function orderFlaws({ input, passes }: Admission): Promise<Flaw[]> {
  const flaws: Flaw[] = []
  for (const [i, pass] of passes.entries()) {
    const { handler, toolUse, action, read, edited } = pass
    const changer = passes.slice(i + 1).findLast((later) => later.edited !== undefined)
    if (!changer || !toolUse || handler.final || read.has('judge')) continue
    if (action !== 'proceed' && action !== 'transform') continue
    const passed: ToolInput = edited?.startsWith('{') ? JSON.parse(edited).input : toolUse.input
    if (isDeepStrictEqual(passed, input)) continue
    const verdictOn = async (input: ToolInput) =>
      STOPS[(await probe(pass, { toolUse: { ...toolUse, input: structuredClone(input) }, replay: true })).action]
    const stops = await verdictOn(input)
    // A handler that counts or tosses a coin may now stop the first arguments too.
    if (!stops || (await verdictOn(passed))) continue
    const later = `"${changer.handler.name}"`
    const what = `passed ${toolUse.name} ${shown(passed)}, but after the Transform of ${later} it ran as ${shown(input)}`
    const advice = `Move it after ${later}, or mark it final.`
    const flaw = handlerFlaw('order', pass, `${what}, which it would have ${stops}. ${advice}`)
    flaws.push({ ...flaw, changer: changer.handler.name })
  }
  return flaws
}
