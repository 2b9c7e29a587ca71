// An answer that arrives through the host's own resume call, and so from the conversation.
import { ReinsError } from '../api/errors.ts'
import type { Run } from '../api/run.ts'
import type { Principal } from '../api/values.ts'
import { recordAnswer } from '../ledger/answers.ts'
import { type CallRecord, endedUnrun, type Round } from '../ledger/call-record.ts'
import type { Ledger } from '../ledger/ledger.ts'
import { requesterOf } from '../ledger/rules.ts'
import { cancel, meaning, withdrawal } from '../ledger/transitions.ts'
import type { Invocation } from './invocation.ts'

type HostAnswer = Parameters<Run['answer']>[1]

const nameOf = (principal: Principal | undefined): string =>
  (typeof principal === 'string' ? principal : typeof principal?.id === 'string' && principal.id) || 'user'

export async function recordHostAnswer(invocation: Invocation, id: string, answer: HostAnswer): Promise<boolean> {
  const { ledger, settings, principal } = invocation
  const { value: record, round = 0 } = (await ledger.find(id)) ?? {}
  if (!record?.rounds.length || endedUnrun(record) || !invocation.owns(record)) return false
  if (record.rounds[round]?.votes) return answerAsRequester(ledger, id, record, round, answer)
  const user = nameOf(principal)
  const { by = user } = answer
  try {
    await recordAnswer(ledger, id, { ...answer, by, roles: undefined })
    return true
  } catch (error) {
    const found = error instanceof ReinsError && (await ledger.find(id))
    if (found && endedUnrun(found.value)) return false
    if (!found || (error as ReinsError).code !== 'already_decided') throw error
    const asked = found.value.rounds[round] as Round
    const says = meaning(asked, answer.response)
    // A bare yes from the host only says to go on with the answer that is recorded, be it trust, an edit or a code.
    if (answer.input === undefined && (answer.response === true || says === 'yes')) return true
    if (says !== 'no' || by !== user || asked.answer?.by === user) throw error

    const reason = withdrawal(answer.reason)
    const withdraw = (current: CallRecord): CallRecord =>
      current.idempotencyKey && asked.questions[0]?.kind !== 'tool' ? current : cancel(current, reason, settings.now())
    if (!endedUnrun(await ledger.change(id, withdraw))) throw error
    return true
  }
}

/** Under an approver rule only `gate.decide` names people, so whatever the answer claims, it is the requester's. */
async function answerAsRequester(ledger: Ledger, id: string, record: CallRecord, index: number, answer: HostAnswer) {
  const round = record.rounds[index] as Round
  const isBareYes = meaning(round, answer.response) !== 'no' && answer.input === undefined
  // It then only says to go on: with the others' answer, or to the question that has taken this one's place.
  if (isBareYes && round.answer) return true
  try {
    await recordAnswer(ledger, id, { ...answer, by: requesterOf(record.principal) ?? 'user', roles: undefined })
    return true
  } catch (error) {
    const now = error instanceof ReinsError ? (await ledger.find(id))?.value : undefined
    if (now && endedUnrun(now)) return false
    if (isBareYes && now?.rounds[index]?.answer) return true
    throw error
  }
}
