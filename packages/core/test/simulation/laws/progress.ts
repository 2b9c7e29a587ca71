// A gate that refused everything would keep every other law. These demand that it gets the work done.
import {
  type Attempt,
  boundByLedger,
  type Call,
  mayHaveLanded,
  metFaultOrCrash,
  metStoreFault,
  NEVER,
  sessionOf,
} from '../history.ts'
import { rulesOf } from '../rules.ts'
import { parse } from '../schema.ts'
import type { World } from '../world.ts'
import { mayBeForgotten, saidNotToHaveRun } from './evidence.ts'

const leftOpen = (world: World) =>
  world.ledgerAtEnd.filter(({ status }) => ['pending', 'answered', 'running'].includes(status))

export function* everyCallEnds(world: World) {
  if (world.finished) return
  const open = leftOpen(world)
  for (const approval of open) {
    const { label, turn } = world.callOf(approval)
    if (!turn.parent) yield `${label} is still ${approval.status} long after the faults stopped`
  }
  if (open.length === 0) yield 'some turn never came to its end after the faults stopped'
}

export function* childrenEndWithParent(world: World) {
  for (const approval of leftOpen(world)) {
    const { label, turn } = world.callOf(approval)
    if (turn.parent) yield `${label} is still ${approval.status}, and ${turn.parent.label} will never run it`
  }
}

export function* noDoubtWithoutFault(world: World) {
  for (const approval of world.ledgerAfterFaults.filter(({ status }) => status === 'running')) {
    const call = world.callOf(approval)
    if (!call.attempts.some(({ presentation }) => metFaultOrCrash(presentation))) {
      yield `${call.label} was left in doubt, although nothing failed`
    }
  }
}

export function* noErrorWithoutFault(world: World) {
  const isStoreError = (error: unknown) =>
    error instanceof world.core.ReinsError && (error.code === 'store_failed' || error.code === 'conflict')
  for (const { conversation, presentations } of world.turns) {
    for (const presentation of presentations) {
      for (const error of presentation.errors) {
        if (!isStoreError(error) || !metStoreFault(presentation)) yield `${conversation.invocationId} met ${error}`
      }
    }
  }
  for (const act of world.acts.filter(({ error }) => error !== undefined)) {
    const explained = isStoreError(act.error) ? metStoreFault(act) : act.error instanceof world.core.ReinsError
    if (!explained) yield `a person met ${act.error}`
  }
}

export function* noErrorEscapes(world: World) {
  for (const error of world.escapedErrors) yield `nobody caught ${error}`
}

export function* noBlockWithoutReason(world: World) {
  for (const call of world.calls) {
    for (const attempt of call.attempts) {
      if (attempt.outcome?.kind !== 'blocked' || hasReason(world, attempt, attempt.outcome.message)) continue
      yield `nothing stood in the way of ${call.label}, and the model read "${attempt.outcome.message}"`
    }
  }
}

/** Whether something happened that can account for a message with this prefix. */
function hasReason(world: World, attempt: Attempt, message: string): boolean {
  const { call } = attempt
  if (mayBeForgotten(world, call)) return true
  if (message.startsWith('GUIDANCE')) return call.refusedBy.size > 0
  if (message.startsWith('INVALID_ARGUMENTS')) return mayBeInvalid(world, call)
  if (message.startsWith('CONFIRMATION_FAILED')) return wasRejected(world, call) || mayHaveExpired(world, attempt)
  // Pruning ends a call that waited only for one that has expired.
  if (message.includes('waited for expired'))
    return world.prunings.length > 0 && mayHaveOutlivedAnExpiry(world, attempt)
  if (message.startsWith('CANCELLED')) return mayBeCancelled(world, call)
  return (
    call.refusedBy.size > 0 ||
    limitMayBeFull(world, call) ||
    answerCannotBeUsed(world, call) ||
    world.prunings.some((act) => act.startedAt < attempt.endedAt && act.value !== 0) ||
    // The store's failure may block a call that the ledger does not hold, and a pause may then record that.
    call.attempts.some((tried) => !boundByLedger(tried) && metStoreFault(tried.presentation))
  )
}

function mayBeInvalid(world: World, call: Call): boolean {
  // An edit that the first schema refuses must ask again. One that it accepts may yet be refused by the next.
  const first = world.plan.releases[0].schema
  const edits = call.answers.flatMap(({ edit }) => (first && edit && parse(first, edit)) ?? [])
  return world.plan.releases.some(
    ({ schema, removedTool }) =>
      removedTool === call.use.name || (schema && [call.use.input, ...edits].some((input) => !parse(schema, input))),
  )
}

/** A rejection also holds for the same call in a later turn. */
function wasRejected(world: World, call: Call): boolean {
  return world.calls
    .filter(({ use }) => use === call.use)
    .some(
      ({ answers, cancellations }) =>
        answers.some((answer) => !answer.approves && mayHaveLanded(answer)) || cancellations.some(mayHaveLanded),
    )
}

function mayHaveExpired(world: World, { call, endedAt }: Attempt): boolean {
  const { approvalTtlMs = NEVER, answerTtlMs = NEVER } = world.plan
  return (
    endedAt >= call.attempts[0].startedAt + approvalTtlMs ||
    call.answers.some((answer) => endedAt >= answer.startedAt + answerTtlMs)
  )
}

function mayHaveOutlivedAnExpiry(world: World, attempt: Attempt): boolean {
  const { conversation } = attempt.call.turn
  const others = world.calls.filter((call) => call.turn.conversation === conversation && call.attempts.length > 0)
  return others.some((call) => mayHaveExpired(world, { ...attempt, call }))
}

function mayBeCancelled(world: World, call: Call): boolean {
  const { conversation, parent } = call.turn
  const newMessage = world.plan.conversations.some(
    (other) => other.newMessage && other !== conversation && other.sessionId === conversation.sessionId,
  )
  const parentMayHaveEnded = (above: Call) =>
    above.reconciliations.length > 0 ||
    above.attempts.some(({ outcome }) => outcome?.kind === 'blocked' || outcome?.kind === 'done')
  return (
    newMessage ||
    call.cancellations.some(mayHaveLanded) ||
    saidNotToHaveRun(call) ||
    (parent !== undefined && (parentMayHaveEnded(parent) || mayBeCancelled(world, parent)))
  )
}

/** A fault, a crash or a repeated turn may count a call twice. Otherwise each counts once. */
function limitMayBeFull(world: World, call: Call): boolean {
  if (call.foundLimitFullAt === NEVER) return false
  const disturbed = world.processes.some((process) => !process.alive || process.storeFaults.length > 0)
  if (disturbed || world.plan.chances.race > 0 || call.foundLimitFullAt > world.faultsStoppedAt) return true
  const [{ max, per }] = rulesOf(world.release, 'limit')
  const sharesLimit = (other: Call) =>
    per === 'session' ? sessionOf(other) === sessionOf(call) : other.turn.conversation === call.turn.conversation
  return world.calls.filter((other) => other !== call && other.counted && sharesLimit(other)).length >= max
}

/** A wrong code, an edit with no schema to check it, or a question whose handler a deploy has removed. */
function answerCannotBeUsed(world: World, call: Call): boolean {
  const [first, last = first] = world.plan.releases
  const needsItsHandler = rulesOf(first, 'ask').filter(({ style }) => style === 'custom' || style === 'interrupt')
  return (
    needsItsHandler.some((rule) => !last.rules.includes(rule) && rule.tools.includes(call.use.name)) ||
    call.answers.some((answer) => mayHaveLanded(answer) && (!answer.approves || (answer.edit && !first.schema)))
  )
}
