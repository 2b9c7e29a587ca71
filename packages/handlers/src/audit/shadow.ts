import {
  type Action,
  type BaseEvent,
  checkTerms,
  type Handler,
  type Point,
  type Proceed,
  proceed,
  ReinsError,
  type VerdictRecord,
} from '@reins/core'
import { isRecord, refuse } from '../options.ts'

const PREFIX = 'shadow:'
const POINTS: readonly Point[] = [
  'beforeInvocation',
  'beforeModelCall',
  'afterModelCall',
  'beforeToolCall',
  'afterToolCall',
]
/** An edit to one of these counts even outside a Transform. */
const EDITABLE: readonly PropertyKey[] = ['toolUse', 'input', 'messages', 'stopData', 'result', 'invocationState']
const TEXT_FIELD = { proceed: 'reason', deny: 'reason', guide: 'feedback', confirm: 'prompt', transform: '' }

/** Objects of a class, such as a client in `invocationState`, are shared. */
function copy(value: unknown, copies = new Map<unknown, object>()): unknown {
  if (!Array.isArray(value) && !(isRecord(value) && Object.getPrototypeOf(value) === Object.prototype)) return value
  if (copies.has(value)) return copies.get(value)
  const made = Array.isArray(value) ? [...value] : { ...value }
  copies.set(value, made)
  for (const [key, item] of Object.entries(value)) Reflect.set(made, key, copy(item, copies))
  return made
}

/** The event, with copies of what could be edited and an `interrupt` that pauses nothing. */
function insulate(event: BaseEvent, interrupt: (request: { name: string }) => never): BaseEvent {
  const own: Record<PropertyKey, unknown> = { interrupt }
  return new Proxy(own, {
    has: (_, key) => key in event,
    get(_, key) {
      if (!Object.hasOwn(own, key) && EDITABLE.includes(key)) own[key] = copy(Reflect.get(event, key))
      return Object.hasOwn(own, key) ? own[key] : Reflect.get(event, key)
    },
  }) as unknown as BaseEvent
}

const would = (action: string, text: unknown): Proceed =>
  proceed({ reason: typeof text === 'string' ? `would ${action}: ${text}` : `would ${action}` })

async function rehearse(handler: Handler, point: Point, event: BaseEvent): Promise<Proceed> {
  let question: { name: string } | undefined
  let action: Action | undefined
  const insulated = insulate(event, (request) => {
    question ??= request
    throw new Error('A shadowed handler cannot pause a call.')
  })
  try {
    action = await (handler[point] as (event: BaseEvent) => Action | Promise<Action>)(insulated)
  } catch (error) {
    // Under `onError: 'proceed'` the gate would report the message, and here it may quote withheld content.
    if (!question) throw point.startsWith('before') ? error : new Error('Its message is left out at this point.')
  }
  if (question) return would('interrupt', question.name)
  const illegal =
    (action?.type === 'confirm' && point !== 'beforeToolCall') ||
    (action?.type === 'guide' && point === 'afterToolCall')
  if (!action || !Object.hasOwn(TEXT_FIELD, action.type) || illegal) {
    throw new ReinsError('invalid_action', `It returned no action that is allowed at ${point}.`)
  }
  if (action.type === 'confirm') checkTerms(handler.name, action)
  return would(action.type, Reflect.get(action, TEXT_FIELD[action.type]))
}

/**
 * Runs a handler and always proceeds. The reason, such as `would deny: ...`, says what it returned. Its name and state
 * are under `shadow:NAME`. Its Transform is not applied, so a guard may report a Deny when it judges again: count only
 * first verdicts. Like the handler itself, it can buffer responses, freeze arguments and keep a background call from
 * being edited, and a worker's gate needs it too.
 */
export function shadow(handler: Handler): Handler {
  const points = POINTS.filter((point) => typeof handler?.[point] === 'function')
  if (points.length === 0 || typeof handler.name !== 'string') {
    refuse('shadow', `pass one handler, with a name and one of ${POINTS.join(', ')}. For a list, use list.map(shadow)`)
  }
  const methods = points.map((point) => [point, (event: BaseEvent) => rehearse(handler, point, event)])
  return { name: PREFIX + handler.name, onError: 'proceed', final: handler.final, ...Object.fromEntries(methods) }
}

export function readShadowVerdict({
  handler,
  text = '',
}: VerdictRecord): { would?: string; text?: string } | undefined {
  const match = handler.startsWith(PREFIX) ? /^would (\w+)(?:: (.*))?$/s.exec(text) : null
  return match ? { would: match[1], text: match[2] } : undefined
}
