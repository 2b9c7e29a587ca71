// Questions about the history that several laws ask.
import { type Act, type Attempt, type Call, effectsOf, mayHaveLanded, sessionOf } from '../history.ts'
import type { World } from '../world.ts'

export const allAttempts = (world: World): Attempt[] => world.calls.flatMap((call) => call.attempts)

/** An operator who did not wait for the process may have said so just before the tool ran. */
export const saidNotToHaveRun = (call: Call): boolean =>
  call.reconciliations.some((act) => !act.ran && mayHaveLanded(act))

export const mayBeReconciledBy = (call: Call, time: number): boolean =>
  call.reconciliations.some((act) => act.startedAt <= time && mayHaveLanded(act))

/** A call of the session that the ledger held as running from before this act until after it. */
export function runningThroughout(world: World, act: Act & { readonly sessionId: string }): Call | undefined {
  return world.calls
    .filter((call) => sessionOf(call) === act.sessionId)
    .filter((call) => call.recordedAt < act.startedAt && !mayBeReconciledBy(call, act.endedAt))
    .find((call) =>
      effectsOf(call).some((run) => run.recorded && run.startedAt < act.startedAt && run.returnedAt > act.endedAt),
    )
}

/** Forgetting takes many writes. A call that starts between them makes it refuse with part of its work done. */
export function timesMaybeForgotten(world: World, call: Call): number {
  return world.forgettings.filter(
    (act) => act.sessionId === sessionOf(call) && (mayHaveLanded(act) || !runningThroughout(world, act)),
  ).length
}

export const mayBeForgotten = (world: World, call: Call): boolean => timesMaybeForgotten(world, call) > 0
