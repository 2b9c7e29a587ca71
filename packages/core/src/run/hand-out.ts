// The fourth step, for a host that runs the tool itself: it is handed the claim. settle.ts takes the call on from there.
import type { Claim } from '../api/run.ts'
import { ignore } from '../async.ts'
import { same } from '../differences.ts'
import { copyArguments } from '../json.ts'
import type { Round } from '../ledger/call-record.ts'
import { toApproval } from '../ledger/to-approval.ts'
import type { Call } from './call.ts'
import { questionsAtHost } from './host-prompt.ts'
import type { Claimed, Entry } from './phases.ts'

/** The answer to an interrupt is for its handler to read, and approves nothing. */
const isYesFromPerson = ({ answer, preset, questions }: Round): boolean =>
  answer !== undefined && !preset && questions.some(({ kind }) => kind === 'confirm' || kind === 'custom')

export function handOut(call: Call, claimed: Claimed): Claim {
  const { record } = claimed.entry as Entry
  const { id, prompt } = toApproval(record)
  call.turn.passed = true
  call.turn.paused?.delete(record.id)
  call.agent.parentCall?.childSettled(record.id)
  return {
    kind: 'claimed',
    id,
    input: copyArguments(record.input),
    idempotencyKey: record.idempotencyKey ?? call.makeIdempotencyKey(),
    isApproved: record.rounds.some((round) => round.covers === record.digest && isYesFromPerson(round)),
    ...(questionsAtHost(record).length > 0 && { prompt }),
  }
}

/** The host's next call may come to another process, which must know how many Guides there have been in a row. */
export async function keepingGuides<T>({ agent, options }: Call, work: () => Promise<T>): Promise<T> {
  const { invocation } = agent
  const before = invocation.progress.guides
  const outcome = await work()
  if (same(before, invocation.progress.guides)) return outcome
  const saving = invocation.inOrder(() => invocation.saveProgress('state'))
  await agent.unlessStalled(saving, options.signal).catch(ignore)
  return outcome
}
