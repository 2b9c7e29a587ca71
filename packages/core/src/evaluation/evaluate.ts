// The evaluation order, for all five points:
//
// 1. Handlers run in registration order. The first Deny ends the chain; Guides and Confirms are collected.
// 2. A Transform edits a private copy, which later handlers see.
// 3. For a tool call the schema is then checked, and if the arguments changed, earlier handlers that are `final` or
//    have asked judge them again.
// 4. `verdictOf` ranks what they said: a Deny, then Guides, then the schema, then questions.
import type { Proceed } from '../api/actions.ts'
import type { ToolInput, ToolUse } from '../api/values.ts'
import { same } from '../differences.ts'
import { copyArguments } from '../json.ts'
import type { Link } from '../settings.ts'
import { HandlerEvent, type Subject } from './event.ts'
import { asks, type Called, callHandler, completePass, type Pass, reportAction } from './pass.ts'
import type { Scene } from './scene.ts'
import type { SchemaCheck } from './schema.ts'
import { checkTransform, withChanges } from './schema-change.ts'
import type { LastingValues, PassState, SharedValues } from './state.ts'
import { toolUseFor } from './transform.ts'

/** What the handlers at one point have said. */
export interface Evaluation {
  readonly scene: Scene
  /** What the Transforms and the schema left. */
  readonly subject: Subject
  /** Each handler's latest pass, in the order of the chain. */
  readonly passes: readonly Pass[]
  /** The handlers that a Deny left out. */
  readonly skipped?: readonly string[]
  /** Why the schema refused the arguments. */
  readonly invalid?: string
  /** What the schema was given, or would have been, if a Transform made that differ from the proposal. */
  readonly schemaInput?: ToolInput
  /** Evaluates the same call from the start. Content needs none. */
  readonly restart?: () => Promise<Evaluation>
}

export type Verdict =
  | { readonly kind: 'deny' | 'invalid'; readonly message: string }
  | { readonly kind: 'guide'; readonly feedback: string }
  | { readonly kind: 'ask' | 'proceed' }

export function verdictOf({ passes, invalid }: Evaluation): Verdict {
  const denial = passes.find((pass) => pass.denial !== undefined)?.denial
  if (denial !== undefined) return { kind: 'deny', message: denial }
  const guides = passes.filter((pass) => pass.guide !== undefined)
  if (guides.length > 0) {
    return { kind: 'guide', feedback: guides.map(({ link, guide }) => `[${link.name}] ${guide}`).join('\n') }
  }
  if (invalid !== undefined) return { kind: 'invalid', message: invalid }
  return { kind: passes.some(asks) ? 'ask' : 'proceed' }
}

export const blocks = (evaluation: Evaluation): boolean => !['ask', 'proceed'].includes(verdictOf(evaluation).kind)

export const statesOf = ({ passes }: Evaluation): PassState[] => passes.flatMap((pass) => pass.state ?? [])

export const inputOf = ({ subject }: Evaluation): ToolInput => (subject.toolUse as ToolUse).input

/** Step 1 without a promise, for as long as handlers do nothing but proceed. Gives the first that does more. */
export function firstToDoMore(scene: Scene, toolUse: ToolUse): Called | undefined {
  const { report } = scene.around.settings
  for (const link of scene.chain) {
    const event = new HandlerEvent(scene, link, toolUse, false)
    try {
      const returned = link.method.call(link.handler, event) as Proceed | undefined
      const plain = returned?.type === 'proceed' && returned.once === undefined && HandlerEvent.isUntouched(event)
      if (!plain) return replying(link, event, returned)
      if (report) reportAction(scene, link, toolUse, event, returned)
    } catch (error) {
      return throwing(link, event, error)
    }
  }
  return undefined
}

const replying = (link: Link, event: HandlerEvent, returned: unknown): Called => ({
  link,
  event,
  reply: () => returned,
})

function throwing(link: Link, event: HandlerEvent, error: unknown): Called {
  const reply = (): never => {
    throw error
  }
  return { link, event, reply }
}

/** Steps 1 and 2, for the handlers that come after those of `earlier`. `called` is the next one, if it has been called. */
async function runChain(scene: Scene, start: Subject, earlier: readonly Pass[], called?: Called): Promise<Evaluation> {
  const passes = [...earlier]
  let subject = start
  for (const link of scene.chain.slice(passes.length)) {
    if (passes.at(-1)?.denial !== undefined) {
      return { scene, subject, passes, skipped: scene.chain.slice(link.index).map(({ name }) => name) }
    }
    const pass = await completePass(scene, subject, called?.link === link ? called : callHandler(scene, link, subject))
    passes.push(pass)
    subject = pass.left
  }
  return { scene, subject, passes }
}

/** Has these handlers judge a call again. A Transform now counts as Proceed, unless it is to be applied again. */
async function judgeAgain(evaluation: Evaluation, links: readonly Link[], reapply: readonly string[] = []) {
  const { scene, subject } = evaluation
  const passes = new Map(evaluation.passes.map((pass) => [pass.link, pass]))
  let skipped = evaluation.skipped
  for (const [i, link] of links.entries()) {
    const earlier = passes.get(link)
    const how = { earlier, reapply: earlier?.reapply === true || reapply.includes(link.name) }
    const pass = await completePass(scene, subject, callHandler(scene, link, subject, how), how)
    passes.set(link, { ...pass, once: earlier?.once || pass.once, changed: earlier?.changed })
    if (pass.denial === undefined) continue
    skipped ??= links.slice(i + 1).map(({ name }) => name)
    break
  }
  return { ...evaluation, passes: [...passes.values()], skipped }
}

/** Any point but beforeToolCall. */
export const evaluateContent = (scene: Scene, subject: Subject): Promise<Evaluation> => runChain(scene, subject, [])

export interface NewCall {
  /** Holds the arguments that handlers start from: `parsed` if the host gave that, or else the proposal. */
  readonly toolUse: ToolUse
  readonly proposal: ToolInput
  readonly isParsed: boolean
  readonly schema: SchemaCheck | undefined
}

/** A call that has not been judged before. `called` comes from `firstToDoMore`. */
export async function evaluateCall(scene: Scene, call: NewCall, called?: Called): Promise<Evaluation> {
  const start = { toolUse: call.toolUse }
  const proceeded = scene.chain.slice(0, called?.link.index ?? 0).map((link) => ({ link, saw: start, left: start }))
  const chained = { ...(await runChain(scene, start, proceeded, called)), restart: () => evaluateCall(scene, call) }
  if (verdictOf(chained).kind === 'deny') return chained
  const checked = await checkSchema(chained, call)
  if (checked.invalid !== undefined) return checked
  const outdated = checked.passes.filter((pass) => pass.left !== checked.subject && (pass.link.final || asks(pass)))
  const links = outdated.map(({ link }) => link)
  return links.length === 0 ? checked : judgeAgain(checked, links)
}

async function checkSchema(evaluation: Evaluation, call: NewCall): Promise<Evaluation> {
  const { toolUse, proposal, isParsed, schema } = call
  const input = inputOf(evaluation)
  const isTransformed = input !== toolUse.input
  const change = { given: proposal, before: toolUse.input, after: input }
  const given = isTransformed ? (withChanges(proposal, toolUse.input, input) as ToolInput) : undefined
  if (!schema || (isParsed && !isTransformed)) return { ...evaluation, schemaInput: given }
  const checked = isParsed ? await checkTransform(schema, change) : { ...(await schema(input)), given }
  const schemaInput = checked.given
  if (checked.refusal !== undefined) return { ...evaluation, invalid: `INVALID_ARGUMENTS: ${checked.refusal}` }
  if (same(checked.input, input)) return { ...evaluation, schemaInput }
  const subject = { toolUse: toolUseFor(evaluation.scene, toolUse, copyArguments(checked.input)) }
  return { ...evaluation, schemaInput, subject }
}

/** A call that was judged before a pause, on its stored arguments. `reapply` names Transforms that used lasting state. */
export async function evaluateStoredCall(
  scene: Scene,
  toolUse: ToolUse,
  links: readonly Link[],
  reapply: readonly string[] | undefined,
): Promise<Evaluation> {
  const restart = (): Promise<Evaluation> => evaluateStoredCall(scene, toolUse, links, reapply)
  return judgeAgain({ scene, subject: { toolUse }, passes: [], restart }, links, reapply)
}

/** Brings an evaluation up to date with state that someone else has changed. As few handlers as possible run again. */
export async function catchUp(
  evaluation: Evaluation,
  current: LastingValues,
  shared?: SharedValues,
): Promise<Evaluation> {
  const stale = evaluation.passes.filter((pass) => pass.state?.isStale(current, shared))
  if (stale.length === 0) return evaluation
  const { restart } = evaluation
  if (!restart) return catchUpOnContent(evaluation, stale)
  if (stale.some(affectsLaterHandlers)) return restart()
  const links = stale.map(({ link }) => link)
  // A Deny or a failure may leave one of these passes standing, and what it wrote from old values must not be committed.
  const passes = evaluation.passes.map((pass) => (stale.includes(pass) ? { ...pass, state: undefined } : pass))
  const latest = await judgeAgain({ ...evaluation, passes }, links)
  // Judging again passes over a Transform that the new state calls for.
  return latest.passes.some((pass) => pass.transforms && links.includes(pass.link)) ? restart() : latest
}

const affectsLaterHandlers = (pass: Pass): boolean => pass.transforms === true || pass.denial !== undefined

async function catchUpOnContent(evaluation: Evaluation, stale: readonly Pass[]): Promise<Evaluation> {
  const { scene } = evaluation
  let { passes } = evaluation
  for (const old of stale) {
    const pass = await completePass(scene, old.saw, callHandler(scene, old.link, old.saw))
    if (affectsLaterHandlers(old) || affectsLaterHandlers(pass)) {
      return runChain(scene, pass.left, [...passes.slice(0, old.link.index), pass])
    }
    passes = passes.with(old.link.index, pass)
  }
  return { ...evaluation, passes }
}
