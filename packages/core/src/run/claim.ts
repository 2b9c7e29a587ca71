// The third step: for a recorded call, the one write that authorises a run.
import { ignore } from '../async.ts'
import { blocks, type Evaluation, inputOf, statesOf, verdictOf } from '../evaluation/evaluate.ts'
import { applyWrites } from '../evaluation/state.ts'
import { same } from '../json.ts'
import { LOST_RACE, type LostRace } from '../ledger/retry.ts'
import * as step from '../ledger/transitions.ts'
import { grantTrust } from '../ledger/trust.ts'
import type { Call } from './call.ts'
import { commitState } from './commit.ts'
import { blocked, type Claimed, type Cleared, type Entry, type Settled } from './phases.ts'
import { openQuestions } from './questions.ts'
import { asCounted, endUnrun, holdsInput, NO_INPUT, newRecord, save, savePersistently, storedInput } from './record.ts'
import { ABORTED } from './refusal.ts'

type Recorded = Claimed & { readonly entry: Required<Entry> }

export async function claim(call: Call, cleared: Cleared): Promise<Claimed | Settled | LostRace> {
  const { invocation, settings } = call.agent
  const { input, callState, evaluation } = cleared
  let { entry } = cleared
  if (call.isAborted) return cancel(call, entry)
  if (!entry && call.turn.recording) {
    entry = { record: await newRecord(call, await storedInput(call, cleared).catch(() => NO_INPUT), evaluation) }
  }
  if (!entry) return { is: 'claimed', input, callState, evaluation }

  const { record } = entry
  // The answer may have lapsed while the handlers ran, or since a review. Reading the record again ends it.
  if (entry.held && step.expireIfDue(record, call.now, settings.answerTtlMs) !== record) return LOST_RACE
  const write = await save(call, step.start(record, settings.processName, call.now), entry.held)
  if (write.is === 'lost-race') return write

  // State commits only now, so that resumers who lose count nothing.
  const won: Recorded = { is: 'claimed', input, callState, evaluation, entry: { record, held: write.held } }
  const claimed = evaluation && !cleared.committed ? await commitOrRelease(call, won, evaluation) : won
  if (claimed.is === 'lost-race') return claimed
  if (call.isAborted) return cancel(call, claimed.entry)
  // Trust that could not be stored only means asking again.
  if (!record.idempotencyKey) await grantTrust(invocation.ledger.records, record, call.now).catch(ignore)
  return call.isAborted ? cancel(call, claimed.entry) : claimed
}

/** If someone else has changed the state so that the call is no longer clear, it goes back to be judged again. */
async function commitOrRelease(call: Call, won: Recorded, evaluation: Evaluation): Promise<Recorded | LostRace> {
  const { held } = won.entry
  let { record } = won.entry
  // Only a call that is new can come out with other arguments, since a replay applies no Transform.
  const keepsInput = (latest: Evaluation): boolean => same(inputOf(latest), won.input)
  const isClear = (latest: Evaluation): boolean =>
    keepsInput(latest)
      ? !blocks(latest) && openQuestions(latest, record).length === 0
      : verdictOf(latest).kind === 'proceed'
  try {
    const latest = await commitState(call.agent.invocation, evaluation, isClear)
    const clear = isClear(latest)
    const input = keepsInput(latest) ? won.input : inputOf(latest)
    const claimed = {
      ...won,
      input,
      evaluation: latest,
      callState: applyWrites(record.state, statesOf(latest), 'call'),
    }
    if (input !== won.input) record = { ...record, ...(await storedInput(call, claimed).catch(() => NO_INPUT)) }
    if (!clear) return (await release(call, { record, held })) ?? LOST_RACE
    if (input === won.input) return claimed
    const write = await save(call, step.start(record, call.agent.settings.processName, call.now), held)
    return write.is === 'written' ? { ...claimed, entry: { record, held: write.held } } : write
  } catch (error) {
    await release(call, { record, held }).catch(ignore)
    throw error
  }
}

/** Gives up a claim whose tool has not started, so that the call can be presented again. */
async function release(call: Call, { record, held }: Required<Entry>): Promise<undefined> {
  const message = 'DENIED: the call could not start at once, and its arguments cannot be stored until it can.'
  await savePersistently(call, holdsInput(record) ? record : step.end(record, 'invalid', message, call.now), held)
}

function cancel(call: Call, entry: Entry | undefined): Promise<Settled | LostRace> | Settled {
  const cancelled = blocked('cancelled', ABORTED)
  return entry?.held ? endUnrun(call, entry, cancelled) : cancelled
}

/** An abort, or another call's handler failing, came between the claim and the start. */
export async function abandon(call: Call, { entry, evaluation }: Claimed): Promise<Settled | LostRace> {
  const { failure } = call.agent.invocation
  if (!failure) return cancel(call, entry)
  if (entry) await release(call, { ...entry, record: asCounted(entry.record, evaluation) }).catch(ignore)
  throw failure
}
