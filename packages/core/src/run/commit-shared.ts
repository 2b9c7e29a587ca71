// Commits `state.shared` together with the other scopes. It goes first, since it alone can be taken back:
//
// 1. The run waits its turn at each shared record, in the order of their keys, and reads them afresh.
// 2. Handlers whose values have changed judge again.
// 3. The shared records are written, and then the session's and the invocation's.
// 4. If any write loses a race, or the handlers change their minds on the way, the shared writes are taken back.

import { same } from '../differences.ts'
import { catchUp, type Evaluation, statesOf } from '../evaluation/evaluate.ts'
import { sharedChanges, sharedKeys } from '../evaluation/state.ts'
import type { Receipt } from '../ledger/call-record.ts'
import { LOST_RACE, type LostRace, retryOnConflict } from '../ledger/retry.ts'
import type { SharedCommit } from '../ledger/shared-state.ts'
import { always, commitState, uses, type Wanted } from './commit.ts'
import type { Invocation } from './invocation.ts'

export interface Committed {
  /** The handlers' last word. If it is not `wanted`, no shared state has been committed. */
  readonly evaluation: Evaluation
  /** Takes back the writes to shared state, if the call does not start after all. */
  readonly uncount?: () => Promise<void>
  /** The same for another process. */
  readonly receipt?: Receipt
}

export const usesShared = ({ passes }: Evaluation): boolean => passes.some((pass) => pass.state?.sharedScopes.size)

export function commitAll(invocation: Invocation, evaluation: Evaluation, wanted: Wanted = always): Promise<Committed> {
  let current = evaluation

  async function attempt(commit: SharedCommit): Promise<Committed | LostRace> {
    current = await catchUp(current, invocation.state.values, commit.values)
    const changes = sharedChanges(commit.values, statesOf(current))
    // Whether these changes still stand. A handler that judges again may turn to other records, or write something else.
    const stillStands = (latest: Evaluation): boolean =>
      wanted(latest) &&
      sharedKeys(statesOf(latest)).every((key) => commit.values.has(key)) &&
      same([...sharedChanges(commit.values, statesOf(latest))], [...changes])
    const moreFollows = uses(current, 'session') || uses(current, 'invocation')
    if (stillStands(current) && (await commit.write(changes, moreFollows))) {
      current = await commitState(invocation, current, stillStands)
      if (stillStands(current)) {
        await commit.keep()
        return { evaluation: current, uncount: () => commit.undo(), receipt: commit.receipt }
      }
    }
    await commit.undo()
    return wanted(current) ? LOST_RACE : { evaluation: current }
  }

  return retryOnConflict(async () => {
    if (!usesShared(current)) {
      current = await commitState(invocation, current, (latest) => !usesShared(latest) && wanted(latest))
      if (!usesShared(current)) return { evaluation: current }
    }
    return invocation.shared.commit(sharedKeys(statesOf(current)), attempt)
  })
}
