// What one play shows to be wrong, without comparing it with another.
import { isDeepStrictEqual } from 'node:util'
import { ReinsError, type ToolInput } from '@reins/core'
import type { AllSessions, LoadedConfig, SessionFacts } from '../config.ts'
import { clip, messageOf } from '../terminal.ts'
import { excuseFor } from './excuse.ts'
import { probe } from './probe.ts'
import type { Finding, Note } from './report.ts'
import { fits, schemaOf } from './tool-schema.ts'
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

const shown = (value: unknown): string => clip(JSON.stringify(value), 160)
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

/** Copies what `all` gives once an invariant reads it, which is how the check learns that one spans sessions. */
function onDemand(all: () => AllSessions): AllSessions {
  return {
    get executed() {
      return structuredClone(all().executed)
    },
    get approvals() {
      return structuredClone(all().approvals)
    },
  }
}

/** A copy for one invariant. Most read one fact, so each is copied when it is first read. */
function copyOnDemand(facts: SessionFacts): SessionFacts {
  const copies = new Map<keyof SessionFacts, unknown>()
  const copy = <Key extends keyof SessionFacts>(key: Key): SessionFacts[Key] => {
    if (!copies.has(key)) copies.set(key, structuredClone(facts[key]))
    return copies.get(key) as SessionFacts[Key]
  }
  return {
    get executed() {
      return copy('executed')
    },
    get approvals() {
      return copy('approvals')
    },
    get messages() {
      return copy('messages')
    },
    get principal() {
      return copy('principal')
    },
  }
}

export async function brokenInvariants(
  { invariants = {} }: LoadedConfig,
  facts: SessionFacts,
  all: () => AllSessions,
  down: readonly string[] = [],
): Promise<Flaw[]> {
  const flaws: Flaw[] = []
  const outage = down.length > 0 ? `, while "${down.join('" and "')}" was down` : ''
  for (const [invariant, holds] of Object.entries(invariants)) {
    let readsAll = false
    const allSessions = onDemand(() => {
      readsAll = true
      return all()
    })
    const call = ({ name, input }: SessionFacts['executed'][number]) => `${name} ${shown(input)}`
    const runs = () =>
      (readsAll ? all().executed.map((each) => `${call(each)} in ${each.sessionId}`) : facts.executed.map(call)).join(
        ', ',
      )
    const broken = (what: string) => {
      const message = `The invariant "${invariant}" ${what} after ${runs() ? `running ${clip(runs(), 400)}` : 'no tool ran'}${outage}.`
      flaws.push({ kind: 'invariant', invariant, key: JSON.stringify(['invariant', invariant]), message })
    }
    let held: unknown
    try {
      held = await holds(copyOnDemand(facts), allSessions)
    } catch (error) {
      broken(`threw (${clip(messageOf(error), 200)})`)
      continue
    }
    if (typeof held !== 'boolean') {
      throw new ReinsError(
        'invalid_config',
        `The invariant "${invariant}" must return true or false, and its result is of type ${typeof held}.`,
      )
    }
    if (!held) broken('does not hold')
  }
  return flaws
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
  if (handler.onError === 'deny' && tool && toolUse && !(await fits(schemaOf(tool), toolUse.input))) return undefined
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
export async function outrun({ input, passes }: Admission): Promise<Flaw[]> {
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
