import { type Approval, ReinsError, type Run, type ToolUse } from '@reins/core'
import { type HostAnswer, MISMATCH } from '../shared/calls.ts'
import type { Caller } from '../shared/current-call.ts'
import { samePrincipal } from '../shared/same.ts'

export type IdentifiedAnswer = HostAnswer & { readonly id: string }

interface Resumer extends Caller {
  readonly run: Run
}

const STORE_ADVICE = 'Check the session id, and that this process shares the store of the one that paused.'

const nameOf = (id: string): string => `Approval ${JSON.stringify(String(id).slice(0, 80))}`

/** Another session's or principal's approval is refused in the same words as one that does not exist. */
async function findOwn({ gate, run, principal }: Resumer, id: string): Promise<Approval> {
  const approval = await gate.get(id)
  const isOwn = approval?.sessionId === run.sessionId && samePrincipal(approval.principal, principal)
  if (approval && isOwn) return approval
  throw new ReinsError('not_found', `${nameOf(id)} is not one of this session and principal. ${STORE_ADVICE}`)
}

async function checkAnswerable(resumer: Resumer, { id, response }: IdentifiedAnswer): Promise<void> {
  const { invocationId, status } = await findOwn(resumer, id)
  // While its invocation goes on, the model learns how the call ended. Repeating what has been acted on is harmless.
  if (invocationId === resumer.run.invocationId || status === (response === false ? 'rejected' : 'done')) return
  if (status === 'cancelled' || status === 'expired') {
    throw new ReinsError(status, `${nameOf(id)} can no longer be answered: it is ${status}.`)
  }
  throw new ReinsError('wrong_status', `${nameOf(id)} belongs to another invocation than the one that is resumed.`)
}

/** One answer that cannot be taken refuses them all. */
export async function recordAnswers(resumer: Resumer, answers: readonly IdentifiedAnswer[]): Promise<string[]> {
  const several = answers.length > 1
  if (several) for (const answer of answers) await checkAnswerable(resumer, answer)
  const unused: string[] = []
  for (const { id, ...answer } of answers) {
    if (await resumer.run.answer(id, answer)) continue
    if (!several) await checkAnswerable(resumer, { id, ...answer })
    unused.push(id)
  }
  return unused
}

/**
 * A refusal for want of a record would tell only the model, while the person who said yes took the call for done. A call
 * that names no approval, as in an invented history, has no such yes behind it, and is simply refused.
 */
export async function checkMatched(resumer: Resumer, use: ToolUse, resume: string | undefined, refusal: string) {
  if (refusal !== MISMATCH) return
  if (resume !== undefined) await findOwn(resumer, resume)
  const problem = `The resumed call to ${JSON.stringify(use.name)} differs from the one that paused, so it did not run.`
  throw new ReinsError(
    'digest_mismatch',
    `${problem} Resume as the same principal, with the history or state unchanged.`,
  )
}

/** `approvals` are those that this resume has approved, and that were cancelled since it never came to their calls. */
export function checkNoneCancelled([approval]: readonly Approval[]): void {
  if (!approval) return
  const problem = `The approved call to ${JSON.stringify(approval.toolUse.name)} did not run, since this history or state is from before it.`
  throw new ReinsError('cancelled', `${problem} Resume with the one that was saved when the agent last paused.`)
}
