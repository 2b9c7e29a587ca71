// One pass: a handler is called once, and what it returns or throws becomes a value.
import { type Action, type Confirm, deny, proceed } from '../api/actions.ts'
import type { InterruptRequest } from '../api/events.ts'
import type { ToolUse } from '../api/values.ts'
import { isThenable } from '../async.ts'
import type { Link } from '../settings.ts'
import { checkAction } from './action.ts'
import { Aborted, withDeadline } from './deadline.ts'
import { HandlerEvent, Interruption, type Subject, type Traces } from './event.ts'
import { handlerFailed } from './failure.ts'
import type { Scene } from './scene.ts'
import type { PassState } from './state.ts'
import { applyTransform } from './transform.ts'

export interface Pass {
  readonly link: Link
  readonly saw: Subject
  readonly left: Subject
  /** What the model reads, if the handler denied or failed under `onError: 'deny'`. */
  readonly denial?: string
  readonly guide?: string
  readonly confirm?: Confirm
  readonly interrupt?: InterruptRequest
  /** The interrupts whose answers it read. */
  readonly heard?: readonly string[]
  /** It returned a Transform, whether or not that was applied. */
  readonly transforms?: boolean
  /** The paths of a tool call's arguments that its Transform changed. */
  readonly changed?: readonly string[]
  /** Its Transform used state that outlasts the call, so it is applied whenever the handler judges again. */
  readonly reapply?: boolean
  /** It wants the call recorded, or let it through on trust. */
  readonly once?: boolean
  readonly trusted?: boolean
  readonly state?: PassState
}

/** A handler that has been called. `reply` gives what it returned, or throws what it threw. */
export interface Called {
  readonly link: Link
  readonly event: HandlerEvent
  readonly reply: () => unknown
}

/** How a handler judges a call again. `earlier` is its last pass, if that was in this evaluation. */
export interface Again {
  readonly earlier?: Pass
  readonly reapply: boolean
}

export function callHandler(scene: Scene, link: Link, subject: Subject, again?: Again): Called {
  const event = new HandlerEvent(scene, link, subject.toolUse, again !== undefined)
  const traces = HandlerEvent.tracesOf(event)
  traces.draft = subject.draft
  traces.asked = asks(again?.earlier) || scene.particulars.askers?.includes(link.name)
  return { link, event, reply: () => link.method.call(link.handler, event) }
}

export const asks = (pass: Pass | undefined): boolean => Boolean(pass?.confirm || pass?.interrupt)

export async function completePass(scene: Scene, saw: Subject, called: Called, again?: Again): Promise<Pass> {
  const { link, event } = called
  const traces = HandlerEvent.tracesOf(event)
  const lastingAccesses = (): number => traces.state?.lastingAccesses ?? 0
  const base = { link, saw, left: saw }
  try {
    const returned = called.reply()
    const action = checkAction(isThenable(returned) ? await withDeadline(scene, returned) : returned, scene.point)
    if (traces.fatal) throw traces.fatal.error
    if (action.type !== 'transform' || (again && !again.reapply)) return describe(scene, base, event, action)

    const accessesBefore = lastingAccesses()
    const { subject, changed } = await applyTransform(scene, saw, event, action)
    if (traces.fatal) throw (traces.fatal as NonNullable<Traces['fatal']>).error
    const reapply = again !== undefined || lastingAccesses() > accessesBefore
    if (again && changed?.length) {
      return describe(scene, base, event, deny(`"${link.name}" would now change the arguments.`), changed)
    }
    return describe(scene, { ...base, left: subject, reapply }, event, action, changed)
  } catch (error) {
    if (traces.fatal) throw traces.fatal.error
    if (error instanceof Aborted) throw error
    if (traces.interrupt && error instanceof Interruption) return describe(scene, base, event, proceed())
    const denial = handlerFailed(scene, link, { toolUse: saw.toolUse, replay: event.replay }, error)
    // The failed pass leaves no state, and takes back nothing that the handler has said or asked.
    const interrupt = traces.interrupt ?? again?.earlier?.interrupt
    return { ...again?.earlier, ...base, interrupt, denial: link.onError === 'deny' ? denial : undefined }
  }
}

/** Tells the observers of the action, and gives the pass. */
function describe(
  scene: Scene,
  base: Pick<Pass, 'link' | 'saw' | 'left' | 'reapply'>,
  event: HandlerEvent,
  action: Action<HandlerEvent>,
  changed?: string[],
): Pass {
  const { interrupt, heard, state, trusted } = HandlerEvent.tracesOf(event)
  if (scene.around.settings.report) reportAction(scene, base.link, base.saw.toolUse, event, action, changed)
  return {
    link: base.link,
    saw: base.saw,
    left: base.left,
    reapply: base.reapply,
    denial: action.type === 'deny' ? `DENIED: ${action.reason}` : undefined,
    guide: action.type === 'guide' ? action.feedback : undefined,
    confirm: action.type === 'confirm' ? action : undefined,
    transforms: action.type === 'transform',
    changed,
    once: trusted || (action.type === 'proceed' && action.once),
    interrupt,
    heard,
    trusted,
    state,
  }
}

export function reportAction(
  scene: Scene,
  link: Link,
  toolUse: ToolUse | undefined,
  event: HandlerEvent,
  action: Action<HandlerEvent>,
  changed?: string[],
): void {
  const { interrupt } = HandlerEvent.tracesOf(event)
  const proceeds = action.type === 'proceed' || (action.type === 'transform' && event.replay)
  scene.around.report(scene.point, {
    type: 'verdict',
    tool: toolUse?.name,
    toolUseId: toolUse?.toolUseId,
    turn: scene.step.turn,
    handler: link.name,
    action: proceeds ? (interrupt ? 'interrupt' : 'proceed') : action.type,
    text: proceeds && interrupt ? interrupt.name : textOf(action),
    replay: event.replay,
    changed,
  })
}

function textOf(action: Action<HandlerEvent>): string | undefined {
  if (action.type === 'guide') return action.feedback
  if (action.type === 'confirm') return action.prompt
  return action.type === 'transform' ? undefined : action.reason
}
