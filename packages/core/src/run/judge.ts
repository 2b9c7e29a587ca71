// The first step: the ledger comes first, and only a call that it does not know is judged afresh.
import { ReinsError } from '../api/errors.ts'
import type { ToolUse } from '../api/values.ts'
import { ignore } from '../async.ts'
import { blocks, type Evaluation, evaluateCall, inputOf } from '../evaluation/evaluate.ts'
import type { Called } from '../evaluation/pass.ts'
import { Scene } from '../evaluation/scene.ts'
import { schemaCheckOf } from '../evaluation/schema.ts'
import { toolUseFor } from '../evaluation/transform.ts'
import { type CallRecord, hasRound, parseApprovalId, type Tombstone } from '../ledger/call-record.ts'
import type { Held } from '../ledger/records.ts'
import { findRejection } from '../ledger/rejections.ts'
import { LOST_RACE, type LostRace } from '../ledger/retry.ts'
import { joinIfRepeated } from './background.ts'
import type { Call } from './call.ts'
import { type Asking, blocked, type Judged, type Settled } from './phases.ts'
import { storedInput } from './record.ts'
import { isRecordedMeanwhile, refusalBeforeJudging } from './refusal.ts'
import { MISMATCH, resumeFromRecord } from './resume.ts'

/** A new call whose first handlers have proceeded, and whose next has been called. */
export interface Begun {
  readonly is: 'begun'
  readonly scene: Scene
  readonly toolUse: ToolUse
  readonly called?: Called
}

export function begin(call: Call): Begun {
  const scene = new Scene(call.agent, 'beforeToolCall', call.options)
  return { is: 'begun', scene, toolUse: toolUseFor(scene, call, call.input) }
}

export function mustConsultLedger({ agent, options }: Call): boolean {
  const { state } = agent.invocation
  return state.hasCalls || state.hasBackground || options.resume !== undefined
}

export async function judge(call: Call, begun: Begun | undefined): Promise<Judged | Asking | Settled | LostRace> {
  const { options } = call
  const consultsLedger = !begun && mustConsultLedger(call)
  if (consultsLedger) {
    const held = await findRecord(call)
    if (options.resume !== undefined && !isResumeOf(options.resume, held?.value)) return MISMATCH
    if (held) return resumeFromRecord(call, held)
    const rejected = await rejectedBefore(call, call.ids?.proposal)
    if (rejected) return rejected
  }
  const refusal = begun ? undefined : refusalOfNewCall(call)
  if (refusal) return !consultsLedger && (await isRecordedMeanwhile(call)) ? LOST_RACE : refusal
  // This comes before the handlers, which might let through unasked what a person has edited a waiting call into.
  const joined = await joinIfRepeated(call, call.ids?.proposal)
  if (joined) return joined

  const { scene, toolUse, called } = begun ?? begin(call)
  const fresh = {
    toolUse,
    proposal: call.proposal,
    isParsed: options.parsed !== undefined,
    schema: schemaCheckOf(options),
  }
  const evaluation = await evaluateCall(scene, fresh, called)
  return (await arrivesAtEarlier(call, evaluation)) ?? { is: 'judged', evaluation }
}

function refusalOfNewCall(call: Call): Settled | undefined {
  const { unlessRecorded, abandoned } = call.options
  const unrecorded = unlessRecorded === undefined ? undefined : blocked('invalid', unlessRecorded)
  // An abandoned call that has no record may have run all the same, so the host's own words come first.
  if (abandoned !== undefined && unrecorded) return unrecorded
  return refusalBeforeJudging(call) ?? unrecorded
}

async function findRecord(call: Call): Promise<Held<CallRecord | Tombstone> | undefined> {
  const { ledger } = call.agent.invocation
  call.mayBeRecorded = true
  const ids = await call.identify().catch((error: unknown) => {
    // Arguments that have no identity have no record.
    if (!(error instanceof ReinsError)) throw error
  })
  const held = ids ? await ledger.load(ids.id) : undefined
  call.mayBeRecorded = held !== undefined
  return held
}

/** Whether the approval id is the call's own, or one that rose through it from a sub-agent. */
function isResumeOf(approvalId: string, record: CallRecord | Tombstone | undefined): boolean {
  if (!record || record.pruned) return record !== undefined
  const named = parseApprovalId(approvalId)
  const isOwn = named?.callId === record.id && hasRound(record, named.round)
  // An approver's edit gives the sub-agent's call a new id while this call is still paused.
  return isOwn || !!record.risen?.some((id) => parseApprovalId(id)?.callId === named?.callId)
}

async function rejectedBefore(call: Call, digest: string | undefined): Promise<Settled | undefined> {
  const { invocation } = call.agent
  const { state } = invocation
  if (digest === undefined || !(state.hasReached('paused') || state.hasBackground)) return undefined
  const message = await findRejection(invocation.ledger.records, invocation, call.name, digest)
  return message === undefined ? undefined : blocked('rejected', message)
}

/** A Transform or a schema may bring another proposal to the same arguments as one that was rejected, or that waits. */
async function arrivesAtEarlier(call: Call, evaluation: Evaluation): Promise<Settled | undefined> {
  if (!call.ids || blocks(evaluation)) return undefined
  const stored = await storedInput(call, { input: inputOf(evaluation) }).catch(ignore)
  if (!stored?.changed.length) return undefined
  return (await rejectedBefore(call, stored.digest)) ?? joinIfRepeated(call, stored.digest)
}
