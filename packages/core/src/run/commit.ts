// Commits the state that handlers wrote, and checks what they read against the store. If someone else has changed
// either, the handlers judge again, so the evaluation that comes back may have another verdict.
import { catchUp, type Evaluation, statesOf } from '../evaluation/evaluate.ts'
import { applyWrites, type LastingScope, type Values } from '../evaluation/state.ts'
import { LOST_RACE, retryOnConflict } from '../ledger/retry.ts'
import type { SessionAccess } from '../ledger/stored-state.ts'
import type { Invocation } from './invocation.ts'

/** Whether an evaluation is still to be committed. */
export type Wanted = (evaluation: Evaluation) => boolean

export const always: Wanted = () => true

export const uses = (evaluation: Evaluation, scope: LastingScope): boolean =>
  evaluation.passes.some((pass) => pass.state?.[scope].accesses)

const withWrites = (values: Values, evaluation: Evaluation, scope: LastingScope): Values =>
  applyWrites(values, statesOf(evaluation), scope)

export async function commitState(
  invocation: Invocation,
  evaluation: Evaluation,
  wanted = always,
): Promise<Evaluation> {
  const { state } = invocation
  if (!uses(evaluation, 'session') && !uses(evaluation, 'invocation')) return evaluation
  if (uses(evaluation, 'invocation') && state.hasReached('state')) {
    // A write checks itself, but only after the session has been written.
    const onlyReads = withWrites(state.values.invocation, evaluation, 'invocation') === state.values.invocation
    if (onlyReads || uses(evaluation, 'session')) await state.readInvocation()
  }
  const current = await catchUp(evaluation, state.values)
  if (!wanted(current)) return current
  if (uses(current, 'session')) return evaluateAndCommit(invocation, async () => current, wanted, {})
  return commitInvocation(invocation, current, wanted)
}

/**
 * Evaluates only once the session's earlier writes in this process are out of the way, so that handlers need not run a
 * second time. With `readFirst`, that goes for what other processes have written too.
 */
export async function evaluateAndCommit(
  invocation: Invocation,
  evaluate: () => Promise<Evaluation>,
  wanted: Wanted,
  access: SessionAccess,
): Promise<Evaluation> {
  const { state } = invocation
  let current: Evaluation | undefined
  try {
    await state.updateSession(async (session) => {
      current = await catchUp(current ?? (await evaluate()), state.values)
      if (!uses(current, 'session')) return undefined
      return wanted(current) ? withWrites(session, current, 'session') : session
    }, access)
    // Handlers still see the session without this call's own writes, in case they have to judge it again.
    return await commitInvocation(invocation, current as Evaluation, wanted)
  } finally {
    state.showCommittedSession()
  }
}

function commitInvocation(invocation: Invocation, evaluation: Evaluation, wanted: Wanted): Promise<Evaluation> {
  const { state } = invocation
  let current = evaluation
  return retryOnConflict(async () => {
    current = await catchUp(current, state.values)
    const values = withWrites(state.values.invocation, current, 'invocation')
    if (!wanted(current) || values === state.values.invocation) return current
    if (!invocation.resumable && !state.hasReached('state')) {
      state.keepInMemory(values)
      return current
    }
    return (await state.writeInvocation(values, invocation.progress, 'state')).is === 'written' ? current : LOST_RACE
  })
}
