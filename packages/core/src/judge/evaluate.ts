// The evaluation order, for all five points:
//
// 1. Handlers run in registration order. The first Deny ends the chain; Guides and Confirms are collected.
// 2. A Transform edits a private copy, which later handlers see.
// 3. For a tool call the schema is then checked, and if the arguments changed, earlier handlers that are `final` or
//    have asked judge them again.
// 4. A Deny outranks a Guide, and a Guide a Confirm: see `blocks` and `asks` on the evaluation.

import { type Action, deny } from '../api/actions.ts'
import { ReinsError } from '../api/errors.ts'
import type { CallOptions } from '../api/run.ts'
import type { ToolUse } from '../api/values.ts'
import { errorText } from '../error-text.ts'
import { same } from '../json.ts'
import { after, isThenable, type Later } from '../later.ts'
import { reportVerdict } from '../run/report.ts'
import type { Slot } from '../settings.ts'
import { checkAction } from './action.ts'
import { type Edit, editArguments } from './arguments.ts'
import { withDeadline } from './deadline.ts'
import type { Evaluation, Pass } from './evaluation.ts'
import { HandlerEvent, Interruption } from './event.ts'
import { type Checked, check, checkAgain } from './validate.ts'

export function evaluate(evaluation: Evaluation, slots: readonly Slot[], replay: boolean, from = 0): Later<void> {
  for (let i = from; i < slots.length; i++) {
    if (evaluation.denial !== undefined) {
      evaluation.skipped = slots.slice(i).map((slot) => slot.name)
      return
    }
    const waiting = consult(evaluation, slots[i] as Slot, replay)
    if (waiting) return waiting.then(() => evaluate(evaluation, slots, replay, i + 1))
  }
}

export function evaluateCall(evaluation: Evaluation, options: CallOptions): Later<void> {
  const waiting = evaluate(evaluation, evaluation.chain, false)
  if (waiting) return waiting.then(() => validateAndReplay(evaluation, options))
  if (options.validate || evaluation.changedAt > 0) return validateAndReplay(evaluation, options)
}

function validateAndReplay(evaluation: Evaluation, { validate, parsed }: CallOptions): Later<void> {
  if (evaluation.denial !== undefined) return
  const { input } = evaluation.toolUse as ToolUse
  let checking: Later<Checked> = { input }
  if (validate && parsed === undefined) checking = check(validate, input)
  else if (validate && evaluation.changedAt >= 0) checking = checkAgain(validate, input)
  return after(checking, (checked) => {
    evaluation.invalid = checked.invalid
    if (checked.invalid !== undefined) return
    if (!same(checked.input, input)) evaluation.changeInput(checked.input, evaluation.chain.length)
    const outdated = (slot: Slot): boolean =>
      slot.index < evaluation.changedAt && (slot.final || evaluation.hasAsked(slot))
    return evaluate(evaluation, evaluation.chain.filter(outdated), true)
  })
}

function consult(evaluation: Evaluation, slot: Slot, replay: boolean): Promise<void> | undefined {
  const event = new HandlerEvent(evaluation, slot, replay)
  try {
    const returned = slot.method.call(slot.handler, event)
    if (evaluation.quiet && (returned as Action | undefined)?.type === 'proceed') return undefined
    const waiting = isThenable(returned)
      ? withDeadline(evaluation, returned).then((action) => accept(evaluation, slot, event, action))
      : accept(evaluation, slot, event, returned)
    return waiting?.catch((error: unknown) => recover(evaluation, slot, event, error))
  } catch (error) {
    return void recover(evaluation, slot, event, error)
  }
}

function accept(evaluation: Evaluation, slot: Slot, event: HandlerEvent, returned: unknown): Promise<void> | undefined {
  if (evaluation.fatal) throw evaluation.fatal
  const action = checkAction(returned, evaluation.point)
  if (action.type !== 'transform' || (event.replay && !evaluation.reapply?.includes(slot.name))) {
    return void note(evaluation, slot, event, action)
  }
  const accesses = (): number => HandlerEvent.passOf(event)?.state?.sharedAccesses ?? 0
  const before = accesses()
  const edit: Edit = evaluation.guard(() => evaluation.draft?.edit() ?? editArguments(evaluation, event, slot.index))
  const keep = (): void => {
    if (evaluation.fatal) throw evaluation.fatal
    const changed = edit.keep()
    if (evaluation.draft) evaluation.changedAt = slot.index
    if (accesses() > before && !event.replay) evaluation.reapply = [...(evaluation.reapply ?? []), slot.name]
    const late = event.replay && changed?.length
    note(evaluation, slot, event, late ? deny(`"${slot.name}" would now change the arguments.`) : action, changed)
  }
  const discard = (error: unknown): never => {
    edit.discard()
    throw error
  }
  try {
    const applied = action.apply(event)
    return isThenable(applied) ? withDeadline(evaluation, applied).then(keep).catch(discard) : void keep()
  } catch (error) {
    discard(error)
  }
}

function note(
  evaluation: Evaluation,
  slot: Slot,
  event: HandlerEvent,
  action: Action<HandlerEvent>,
  changed?: string[],
): void {
  let pass = HandlerEvent.passOf(event)
  if (action.type === 'deny') evaluation.denial = `DENIED: ${action.reason}`
  else if (action.type === 'guide') pass = Object.assign(pass ?? { slot }, { guide: action.feedback })
  else if (action.type === 'confirm') pass = Object.assign(pass ?? { slot }, { confirm: action })
  if (pass || evaluation.latest) setPass(evaluation, slot, pass)
  if (evaluation.settings.report)
    reportVerdict(evaluation, slot, event.replay, { action, changed, interrupt: pass?.interrupt })
}

function setPass(evaluation: Evaluation, slot: Slot, pass: Pass | undefined): void {
  evaluation.quiet = false
  evaluation.latest ??= []
  evaluation.latest[slot.index] = pass
}

function recover(evaluation: Evaluation, slot: Slot, event: HandlerEvent, error: unknown): void {
  if (evaluation.fatal) throw evaluation.fatal
  const interrupt = HandlerEvent.passOf(event)?.interrupt
  if (interrupt && error instanceof Interruption) {
    note(evaluation, slot, event, { type: 'proceed' })
    return
  }
  // The failed pass leaves no state, and takes back nothing that the handler has said or asked.
  if (interrupt) setPass(evaluation, slot, { ...evaluation.latest?.[slot.index], slot, interrupt })
  const denial = handlerFailed(evaluation, slot, event.replay, error)
  if (slot.onError === 'deny') evaluation.denial = denial
}

/** Throws under `onError: 'throw'`. Otherwise gives what the model reads if the failure blocks, which never quotes it. */
export function handlerFailed(evaluation: Evaluation, slot: Slot, replay: boolean, error: unknown): string {
  const { point, agent } = evaluation
  // An exception after the model or the tool may quote the very content that the handler was to withhold.
  const quotable = point.startsWith('before') || slot.onError === 'proceed' || error instanceof ReinsError
  reportVerdict(evaluation, slot, replay, { error: quotable ? error : withoutMessage(error) })
  if (slot.onError !== 'throw') return `DENIED: the check "${slot.name}" failed.`
  const detail = quotable ? `: ${errorText(error)}` : ". See this error's cause."
  agent.invocation.failure ??= new ReinsError('handler_failed', `Handler "${slot.name}" failed at ${point}${detail}`, {
    cause: error,
  })
  throw agent.invocation.failure
}

function withoutMessage(error: unknown): Error {
  const { name = 'Error', message = '', stack = '' } = error instanceof Error ? error : {}
  const quiet = new Error(`${name}, whose message is left out since it may quote withheld content`)
  const at = stack.indexOf(message)
  quiet.stack = quiet.message + (at < 0 ? '' : stack.slice(at + message.length))
  return quiet
}
