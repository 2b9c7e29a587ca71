// A call whose agent does not wait for the answer. It gets a record that belongs to the session and not to one call of
// the model's, so that repeats can join it. Each call that starts or joins it is blocked, and recorded as pointing to it.
import type { Question } from '../api/approval.ts'
import type { ToolInput } from '../api/values.ts'
import { ignore } from '../async.ts'
import { type Patch, patchBetween, patched, same, valueAt } from '../differences.ts'
import { shortDigest } from '../digest.ts'
import type { Evaluation } from '../evaluation/evaluate.ts'
import { schemaCheckOf } from '../evaluation/schema.ts'
import type { PassState } from '../evaluation/state.ts'
import { copyDatedJson } from '../json.ts'
import { joinableIndex } from '../ledger/call-index.ts'
import { type Background, type CallRecord, hasEnded } from '../ledger/call-record.ts'
import { termsOf } from '../ledger/rules.ts'
import { toApproval } from '../ledger/to-approval.ts'
import type { Call } from './call.ts'
import { blocked, type Settled } from './phases.ts'
import { raisedIn } from './questions.ts'
import { awaitingMessage, storedOutcome, withNote } from './result.ts'
import { recordAsItStands } from './siblings.ts'

const JOINED = 'This repeats an earlier call that waited for approval. It is the result of that call, which ran once.'

export function asksInBackground({ agent, hostRuns }: Call, evaluation: Evaluation): boolean {
  const terms = termsOf(raisedIn(evaluation))
  return !hostRuns && !agent.invocation.holdsCalls && terms.length > 0 && terms.every(({ background }) => background)
}

/** The state of the handlers that keep their first verdict, and so do not run again at the claim. */
function statesKept(call: Call, evaluation: Evaluation): PassState[] {
  const { passes, scene } = evaluation
  const states = passes.flatMap(({ link, state }) => (state && scene.readConversation?.has(link.name) ? state : []))
  return states.length > 0 && asksInBackground(call, evaluation) ? states : []
}

export const keepsVerdictOnState = (call: Call, evaluation: Evaluation): boolean =>
  statesKept(call, evaluation).some(({ lastingAccesses }) => lastingAccesses > 0)

/** The counters of such a handler must commit with the question. */
export const mustCountAtOnce = (call: Call, evaluation: Evaluation): boolean =>
  statesKept(call, evaluation).some(({ session, invocation }) => session.writes.size + invocation.writes.size > 0)

/** Why a worker could not finish the call, so that a yes would be lost. */
export function whyNoBackground(
  call: Call,
  { scene, passes }: Evaluation,
  questions: readonly Question[],
): string | undefined {
  if (!call.agent.invocation.spansSessions) {
    return 'a background approval needs a store that the gate shares with a worker.'
  }
  const counter = passes.find(({ link, state }) => state?.writesShared && scene.readConversation?.has(link.name))
  if (counter) return `"${counter.link.name}" read the conversation, so a worker could not commit its shared state.`
  const lost = questions.find(({ kind, handler }) => kind === 'custom' && scene.readConversation?.has(handler))
  return lost && `"${lost.handler}" read the conversation, so a worker could not ask it to evaluate the answer.`
}

/**
 * Runs that race to ask about the same call arrive at the same id, and only one can write it. A record that is there
 * already has been shown to the model as ended, or else `undefined` says that it is one to join.
 */
async function freeId(call: Call, digest: string): Promise<string | undefined> {
  const { ledger, sessionId, principal } = call.agent.invocation
  for (let number = 0; ; number++) {
    const id = await shortDigest(['background', sessionId, principal ?? null, call.name, digest, number])
    const record = (await ledger.load(id))?.value
    if (!record) return id
    if (!record.pruned && !record.told) return undefined
  }
}

/** What turns the final arguments back into those that the schema was given, since a worker has no proposal. */
async function givenPatch(call: Call, evaluation: Evaluation, input: ToolInput): Promise<Patch | undefined> {
  const schema = schemaCheckOf(call.options)
  const whole = schema ? patchBetween(input, evaluation.schemaInput ?? call.originalProposal) : []
  if (!schema || whole.length === 0) return undefined
  // Keys that the schema dropped were seen by no handler, so they are stored only if it cannot do without them.
  const seen = whole.filter(([path]) => valueAt(input, path) !== undefined)
  const isEnough = seen.length === whole.length || (await schema(patched(input, seen))).refusal === undefined
  return copyDatedJson(isEnough ? seen : whole, 'Tool arguments').json
}

/** Makes a new call's record that of a background call. Gives nothing if another run has just made the same one. */
export async function asBackground(call: Call, record: CallRecord, evaluation: Evaluation) {
  const { invocation, settings } = call.agent
  // A later `open` must know to look for the call before it is there to be found.
  await invocation.state.markBackground()
  const id = await freeId(call, record.digest)
  if (id === undefined) return undefined
  const background: Background = {
    readConversation: [...(evaluation.scene.readConversation ?? [])],
    afterToolCall: settings.chains.afterToolCall.map(({ name }) => name),
    given: await givenPatch(call, evaluation, record.input),
    sessionIsGenerated: invocation.sessionIsGenerated || undefined,
  }
  const apart = { parent: undefined, insideBackground: undefined, schemaPatch: undefined, schemaPatchDates: undefined }
  return { ...record, ...apart, id, background } satisfies CallRecord
}

/** What the agent gets for a call that has started or joined `target`. */
export function outcomeOf(call: Call, target: CallRecord): Settled {
  if (target.status === 'done') {
    return { is: 'settled', outcome: withNote(storedOutcome(call, target), JOINED), record: target }
  }
  if (hasEnded(target)) return blocked(target.cause ?? 'deny', target.message ?? '', { record: target })
  const approval = toApproval(target, call.now)
  const outcome = { kind: 'blocked', message: awaitingMessage(approval), approval } as const
  return { is: 'settled', outcome, cause: 'background', record: target }
}

/** Records the model's own call as one that `target` stands for, in case the host presents it again. */
export async function join(call: Call, target: CallRecord): Promise<Settled> {
  const settled = outcomeOf(call, target)
  // Without this record a repeat still joins, so a failure must not hide that the call waits.
  await recordAsItStands(call, settled, { joined: target.id }).catch(ignore)
  return settled
}

/** Joins the background call that has these arguments, as proposed, shown or edited, if its end has yet to be shown. */
export async function joinIfRepeated(call: Call, digest: string | undefined): Promise<Settled | undefined> {
  const { ledger, sessionId, principal, state } = call.agent.invocation
  if (digest === undefined || !state.hasBackground) return undefined
  for await (const record of ledger.scan(joinableIndex(sessionId))) {
    if (record.sessionId !== sessionId || record.name !== call.name || !same(record.principal, principal)) continue
    const known = [record.proposal, record.digest, ...record.rounds.flatMap(({ shown, edit }) => [shown, edit])]
    if (known.includes(digest)) return join(call, record)
  }
  return undefined
}
