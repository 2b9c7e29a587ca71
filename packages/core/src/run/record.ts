// A call's record: making the first, bringing it up to date with an evaluation, and writing it.
import type { ToolInput } from '../api/values.ts'
import { differences, patchBetween, same, valueAt } from '../differences.ts'
import { digest } from '../digest.ts'
import { type Evaluation, statesOf } from '../evaluation/evaluate.ts'
import { asks, type Pass } from '../evaluation/pass.ts'
import { applyWrites, countedAfter } from '../evaluation/state.ts'
import { copyDatedJson, pathText } from '../json.ts'
import { type CallRecord, endedUnrun, nextOrder } from '../ledger/call-record.ts'
import type { Held } from '../ledger/records.ts'
import { LOST_RACE, type LostRace, retryOnFailure } from '../ledger/retry.ts'
import * as step from '../ledger/transitions.ts'
import type { Call } from './call.ts'
import type { Entry, Judgement, Settled } from './phases.ts'

export const PERSISTENT_ATTEMPTS = 4

type StoredPatch = Pick<CallRecord, 'schemaPatch' | 'schemaPatchDates'>
type StoredInput = Pick<CallRecord, 'input' | 'dates' | 'digest' | 'changed' | 'changedBy'> & StoredPatch

/** The part of a record that holds the arguments. It throws if they cannot be stored. */
export async function storedInput(call: Call, judgement: Omit<Judgement, 'callState'>): Promise<StoredInput> {
  const judged = judgement.input === call.input ? call.originalInput : judgement.input
  const { json: input, dates } = copyDatedJson(judged, 'Tool arguments')
  const proposal = call.originalProposal
  const changed = differences(proposal, input)
    // A Date that was proposed as one has not changed by being stored.
    .filter((path) => !dates || !same(valueAt(proposal, path), valueAt(judged, path)))
    .map(pathText)
  const [ids, own] = await Promise.all([call.identify(), changed.length > 0 ? digest(input) : undefined])
  const patch = schemaPatchFor(call, judgement.evaluation?.schemaInput)
  const changedBy = changed.length > 0 ? authorsOf(changed, judgement.evaluation) : undefined
  return { input, dates, changed, changedBy, digest: own ?? ids.proposal, ...patch }
}

/** The path itself, and each one around it. */
const outwardsFrom = (path: string): string[] => [
  path,
  ...[...path.matchAll(/[.[]/g)].map(({ index }) => path.slice(0, index)),
]

/** Only paths that differ in the end are named, since one that a later Transform removed may hold a secret as its key. */
function authorsOf(changed: readonly string[], evaluation: Evaluation | undefined): CallRecord['changedBy'] {
  const byHandlers = (evaluation?.passes ?? []).map(({ link, changed: own = [] }) => {
    const [exact, around] = [new Set(own), new Set(own.flatMap(outwardsFrom))]
    const overlaps = (path: string): boolean => around.has(path) || outwardsFrom(path).some((each) => exact.has(each))
    return { handler: link.name, paths: own.length > 0 ? changed.filter(overlaps) : [] }
  })
  const explained = new Set(byHandlers.flatMap(({ paths }) => paths))
  const bySchema = { paths: changed.filter((path) => !explained.has(path)) }
  return [...byHandlers, bySchema].filter(({ paths }) => paths.length > 0)
}

/** Only the changes are stored, since the proposal may hold what the schema or a Transform takes out. */
export function schemaPatchFor(call: Call, schemaInput: ToolInput | undefined): StoredPatch {
  const patch = schemaInput && copyDatedJson(patchBetween(call.originalProposal, schemaInput), 'Tool arguments')
  return { schemaPatch: patch?.json, schemaPatchDates: patch?.dates }
}

/** In place of arguments that cannot be stored, or that nobody will need. A call must never wait with these. */
export const NO_INPUT: StoredInput = { input: {}, changed: [], digest: '' }

export const holdsInput = (record: CallRecord): boolean => record.digest !== NO_INPUT.digest

export async function newRecord(call: Call, stored: StoredInput, evaluation?: Evaluation): Promise<CallRecord> {
  const { agent, turn, name, toolUseId, now } = call
  const order = nextOrder(now)
  const [ids, parent] = await Promise.all([call.identify(), agent.parentCall?.id()])
  turn.firstRecorded ??= ids.id
  const record: CallRecord = {
    ...stored,
    ...ids,
    sessionId: agent.sessionId,
    invocationId: agent.invocationId,
    principal: agent.principal,
    agentPath: agent.path,
    turn: turn.id,
    firstOfTurn: turn.id === undefined ? turn.firstRecorded : undefined,
    parent,
    insideBackground: parent === undefined ? undefined : agent.invocation.backgroundId,
    heldByHost: agent.invocation.holdsCalls || undefined,
    name,
    toolUseId,
    status: 'pending',
    rounds: [],
    queued: [],
    judgedBy: agent.settings.chains.beforeToolCall.map((link) => link.name),
    replay: [],
    state: {},
    order,
    createdAt: now,
    updatedAt: now,
  }
  return evaluation ? withEvaluation(record, evaluation) : record
}

/**
 * For a call that runs without a question. Nobody is shown its arguments, so it may run even if they cannot be stored,
 * unless another process is to settle it.
 */
export async function newUnaskedRecord(call: Call, judgement: Omit<Judgement, 'callState'>): Promise<CallRecord> {
  const storing = storedInput(call, judgement)
  return newRecord(call, await (call.hostRuns ? storing : storing.catch(() => NO_INPUT)), judgement.evaluation)
}

/** What a later resume must know of this evaluation. */
export function withEvaluation(record: CallRecord, evaluation: Evaluation): CallRecord {
  const add = (earlier: readonly string[] = [], test: (pass: Pass) => unknown): string[] => [
    ...new Set([...earlier, ...evaluation.passes.filter(test).map((pass) => pass.link.name)]),
  ]
  const reapply = add(record.reapply, (pass) => pass.reapply)
  // Such a handler judges again on every resume, so this evaluation has its last word.
  const trustedBy = add([], (pass) => pass.trusted && !asks(pass))
  return {
    ...record,
    trustedBy: trustedBy.length > 0 ? trustedBy : undefined,
    state: applyWrites(record.state, statesOf(evaluation), 'call'),
    judgedBy: add(record.judgedBy, () => true),
    replay: add(record.replay, (pass) => pass.trusted || pass.state?.lastingAccesses),
    reapply: reapply.length > 0 ? reapply : undefined,
    once: record.once || evaluation.passes.some((pass) => pass.once) || undefined,
  }
}

/** For a call that is to wait although its state has been committed, so that a resume does not count it again. */
export function asCounted(record: CallRecord, evaluation: Evaluation | undefined): CallRecord {
  return { ...record, counted: countedAfter(record.counted, evaluation ? statesOf(evaluation) : []) }
}

export async function save(
  call: Call,
  record: CallRecord,
  replaced: Held<CallRecord> | undefined,
): Promise<{ readonly is: 'written'; readonly held: Held<CallRecord> } | LostRace> {
  const { invocation } = call.agent
  const pauses = !record.background && (record.rounds.length > 0 || record.idempotencyKey)
  await invocation.reach(pauses ? 'paused' : 'calls')
  call.mayBeRecorded = true
  // An agent that ends a call itself needs no worker to resume it.
  const isTold = record.events && !record.background && endedUnrun(record)
  const noted = { ...record, hostRuns: call.hostRuns, ...(isTold && { told: true }) }
  const write = await invocation.ledger.save(noted, replaced)
  return write.is === 'written' && !write.overwritten ? write : LOST_RACE
}

/** For a write that takes a call out of `running`. Until one succeeds, everyone else sees the call in doubt. */
export function savePersistently(call: Call, record: CallRecord, replaced: Held<CallRecord> | undefined) {
  return retryOnFailure(PERSISTENT_ATTEMPTS, () => save(call, record, replaced))
}

/** Ends a recorded call without running it. */
export async function endUnrun(call: Call, { record, held }: Entry, refusal: Settled): Promise<Settled | LostRace> {
  const message = 'message' in refusal.outcome ? refusal.outcome.message : ''
  const ended = step.end(record, refusal.cause ?? 'deny', message, call.now)
  const write = await (held?.value.status === 'running' ? savePersistently : save)(call, ended, held)
  if (write.is === 'lost-race') return write
  return { ...refusal, outcome: { kind: 'blocked', message: ended.message ?? message }, record: write.held.value }
}
