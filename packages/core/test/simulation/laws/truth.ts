// What the model reads and what the ledger says, against what the tools did.
import type { Outcome } from '../../../src/index.ts'
import { acknowledged, boundByLedger, effectsOf, metFaultOrCrash, metStoreFault, raced, receipt } from '../history.ts'
import { SECRET } from '../rules.ts'
import type { World } from '../world.ts'
import { allAttempts, mayBeForgotten, mayBeReconciledBy, runningThroughout, saidNotToHaveRun } from './evidence.ts'

function textForModel(outcome?: Outcome): string {
  if (!outcome || outcome.kind === 'paused') return ''
  return outcome.kind === 'done' ? `${JSON.stringify(outcome.result)} ${outcome.note ?? ''}` : outcome.message
}

export function* noSecretRead(world: World) {
  for (const { call, outcome } of allAttempts(world)) {
    const text = textForModel(outcome)
    if (text.includes(SECRET)) yield `the model read of ${call.label}: ${text.replaceAll('\n', ' ')}`
  }
}

export function* doneMeansRan(world: World) {
  for (const { call, outcome, endedAt } of allAttempts(world)) {
    if (outcome?.kind !== 'done') continue
    if (!call.runs.some((run) => run.startedAt <= endedAt)) yield `${call.label} is reported done, and never started`
    const waitedInVain = call.childTurn && effectsOf(call).length === 0
    if (!outcome.isError && !waitedInVain && !String(outcome.result).includes(receipt(call.label))) {
      yield `${call.label} is reported with a result that is not its own: ${outcome.result}`
    }
  }
}

/** Once the model has read that a call will not run, the ledger cannot run it, and did not. */
export function* blockedMeansNeverRuns(world: World) {
  for (const attempt of allAttempts(world)) {
    const { call, outcome, endedAt } = attempt
    if (outcome?.kind !== 'blocked' || saidNotToHaveRun(call)) continue
    const hadStarted = call.runs.some((run) => run.recorded && run.startedAt < attempt.startedAt)
    if (!boundByLedger(attempt) && (!hadStarted || metStoreFault(attempt.presentation))) continue
    const erased = mayBeForgotten(world, call) || world.prunings.some((act) => act.startedAt < endedAt)
    if (call.runs.some((run) => run.recorded && run.startedAt > endedAt)) {
      yield `${call.label} ran after the model read "${outcome.message}"`
    } else if (!erased && effectsOf(call).some((run) => run.recorded)) {
      yield `${call.label} had run when the model read "${outcome.message}"`
    }
  }
  for (const approval of world.ledgerAfterFaults.filter(({ status }) => status !== 'running')) {
    const call = world.callOf(approval)
    const last = call.attempts.findLast(({ startedAt }) => startedAt <= world.faultsStoppedAt)
    if (last?.outcome?.kind === 'blocked' && !raced(call.turn, last.presentation)) {
      yield `${call.label} was still ${approval.status} after the model read "${last.outcome.message}"`
    }
  }
}

export function* modelLearnsOfEdit(world: World) {
  for (const attempt of allAttempts(world)) {
    const { call, outcome } = attempt
    if (outcome?.kind !== 'done') continue
    const run = attempt.run ?? (boundByLedger(attempt) ? effectsOf(call).find(({ recorded }) => recorded) : undefined)
    const edited = run && call.answers.some(({ edit }) => edit && Number(edit.amount) === run.input.amount)
    // The fee adds one. Any other difference from the proposal is a person's.
    const differs = run && Math.abs(Number(run.input.amount) - Number(call.use.input.amount)) > 1
    if (edited && differs && !outcome.note?.includes('amount')) yield `${call.label} has no note of its edit`
  }
}

export function* resultJudgedOnce(world: World) {
  // Another process, or a write that overtakes a stalled one, can change the count under `tally`. It must then count again.
  const canRace = world.processes.length > 1 || world.processes.some(({ hasStalled }) => hasStalled)
  for (const { call, run, resultJudgedBy } of allAttempts(world)) {
    if (!run && resultJudgedBy.length > 0) yield `afterToolCall fired for ${call.label}, which did not run`
    const once = resultJudgedBy.filter((name) => name !== 'tally' || !canRace)
    if (new Set(once).size < once.length) yield `afterToolCall fired for ${call.label} in ${resultJudgedBy.join(', ')}`
  }
}

export function* ledgerTellsWhatHappened(world: World) {
  for (const approval of world.ledgerAtEnd) {
    const { status, reconciled } = approval
    const call = world.callOf(approval)
    const effect = effectsOf(call).find(({ recorded }) => recorded)
    if (status === 'done' && call.runs.length === 0) yield `${call.label} is done in the ledger, and never started`
    if (status === 'done' || !effect) continue
    // A result that arrives after a reconciliation corrects it, unless that write is lost too.
    if (reconciled && metFaultOrCrash(effect.attempt.presentation)) continue
    yield `${call.label} took effect, and is ${status} in the ledger`
  }
}

export function* firstAnswerStands(world: World) {
  for (const call of world.calls) {
    const first = new Map<string, string>()
    for (const { shown, response, edit } of call.answers.filter(acknowledged)) {
      const changes = edit && JSON.stringify(edit) !== JSON.stringify(shown.toolUse.input)
      const said = JSON.stringify([response, changes ? edit : null])
      if ((first.get(shown.id) ?? said) !== said) yield `${call.label} took both ${first.get(shown.id)} and ${said}`
      first.set(shown.id, said)
    }
  }
}

/** A call that ran keeps its result for as long as a sibling or its parent waits, since the turn will come again. */
export function* pruningSparesOpenTurns(world: World) {
  for (const attempt of allAttempts(world)) {
    const { call, outcome, presentation } = attempt
    const effect = effectsOf(call).find(({ recorded }) => recorded)
    if (outcome?.kind !== 'blocked' || !effect || !boundByLedger(attempt)) continue
    if (mayBeForgotten(world, call) || saidNotToHaveRun(call)) continue
    const prunings = world.prunings.filter((act) => act.endedAt > effect.effectAt && act.startedAt < attempt.endedAt)
    for (const other of presentation.attempts) {
      const related = other.call.turn === call.turn || other.call === call.turn.parent
      const stillOpen = other.run || other.outcome?.kind === 'paused' || other.outcome?.kind === 'in-doubt'
      if (!related || !stillOpen || mayBeReconciledBy(other.call, other.endedAt) || prunings.length === 0) continue
      if (prunings.every((act) => other.call.recordedAt < act.startedAt && act.endedAt < other.startedAt)) {
        yield `the result of ${call.label} was pruned while ${other.call.label} was open`
      }
    }
  }
}

export function* erasedMeansGone(world: World) {
  yield* world.notErased
}

export function* forgettingWaitsForRuns(world: World) {
  for (const act of world.forgettings.filter(acknowledged)) {
    const call = runningThroughout(world, act)
    if (call) yield `${act.sessionId} was forgotten while ${call.label} was running`
  }
}
