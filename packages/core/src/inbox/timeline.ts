// Tells a call's record as a story. The order is that of the ledger, since the clocks of its writers may disagree.
import type { RecordedAnswer } from '../api/approval.ts'
import type { CallOutcome, CallStep } from '../api/inbox.ts'
import { same } from '../json.ts'
import { openUntil } from '../ledger/audience.ts'
import { type CallRecord, hasEnded, type Round } from '../ledger/call-record.ts'
import { rulesOf } from '../ledger/rules.ts'
import { fieldChanges, meaning } from '../ledger/transitions.ts'
import { WITHHELD } from '../run/after-tool.ts'

type Answered = Extract<CallStep, { type: 'answered' }>

export function outcomeOf({ status, result }: CallRecord): CallOutcome {
  if (status !== 'done' || result?.status !== 'error') return status
  const isWithheld = result.note?.includes(WITHHELD) || same(result.content, [{ type: 'text', text: WITHHELD }])
  return isWithheld ? 'withheld' : 'failed'
}

function changeSteps({ changed, changedBy, edited, createdAt: at }: CallRecord): CallStep[] {
  if (changedBy) {
    return changedBy.map(({ handler, paths }) => {
      return handler === undefined
        ? { type: 'changed', at, paths, schema: true }
        : { type: 'changed', at, paths, handler }
    })
  }
  const byPeople = new Set(edited)
  const paths = changed.filter((path) => !byPeople.has(path))
  return paths.length > 0 ? [{ type: 'changed', at, paths }] : []
}

function verdictOf(round: Round, { response }: RecordedAnswer): Answered['verdict'] {
  if (response === false) return 'rejected'
  if (round.questions.some(({ kind }) => kind !== 'confirm')) return 'custom'
  const says = meaning(round, response)
  return says === 'trust' ? 'trusted' : says === 'yes' ? 'approved' : 'rejected'
}

/** The answers that were given in one round, without the votes that it began with. */
function answerSteps(record: CallRecord, index: number): Answered[] {
  const round = record.rounds[index] as Round
  const { answer, votes = [] } = round
  const isOne = (a: RecordedAnswer, b?: RecordedAnswer): boolean => a.by === b?.by && a.at === b.at
  const wasGivenEarlier = (vote: RecordedAnswer): boolean =>
    record.rounds.slice(0, index).some((earlier, i) => {
      const isCarriedOver = earlier.covers === round.shown && earlier.votes?.some((other) => isOne(vote, other))
      return isCarriedOver || (isOne(vote, earlier.answer) && (i === index - 1 || earlier.covers === round.shown))
    })
  const isDeciding = (vote: RecordedAnswer): boolean => same(vote, answer)
  const given = votes.filter((vote) => !wasGivenEarlier(vote) && !isDeciding(vote))
  const steps = given.map((vote): Answered => ({ ...vote, type: 'answered', verdict: 'approved' }))
  if (!answer || same(answer, record.withdrawn)) return steps
  const isUnapplied = round.covers === round.shown && round.shown === record.digest
  const changes = round.changes ?? (answer.input && isUnapplied ? fieldChanges(record.input, answer.input) : undefined)
  return [...steps, { ...answer, type: 'answered', verdict: verdictOf(round, answer), changes }]
}

function roundSteps(record: CallRecord, index: number, now: number): CallStep[] {
  const { questions, askedAt, editProblem } = record.rounds[index] as Round
  const at = askedAt ?? record.rounds[index - 1]?.answer?.at ?? record.createdAt
  const escalations = rulesOf(record, questions).flatMap(({ escalation }): CallStep[] => {
    const fell = escalation && escalation.at > at && escalation.at <= openUntil(record, index, now)
    return fell ? [{ type: 'escalated', at: escalation.at, to: escalation.approvers }] : []
  })
  const refusedAt = record.rounds[index + 1]?.askedAt ?? record.updatedAt
  return [
    { type: 'asked', at, questions },
    ...[...escalations, ...answerSteps(record, index)].sort((a, b) => a.at - b.at),
    ...(editProblem === undefined ? [] : [{ type: 'edit-refused', at: refusedAt, problem: editProblem } as const]),
  ]
}

function startSteps({ claim, status, updatedAt }: CallRecord): CallStep[] {
  if (claim) return [{ type: 'started', at: claim.at, process: claim.by }]
  return status === 'running' ? [{ type: 'started', at: updatedAt }] : []
}

function endSteps(record: CallRecord): CallStep[] {
  const { withdrawn, reconciled, late, status, message, updatedAt } = record
  const steps: CallStep[] = []
  if (withdrawn) steps.push({ ...withdrawn, type: 'answered', verdict: 'withdrawn' })
  if (reconciled) steps.push({ ...reconciled, type: 'reconciled', ran: late ? !!late.replaced : status === 'done' })
  if (hasEnded(record)) {
    steps.push({ type: 'ended', at: updatedAt, outcome: outcomeOf(record), message, late: late && true })
  }
  return steps
}

export function timelineOf(record: CallRecord, now: number): CallStep[] {
  const rounds = record.rounds.map((_, index) => roundSteps(record, index, now))
  // A tool that has paused with a question of its own was started before it asked.
  const isPausedInTool = record.status !== 'running' && record.status !== 'done' && !record.reconciled
  const asksFromInside = isPausedInTool
    ? record.rounds.findLastIndex(({ questions }) => questions[0]?.kind === 'tool')
    : -1
  rounds.splice(asksFromInside < 0 ? rounds.length : asksFromInside, 0, startSteps(record))
  return [{ type: 'proposed', at: record.createdAt }, ...changeSteps(record), ...rounds.flat(), ...endSteps(record)]
}
