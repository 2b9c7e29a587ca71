// The third step: for a recorded call, the one write that authorises a run. Then the handlers' state commits.
import type { Question } from '../api/approval.ts'
import { ignore } from '../async.ts'
import { same } from '../differences.ts'
import { blocks, type Evaluation, inputOf, statesOf, verdictOf } from '../evaluation/evaluate.ts'
import { applyWrites, NO_VALUES } from '../evaluation/state.ts'
import type { LostRace } from '../ledger/retry.ts'
import * as step from '../ledger/transitions.ts'
import { grantTrust } from '../ledger/trust.ts'
import { applyVerdict, wantsRecord } from './apply-verdict.ts'
import type { Call } from './call.ts'
import { commitAll } from './commit-shared.ts'
import { questionsAtHost, withoutHostPrompt } from './host-prompt.ts'
import { type Asking, blocked, type Claimed, type Cleared, type Entry, type Settled } from './phases.ts'
import { openQuestions } from './questions.ts'
import { asCounted, endUnrun, holdsInput, newUnaskedRecord, save, savePersistently, storedInput } from './record.ts'
import { ABORTED, endAborted } from './refusal.ts'

type Recorded = Claimed & { readonly entry: Required<Entry> }

export async function claim(call: Call, cleared: Cleared): Promise<Claimed | Asking | Settled | LostRace> {
  const { invocation, settings } = call.agent
  const { input, callState, evaluation } = cleared
  let { entry } = cleared
  if (call.isAborted) return endAborted(call, entry)
  if (!entry && call.mustBeRecorded) entry = { record: await newUnaskedRecord(call, cleared) }
  if (!entry && evaluation && !cleared.committed) return claimUnrecorded(call, evaluation)
  if (!entry) return { is: 'claimed', input, callState, evaluation }

  const { record } = entry
  // The answer may have lapsed while the handlers ran, or since a review.
  const lapsed = step.expireIfDue(record, call.now, settings.answerTtlMs)
  if (lapsed !== record) return endUnrun(call, entry, blocked('expired', lapsed.message ?? ''))
  const write = await save(call, step.start(record, settings.processName, call.now), entry.held)
  if (write.is === 'lost-race') return write

  // State commits only now, so that resumers who lose count nothing.
  const won: Recorded = { is: 'claimed', input, callState, evaluation, entry: { record, held: write.held } }
  const next =
    evaluation && !cleared.committed
      ? await commitClaimed(call, won, evaluation).catch(async (error: unknown) => {
          await release(call, won.entry).catch(ignore)
          await invocation.shared.undoFailed()
          throw error
        })
      : won
  if (next.is === 'cleared') return claim(call, next)
  if (next.is !== 'claimed') return next
  if (!record.idempotencyKey && !call.isAborted) {
    // Trust that could not be stored only means asking again.
    await grantTrust(invocation.ledger.records, record, call.now).catch(ignore)
  }
  return unlessAborted(call, next)
}

/** A call without a record has nothing to win, but its shared state is still to be committed. */
async function claimUnrecorded(call: Call, judged: Evaluation): ReturnType<typeof claim> {
  const isClear = (latest: Evaluation): boolean => !blocks(latest) && !wantsRecord(latest)
  const { evaluation, uncount } = await commitAll(call.agent.invocation, judged, isClear)
  if (!isClear(evaluation)) {
    const next = await applyVerdict(call, { is: 'judged', evaluation })
    return next.is === 'cleared' ? claim(call, next) : next
  }
  const callState = applyWrites(NO_VALUES, statesOf(evaluation), 'call')
  return unlessAborted(call, { is: 'claimed', input: inputOf(evaluation), callState, evaluation, uncount })
}

async function unlessAborted(call: Call, claimed: Claimed): Promise<Claimed | Settled | LostRace> {
  if (!call.isAborted) return claimed
  await claimed.uncount?.()
  return endAborted(call, claimed.entry)
}

/** If someone else has changed the state, the handlers judge again, and their new verdict is the one that applies. */
async function commitClaimed(call: Call, won: Recorded, evaluation: Evaluation) {
  const { held } = won.entry
  const atHost = questionsAtHost(won.entry.record)
  const isAtHost = (question: Question): boolean => atHost.some((asked) => same(asked, question))
  // Only a call that is new can come out with other arguments, since no Transform changes a stored one.
  const keepsInput = (latest: Evaluation): boolean => same(inputOf(latest), won.input)
  const isClear = (latest: Evaluation): boolean =>
    keepsInput(latest)
      ? !blocks(latest) && openQuestions(latest, won.entry.record).every(isAtHost)
      : verdictOf(latest).kind === 'proceed' && atHost.length === 0
  const { evaluation: latest, uncount, receipt } = await commitAll(call.agent.invocation, evaluation, isClear)
  const callState = applyWrites(won.entry.record.state, statesOf(latest), 'call')
  // The process that settles a host's claim has only the record.
  const isBehind = call.hostRuns && (receipt !== undefined || !same(callState, won.entry.record.state))
  if (isClear(latest) && keepsInput(latest) && !isBehind) return { ...won, evaluation: latest, callState, uncount }

  const input = inputOf(latest)
  // A chain that a Deny cut short may not have reached the handler that redacts the arguments.
  const stored = keepsInput(latest) || blocks(latest) ? {} : await storedInput(call, { input, evaluation: latest })
  const record = { ...won.entry.record, ...stored }
  if (!isClear(latest)) {
    return applyVerdict(call, { is: 'judged', evaluation: latest, entry: { record: withoutHostPrompt(record), held } })
  }
  const upToDate = isBehind ? { ...record, state: callState, receipt } : record
  const started = step.start(upToDate, call.agent.settings.processName, call.now)
  const write = await save(call, started, held).catch(async (error: unknown) => {
    await uncount?.()
    throw error
  })
  if (write.is === 'lost-race') {
    await uncount?.()
    return write
  }
  return { ...won, input, evaluation: latest, callState, uncount, entry: { record, held: write.held } }
}

/** Gives up a claim whose tool has not started, so that the call can be presented again. */
async function release(call: Call, { record: claimed, held }: Required<Entry>): Promise<void> {
  const record = withoutHostPrompt(claimed)
  const message = 'DENIED: the call could not start at once, and its arguments cannot be stored until it can.'
  await savePersistently(call, holdsInput(record) ? record : step.end(record, 'invalid', message, call.now), held)
}

/** An abort, or another call's handler failing, came between the claim and the start. */
export async function abandon(call: Call, { entry, evaluation, uncount }: Claimed): Promise<Settled | LostRace> {
  await uncount?.()
  const { failure } = call.agent.invocation
  if (!failure) return entry ? endAborted(call, entry) : blocked('cancelled', ABORTED)
  if (entry) await release(call, { ...entry, record: asCounted(entry.record, evaluation) }).catch(ignore)
  throw failure
}
