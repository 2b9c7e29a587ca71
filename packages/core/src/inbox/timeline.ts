// Tells a call's record as a story. The order is that of the ledger, since the clocks of its writers may disagree.
import type { RecordedAnswer } from '../api/approval.ts'
import type { CallOutcome, CallStep } from '../api/inbox.ts'
import { same } from '../differences.ts'
import { canonical } from '../json.ts'
import { escalationsBy } from '../ledger/audience.ts'
import { type CallRecord, hasEnded, type Round } from '../ledger/call-record.ts'
import { standingRound, votesIn } from '../ledger/rules.ts'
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

/** The yes of the person whose edit, under a rule, opened this round. */
function editorsVote({ rounds }: CallRecord, index: number): RecordedAnswer | undefined {
  const { votes, answer } = rounds[index - 1] ?? {}
  return votes && answer?.input ? { ...answer, input: undefined } : undefined
}

/** The votes that a round began with: the editor's, or those that were cast before its rule became stricter. */
function inheritedVotes(record: CallRecord, index: number): readonly RecordedAnswer[] {
  const { votes, questions, shown } = record.rounds[index] as Round
  if (!votes || !questions[0]) return []
  const editors = editorsVote(record, index)
  if (editors) return [editors]
  return votesIn(standingRound({ ...record, rounds: record.rounds.slice(0, index), digest: shown }, questions[0]))
}

/** For an edit that release 1 recorded, without its changes. If release 1 applied it too, they are lost. */
function recoveredChanges(record: CallRecord, round: Round, answer: RecordedAnswer): Answered['changes'] {
  if (!answer.input) return undefined
  if (round.covers === round.shown && round.shown === record.digest) return fieldChanges(record.input, answer.input)
  const own = record.edits?.filter(({ by, at }) => by === answer.by && at === answer.at)
  return own?.length ? own.map(({ path, from, to }) => ({ path, from, to })) : undefined
}

/** The answers that were given in one round, without the votes that it began with. */
function answerSteps(record: CallRecord, index: number): Answered[] {
  const round = record.rounds[index] as Round
  const { answer, votes = [] } = round
  const inherited = inheritedVotes(record, index)
  const isNew = (vote: RecordedAnswer): boolean => !inherited.some((other) => same(vote, other))
  const given = votes.filter((vote) => isNew(vote) && !same(vote, answer))
  const steps = given.map((vote): Answered => ({ ...vote, type: 'answered', verdict: 'approved' }))
  if (!answer || !isNew(answer) || same(answer, record.withdrawn)) return steps
  const changes = round.changes ?? recoveredChanges(record, round, answer)
  return [...steps, { ...answer, type: 'answered', verdict: verdictOf(round, answer), changes }]
}

/** Each escalation is told once, in the first round that it bore on, before the first answer that came after it. */
function withEscalations(record: CallRecord, index: number, now: number, answers: readonly CallStep[]): CallStep[] {
  const told = record.rounds.slice(0, index).flatMap((_, earlier) => escalationsBy(record, earlier, now))
  const steps = [...answers]
  for (const escalation of escalationsBy(record, index, now)) {
    if (told.some((other) => same(escalation, other))) continue
    told.push(escalation)
    const { at, approvers: to } = escalation
    const later = steps.findIndex((step) => step.at >= at)
    steps.splice(later < 0 ? steps.length : later, 0, { type: 'escalated', at, to })
  }
  return steps
}

/** The defaults and corrections that the schema put into a round's edit, which the record lists among the person's. */
function schemaSteps({ rounds, edits = [] }: CallRecord, index: number): CallStep[] {
  const { answer, changes } = rounds[index] as Round
  const isOwn = (other?: { by: string; at: number }): boolean => other?.by === answer?.by && other?.at === answer?.at
  if (!answer || !changes || rounds.slice(index + 1).some((later) => later.changes && isOwn(later.answer))) return []
  const typed = new Set(rounds.flatMap((round) => round.changes ?? []).map(({ path, to }) => canonical([path, to])))
  const paths = edits
    .filter((edit) => isOwn(edit) && !typed.has(canonical([edit.path, edit.to])))
    .map(({ path }) => path)
  return paths.length > 0 ? [{ type: 'changed', at: answer.at, paths, schema: true }] : []
}

function roundSteps(record: CallRecord, index: number, now: number): CallStep[] {
  const { questions, askedAt, answer, editProblem } = record.rounds[index] as Round
  const at = askedAt ?? record.rounds[index - 1]?.answer?.at ?? record.createdAt
  // An edit that met the rule by itself left nobody to ask.
  const wasPut = !answer || !same(answer, editorsVote(record, index))
  const refusedAt = record.rounds[index + 1]?.askedAt ?? record.updatedAt
  return [
    ...(wasPut ? [{ type: 'asked', at, questions } as const] : []),
    ...withEscalations(record, index, now, answerSteps(record, index)),
    ...schemaSteps(record, index),
    ...(editProblem === undefined ? [] : [{ type: 'edit-refused', at: refusedAt, problem: editProblem } as const]),
  ]
}

function startSteps({ claim, status, rounds, idempotencyKey, createdAt, updatedAt }: CallRecord): CallStep[] {
  // Its question is at the host's prompt, so nobody knows whether it has started.
  if (status === 'running' && rounds.length > 0 && !rounds.at(-1)?.answer) return []
  if (claim) return [{ type: 'started', at: claim.at, process: claim.by }]
  if (status === 'running') return [{ type: 'started', at: updatedAt }]
  // A call that nobody was asked about starts unclaimed, and is first recorded when its tool pauses.
  return idempotencyKey ? [{ type: 'started', at: createdAt }] : []
}

/** How many rounds came before the last start. A tool that has paused may have been followed by questions. */
function roundsBeforeStart({ status, reconciled, rounds, roundsAtPause }: CallRecord): number {
  if (status === 'running' || status === 'done' || reconciled) return rounds.length
  const fromInside = rounds.findLastIndex(({ questions }) => questions[0]?.kind === 'tool')
  return roundsAtPause ?? (fromInside < 0 ? rounds.length : fromInside)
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
  rounds.splice(roundsBeforeStart(record), 0, startSteps(record))
  const { createdAt: at, trustedBy = [] } = record
  const trusted = trustedBy.map((handler): CallStep => ({ type: 'trusted', at, handler }))
  return [{ type: 'proposed', at }, ...changeSteps(record), ...trusted, ...rounds.flat(), ...endSteps(record)]
}
