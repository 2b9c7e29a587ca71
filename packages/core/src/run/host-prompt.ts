// A question for the host's own prompt. Nothing tells us of the yes before the tool starts, so the call is claimed with
// the question still open. It is never `pending`, so nobody else can answer, and the tool's end gives the answer.
import type { Question } from '../api/approval.ts'
import type { CallRecord } from '../ledger/call-record.ts'
import { hasRule, requesterOf } from '../ledger/rules.ts'
import { changeRound, type NextRound } from '../ledger/transitions.ts'
import type { Call } from './call.ts'

/** Such a prompt names nobody and gives only yes or no. A call that others have been asked about stays with them. */
export function suitsHostPrompt(call: Call, record: CallRecord, next: NextRound): boolean {
  if (!call.hostRuns || call.options.canPrompt !== true || record.rounds.length > 0) return false
  const { questions, queued, inline, preset } = next
  const isPlain = questions.every(({ kind }) => kind === 'confirm') && !hasRule(questions)
  return isPlain && queued.length === 0 && !inline && !preset
}

export function askAtHost(record: CallRecord, { questions }: NextRound, now: number): CallRecord {
  return { ...record, rounds: [{ questions, shown: record.digest, covers: record.digest, askedAt: now }], queued: [] }
}

/** For a record that is being claimed, or has been. */
export function questionsAtHost({ rounds }: CallRecord): readonly Question[] {
  const round = rounds.at(-1)
  return round && !round.answer ? round.questions : []
}

/** For a claim that was not handed out after all. Its questions are still to be put. */
export function withoutHostPrompt(record: CallRecord): CallRecord {
  const queued = questionsAtHost(record)
  return queued.length === 0 ? record : { ...record, rounds: [], queued }
}

/** The tool has run, so the host's user has said yes. */
export function withHostAnswer(record: CallRecord, now: number): CallRecord {
  if (questionsAtHost(record).length === 0) return record
  const by = requesterOf(record.principal) ?? 'user'
  return changeRound(record, {
    answer: { response: true, by, reason: "At the host's own prompt.", at: now },
    accepted: true,
  })
}
