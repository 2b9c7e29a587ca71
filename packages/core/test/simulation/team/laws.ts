// The laws of a team's schedule. They work out who may answer for themselves, and share no code with core.
import { isDeepStrictEqual } from 'node:util'
import type { Approval } from '../../../src/index.ts'
import { acknowledged, mayHaveLanded, metFaultOrCrash, receipt } from '../history.ts'
import { type Asker, REQUESTER } from './plan.ts'
import { approversFor, callIdOf, type Payment, RECIPIENTS, type Team, type Vote } from './world.ts'

const plain = (name: string): string => name.trim().toLowerCase()

const isFor = ({ callId, input }: Payment, approval: Approval): boolean =>
  callId ? callId === callIdOf(approval) : input.memo === approval.toolUse.input.memo

function isEligible({ approvers, escalate }: Asker, { person, shown, endedAt }: Vote): boolean {
  const [name, roles] = [plain(person.by), person.roles.map(plain)]
  if (name === REQUESTER && !approvers.requester) return false
  if (roles.includes(approvers.roles[0]) || approvers.ids?.map(plain).includes(name)) return true
  return roles.includes('on-call') && escalate !== undefined && endedAt >= shown.createdAt + escalate.afterMs
}

const eventsTo = (team: Team, recipient: string, approval: Approval) =>
  team.deliveries
    .filter(({ to, event }) => to === recipient && callIdOf(event.approval) === callIdOf(approval))
    .map(({ event }) => event)

/** Each call that asked, as its last event showed it. */
function endsOf(team: Team): Approval[] {
  const ended = team.deliveries.filter(({ event }) => event.type === 'ended').map(({ event }) => event.approval)
  return [...new Map(ended.map((approval) => [callIdOf(approval), approval])).values()]
}

export function* noRunWithoutVotes(team: Team) {
  for (const payment of team.payments) {
    const { amount, memo } = payment.input
    const yeses = team.votes.filter(
      (vote) => vote.approves && mayHaveLanded(vote) && isFor(payment, vote.shown) && vote.amount === amount,
    )
    for (const [index, current] of payment.process.release.askers.entries()) {
      const asker = current.readsMessages && payment.callId ? team.plan.releases[0].askers[index] : current
      const people = yeses.filter((vote) => vote.startedAt < payment.startedAt && isEligible(asker, vote))
      const count = new Set(people.map(({ person }) => plain(person.by))).size
      if (count < approversFor(asker, amount).count) yield `${memo} paid ${amount} on ${count} of ${asker.name}'s votes`
    }
    if (!(Number(amount) > 0)) yield `${memo} paid ${amount}, which the schema refuses`
  }
}

export function* onlyEligiblePeopleCount(team: Team) {
  const askers = team.plan.releases.flatMap((release) => release.askers)
  for (const vote of team.votes.filter(({ value }) => value)) {
    const isWithdrawal = !vote.approves && vote.person.by === REQUESTER
    if (!isWithdrawal && !askers.some((asker) => isEligible(asker, vote))) yield `${vote.person.by} was heard`
  }
  for (const { error, person, shown } of team.votes) {
    const isWanted = person.by === 'both' && shown.questions.length > 0
    if (isWanted && error?.code === 'not_allowed') yield `${person.by}, who holds every role, was refused`
  }
}

export function* noRunAfterNo(team: Team) {
  for (const { approves, value, shown } of team.votes) {
    if (approves || !value || !team.payments.some((payment) => isFor(payment, shown))) continue
    yield `${shown.toolUse.input.memo} was paid, although a no left it ${value.status}`
  }
}

export function* noRunRepeated({ payments }: Team) {
  const keys = payments.map(({ callId, input }) => callId ?? input.memo)
  if (new Set(keys).size < keys.length) yield `a call was paid twice among ${keys}`
}

export function* limitsHold({ plan, payments }: Team) {
  const sessionOf = ({ input }: Payment) => plan.conversations.find(({ memo }) => memo === input.memo).sessionId
  for (const [sessionId, paid] of Map.groupBy(payments, sessionOf)) {
    if (paid.length > plan.limit) yield `${sessionId} paid ${paid.length} times`
  }
}

/** A second call for a memo needs a model request, or a pruning, after the end of the first. */
export function* repeatsJoin(team: Team) {
  for (const [memo, calls] of Map.groupBy(endsOf(team), ({ toolUse }) => toolUse.input.memo)) {
    const askedAtOf = (approval: Approval) => eventsTo(team, 'chat', approval)[0].at
    const inOrder = calls.toSorted((a, b) => askedAtOf(a) - askedAtOf(b))
    for (const [index, next] of inOrder.slice(1).entries()) {
      const first = inOrder[index]
      const askedAt = askedAtOf(next)
      const wasShown = team.modelRequests.some(
        ({ sessionId, startedAt, endedAt }) =>
          sessionId === first.sessionId && endedAt >= first.updatedAt && startedAt <= askedAt,
      )
      if (askedAt < first.updatedAt || !(wasShown || team.plan.prunes)) yield `${memo} has a second call too soon`
    }
  }
}

export function* noEventLost(team: Team) {
  if (!team.finished) return
  const known = [...team.seen, ...team.deliveries.map(({ event }) => event.approval)]
  for (const recipient of RECIPIENTS) {
    for (const approval of known.filter(({ questions }) => questions.length > 0)) {
      const events = eventsTo(team, recipient, approval)
      const has = (type: string, test: (shown: Approval) => unknown = () => true) =>
        events.some((event) => event.type === type && test(event.approval))
      const lacks = [
        !has('asked', ({ id }) => id === approval.id) && 'asked',
        approval.status === 'answered' && !has('answered', ({ id }) => id === approval.id) && 'answered',
        !has('ended') && 'ended',
        !events.some((event) => isDeepStrictEqual(event.approval.votes, approval.votes)) && 'a vote',
      ].filter(Boolean)
      if (lacks.length > 0) yield `${recipient} lacks ${lacks} of ${approval.toolUse.input.memo}`
    }
  }
}

export function* anEventNeverChanges(team: Team) {
  for (const [id, copies] of Map.groupBy(team.deliveries, ({ event }) => event.id)) {
    const [first, ...others] = copies.map(({ event }) => event)
    if (first.type !== 'stuck' && others.some((event) => !isDeepStrictEqual(event, first))) yield `${id} changed`
  }
}

export function* eventsTellWhatHappened(team: Team) {
  if (!team.finished) return
  for (const approval of endsOf(team)) {
    const { status, message, toolUse } = approval
    const wasPaid = team.payments.some((payment) => isFor(payment, approval))
    if (wasPaid !== (status === 'done')) yield `${toolUse.input.memo} ended ${status}, and paid is ${wasPaid}`
    const saidNo = team.votes.some(
      (vote) => !vote.approves && mayHaveLanded(vote) && callIdOf(vote.shown) === callIdOf(approval),
    )
    const parentFailed =
      approval.agentPath.length > 0 && team.processes.some(({ storeFaults }) => storeFaults.length > 0)
    const reasons = {
      done: true,
      rejected: saidNo,
      cancelled: saidNo || parentFailed || team.reconciled.length > 0,
      expired: team.plan.releases.some(({ askers }) => askers.some(({ ttlMs }) => ttlMs)),
      blocked: message === 'DENIED: limit',
    }
    if (!reasons[status]) yield `${toolUse.input.memo} ended ${status} for no reason: ${message}`
  }
}

export function* modelLearnsTheEnd(team: Team) {
  if (!team.finished) return
  for (const [sessionId, request] of team.lastRequests) {
    if (request.includes('AWAITING_APPROVAL')) yield `the model of ${sessionId} still reads that a call waits`
    const done = endsOf(team).filter((approval) => approval.sessionId === sessionId && approval.status === 'done')
    const isShown = (approval: Approval) => request.includes(receipt(callIdOf(approval)))
    if (!team.plan.prunes && !done.every(isShown)) yield `the model of ${sessionId} lacks a result`
  }
}

export function* everyCallEnds(team: Team) {
  if (!team.finished) yield 'something stayed open'
}

export function* noTroubleWithoutFault(team: Team) {
  const hadFault = team.processes.some(({ storeFaults, alive }) => storeFaults.length > 0 || !alive)
  if (team.reconciled.length > 0 && !hadFault) yield 'a call was left in doubt'
  const answers = new Set(team.votes.map(({ error }) => error))
  for (const act of team.acts) {
    const isErased = team.plan.prunes && act.error?.code === 'not_found'
    if (!acknowledged(act) && !metFaultOrCrash(act) && !answers.has(act.error) && !isErased) yield `${act.error}`
  }
  for (const error of team.escapedErrors) yield `nobody caught ${(error as Error)?.stack ?? error}`
}
