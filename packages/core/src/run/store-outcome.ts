// Finishes the record of a call whose tool has ended.
import type { Done } from '../api/run.ts'
import { ignore } from '../async.ts'
import { LOST_RACE, retryOnConflict } from '../ledger/retry.ts'
import * as step from '../ledger/transitions.ts'
import type { Call } from './call.ts'
import { fieldsNote } from './edit-note.ts'
import type { Settled } from './phases.ts'
import { savePersistently } from './record.ts'
import { storedResult, withNote, withOutcome } from './result.ts'
import type { Running } from './tool.ts'

/** For a call that ends in a throw. Nothing will resume its sub-agents. */
export async function endWithError(running: Running, result: string): Promise<void> {
  const note = fieldsNote(running.claimed.entry?.record)
  const outcome = withNote({ kind: 'done', isError: true, result, note }, step.ranInsideNote(running.ranInside))
  await storeOutcome(running, { is: 'settled', outcome })
  const waiting = running.childApprovals.map(({ id }) => id)
  const { agent, options } = running.call
  await agent.unlessStalled(agent.invocation.ledger.cancelChildren(waiting), options.signal).catch(ignore)
}

/** If this fails the caller still gets the result, and everyone else sees the call in doubt. */
export async function storeOutcome(running: Running, judged: Settled): Promise<Settled> {
  const { call, claimed, sibling } = running
  const settled = { ...judged, record: claimed.entry?.record, ranWith: claimed.input }
  running.hasOutcome = true
  if (sibling) sibling.phase = settled
  if (sibling && !sibling.recording) return settled
  const write = async (): Promise<void> => {
    const held = claimed.entry?.held ?? (await sibling?.recording)
    if (!held) return
    const finished = await savePersistently(call, withOutcome(call, held.value, settled), held)
    if (finished.is === 'lost-race') await keepLateResult(call, held.value.id, settled.outcome as Done<unknown>)
  }
  return call.agent.unlessStalled(write(), call.options.signal).then(
    () => settled,
    (error: unknown) => ({ ...settled, error }),
  )
}

/** Only a reconciliation takes a `running` record from its owner. */
function keepLateResult(call: Call, id: string, done: Done<unknown>): Promise<void> {
  const { ledger } = call.agent.invocation
  return retryOnConflict<undefined>(async () => {
    const held = await ledger.load(id)
    const record = held?.value
    if (!record || (record.pruned ? record.status === 'done' : !record.reconciled || record.late)) return undefined
    const late = record.pruned
      ? { ...record, status: 'done' as const }
      : step.finishLate(record, storedResult(call, done), call.now)
    return (await ledger.save(late, held)).is === 'written' ? undefined : LOST_RACE
  })
}
