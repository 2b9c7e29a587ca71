// A host presents a paused turn again on resume, so a pause puts the turn's other calls in the ledger too.
import { ReinsError } from '../api/errors.ts'
import { ignore } from '../async.ts'
import { same } from '../differences.ts'
import type { CallRecord } from '../ledger/call-record.ts'
import type { Held } from '../ledger/records.ts'
import * as step from '../ledger/transitions.ts'
import type { Call } from './call.ts'
import type { Claimed, Cleared, Settled } from './phases.ts'
import { asCounted, NO_INPUT, newRecord, newUnaskedRecord, save, storedInput } from './record.ts'
import { withOutcome } from './result.ts'
import type { Unrecorded } from './turn.ts'

/** A call that was not recorded, kept at hand in case another call of its turn pauses. */
export class Sibling implements Unrecorded {
  declare readonly call: Call
  /** Absent once the call needs no record of this kind. */
  declare phase: Cleared | Claimed | Settled | undefined
  /** If it was recorded while its tool ran: the `running` record, which its own run must then finish. */
  declare recording?: Promise<Held<CallRecord> | undefined>

  constructor(call: Call, phase: Cleared | Claimed | Settled) {
    this.call = call
    this.phase = phase
    call.turn.remember(this)
  }

  async record(): Promise<void> {
    const { call, phase } = this
    if (!phase) return
    if (phase.is === 'cleared') {
      this.phase = await reserve(call, phase)
      return
    }
    const writing = recordAsItStands(call, phase)
    this.recording = writing.catch(ignore)
    try {
      await writing
    } catch (error) {
      // A blocked call that is not recorded is judged again, which is safe.
      if (phase.is === 'settled' && phase.outcome.kind === 'blocked') return
      if (error instanceof ReinsError && error.code === 'store_failed') call.turn.remember(this)
      throw error
    }
  }
}

/** Resolves to the record, unless another run has recorded the call first. */
export async function recordAsItStands(
  call: Call,
  phase: Claimed | Settled,
  more?: Pick<CallRecord, 'joined'>,
): Promise<Held<CallRecord> | undefined> {
  const record =
    phase.is === 'settled'
      ? withOutcome(call, await newRecord(call, NO_INPUT), phase)
      : step.start(await newUnaskedRecord(call, phase), call.agent.settings.processName, call.now)
  const write = await save(call, { ...record, ...more }, undefined)
  return write.is === 'written' ? write.held : undefined
}

/** Records a call that has passed `review`, so that a resume neither edits nor counts it again. */
export async function reserve(call: Call, cleared: Cleared): Promise<Cleared> {
  if (cleared.entry?.held) return cleared
  try {
    const judged = await newRecord(call, await storedInput(call, cleared), cleared.evaluation)
    const record = cleared.committed ? asCounted(judged, cleared.evaluation) : judged
    const write = await save(call, record, undefined)
    return write.is === 'written' ? { ...cleared, entry: { record, held: write.held } } : cleared
  } catch {
    // A review that is not recorded is judged again, which is safe.
    return cleared
  }
}

/** A retry has the identity of the attempt that failed, and the ledger has room for only one of them. */
function wasTriedAgain({ call, phase }: Sibling, at: number, siblings: readonly Sibling[]): boolean {
  if (phase?.is !== 'settled' || (phase.outcome.kind === 'done' && !phase.outcome.isError)) return false
  return siblings
    .slice(at + 1)
    .some(
      (later) =>
        later.phase !== undefined &&
        later.call.toolUseId === call.toolUseId &&
        later.call.name === call.name &&
        same(later.call.originalProposal, call.originalProposal),
    )
}

export async function recordSiblings(call: Call): Promise<void> {
  // A sub-agent's pause pauses the turns around it too, and its question must never outlive a parent that has no record.
  await call.agent.parentCall?.record()
  const unrecorded = call.turn.takeUnrecorded().filter((each) => each instanceof Sibling)
  const siblings = unrecorded.filter((sibling, at, all) => !wasTriedAgain(sibling, at, all))
  if (siblings.length === 0) return
  try {
    await call.agent.invocation.reach('paused')
  } catch (error) {
    for (const sibling of siblings) call.turn.remember(sibling)
    throw error
  }
  const results = await Promise.allSettled(siblings.map((sibling) => sibling.record()))
  const failed = results.find((result) => result.status === 'rejected')
  if (failed) throw failed.reason
}

/** A call pauses: what its turn has done so far is recorded, and so is whatever it does from now on. */
export async function holdTurn(call: Call, paused: CallRecord): Promise<void> {
  const { turn, agent } = call
  turn.hasPaused = true
  turn.paused ??= new Set()
  turn.paused.add(paused.id)
  await recordSiblings(call)
  // The approval stands even if the counters cannot be brought up to date.
  await agent.invocation.saveProgress('paused').catch(ignore)
}
