// What `Command({ resume })` says. Every paused node is offered all of it, so each takes only what is its own.
import { type Approval, ReinsError } from '@reins/core'
import type { IdentifiedAnswer } from '../lifecycle/answers.ts'
import type { GatedInvocation } from '../lifecycle/invocation.ts'
import { isWaiting } from '../shared/calls.ts'
import { areBranches } from './branches.ts'
import { toAnswer } from './decisions.ts'
import { checkResumeMap, outerStep, resumeValues, shownInterrupts } from './graph.ts'
import type { Setting } from './options.ts'
import { approvalIdOf, isNative } from './pause.ts'

export interface Resume {
  /** The approvals that waited until this resume answered them. */
  readonly answered: readonly Approval[]
  /** The graph goes on from where its calls wait, so it has not been rewound. */
  readonly isFromPause: boolean
  /** A value without an id is not for an `interrupt()` inside a tool. */
  readonly spentBareValue: boolean
}

export const NO_RESUME: Resume = { answered: [], isFromPause: false, spentBareValue: false }

/** `turns` are the ids of the messages in the history. */
export async function recordAnswers(
  setting: Setting,
  gated: GatedInvocation,
  turns: ReadonlySet<unknown>,
): Promise<Resume> {
  const { byId, bare } = resumeValues()
  if (byId && Object.keys(byId).length > 0) {
    const answered = await answerById(gated, byId, turns)
    return { answered, isFromPause: answered.length > 0, spentBareValue: true }
  }
  if (!byId && gated.run.resumed) await checkResumeMap()
  if (!byId && bare === undefined) return NO_RESUME
  if (!gated.run.resumed) {
    await checkUnknown(gated, [])
    return NO_RESUME
  }
  // The checkpoint keeps a value without an id, and offers it again on every later resume.
  if (byId || JSON.stringify(bare) === '{}') return { answered: [], isFromPause: true, spentBareValue: true }
  return answerWithoutId(setting, gated, bare)
}

async function answerById(gated: GatedInvocation, byId: object, turns: ReadonlySet<unknown>): Promise<Approval[]> {
  const { gate, run } = gated
  const own: { approval: Approval; answer: IdentifiedAnswer }[] = []
  const unknown: string[] = []
  for (const [key, value] of Object.entries(byId)) {
    const id = await approvalIdOf(gate, run.sessionId, key)
    const approval = await gate.get(id)
    if (!approval) unknown.push(key)
    else if (!isForAnother(gated, approval)) own.push({ approval, answer: { ...toAnswer(value, approval), id } })
  }
  if (unknown.length > 0) await checkUnknown(gated, unknown.length === Object.keys(byId).length ? unknown : [])
  for (const { approval, answer } of own) checkNotUndone(gated, approval, answer, turns)
  await gated.answer(own.map(({ answer }) => answer))
  return own.map(({ approval }) => approval).filter(isWaiting)
}

/** Whether another agent of the parent graph will take this answer. It may have a thread of its own. */
function isForAnother({ run }: GatedInvocation, approval: Approval): boolean {
  if (approval.invocationId === run.invocationId || outerStep() === undefined) return false
  return areBranches(approval.invocationId, run.invocationId) || approval.status !== 'cancelled'
}

/** The model would never read how a call ended whose turn has left the history. */
function checkNotUndone(
  { run }: GatedInvocation,
  { id, invocationId, agentPath, status, turn }: Approval,
  { response }: IdentifiedAnswer,
  turns: ReadonlySet<unknown>,
): void {
  const isGone = invocationId === run.invocationId && agentPath.length === 0 && !turns.has(turn)
  if (!isGone || status !== 'cancelled' || response === false) return
  throw new ReinsError(
    'cancelled',
    `Approval "${id}" can no longer be answered: it is cancelled, and its turn is gone.`,
  )
}

/**
 * An id that the ledger does not know may be that of the application's own interrupt, and only the checkpoint can tell.
 * `strays` are the ids of a resume in which the ledger knows none.
 */
async function checkUnknown({ gate, run }: GatedInvocation, strays: readonly string[]): Promise<void> {
  const { shown, isComplete } = await shownInterrupts()
  for (const { value } of shown) {
    const approval = value?.approval
    if (approval?.invocationId !== run.invocationId || (await gate.get(approval.id))) continue
    const advice = 'Check the thread_id, and that this process shares the store of the one that paused.'
    throw new ReinsError(
      'not_found',
      `The agent paused for approval "${approval.id}", which the gate does not hold. ${advice}`,
    )
  }
  const mayBeForAnother = shown.some(({ id = '', value }) => !value?.approval || strays.includes(id))
  if (strays.length === 0 || shown.length === 0 || !isComplete || mayBeForAnother) return
  throw new ReinsError(
    'not_found',
    `No interrupt of this pause has the id "${strays[0]}". Resume with the ids that it gave.`,
  )
}

async function answerWithoutId(
  { gate, allowResumeWithoutId }: Setting,
  gated: GatedInvocation,
  value: unknown,
): Promise<Resume> {
  const { sessionId, invocationId } = gated.run
  // Each branch is offered the value, so their approvals count too.
  const waiting: Approval[] = []
  for await (const approval of gate.pending({ sessionId })) {
    if (approval.background) continue
    if (approval.invocationId === invocationId || areBranches(approval.invocationId, invocationId))
      waiting.push(approval)
  }
  const own = waiting.filter((approval) => approval.invocationId === invocationId)
  const [first] = own
  if (!first || own.some(isNative)) return NO_RESUME
  if (allowResumeWithoutId && waiting.length === 1 && first.earlier.length === 0) {
    await gated.answer([{ ...toAnswer(value, first), id: first.id }])
    return { answered: [first], isFromPause: true, spentBareValue: true }
  }
  const option = allowResumeWithoutId ? '' : ', or set allowResumeWithoutId'
  const advice = `Send Command({ resume: { [interrupt.id]: answer } })${option}.`
  throw new ReinsError('invalid_input', `The resume value does not say which approval it answers. ${advice}`)
}
