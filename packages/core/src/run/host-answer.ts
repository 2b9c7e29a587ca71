// An answer that arrives through the host's own resume call, and so from the conversation.
import { ReinsError } from '../api/errors.ts'
import type { Run } from '../api/run.ts'
import type { Principal } from '../api/values.ts'
import { same } from '../json.ts'
import { recordAnswer } from '../ledger/answers.ts'
import { type CallRecord, endedUnrun, type Round } from '../ledger/call-record.ts'
import { cancel, meaning } from '../ledger/transitions.ts'
import type { Invocation } from './invocation.ts'

const nameOf = (principal: Principal | undefined): string =>
  (typeof principal === 'string' ? principal : typeof principal?.id === 'string' && principal.id) || 'user'

export async function recordHostAnswer(
  { ledger, settings, sessionId, invocationId, principal }: Invocation,
  id: string,
  answer: Parameters<Run['answer']>[1],
): Promise<boolean> {
  const record = (await ledger.find(id))?.value
  if (!record?.rounds.length || endedUnrun(record)) return false
  if (record.sessionId !== sessionId || record.invocationId !== invocationId || !same(record.principal, principal))
    return false
  const user = nameOf(principal)
  const { by = user } = answer
  try {
    await recordAnswer(ledger, id, { ...answer, by })
    return true
  } catch (error) {
    const found = error instanceof ReinsError && (await ledger.find(id))
    if (found && endedUnrun(found.value)) return false
    if (!found || (error as ReinsError).code !== 'already_decided') throw error
    const round = found.value.rounds[found.round] as Round
    const says = meaning(round, answer.response)
    // A bare yes from the host only says to go on with the answer that is recorded, be it trust, an edit or a code.
    if (answer.input === undefined && (answer.response === true || says === 'yes')) return true
    if (says !== 'no' || by !== user || round.answer?.by === user) throw error

    const reason = `the user withdrew it.${answer.reason ? ` ${answer.reason}` : ''}`
    const withdraw = (current: CallRecord): CallRecord =>
      current.idempotencyKey && round.questions[0]?.kind !== 'tool' ? current : cancel(current, reason, settings.now())
    if (!endedUnrun(await ledger.change(id, withdraw))) throw error
    return true
  }
}
