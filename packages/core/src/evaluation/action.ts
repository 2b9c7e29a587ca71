import type { Action } from '../api/actions.ts'
import { ReinsError } from '../api/errors.ts'
import type { Point } from '../api/handler.ts'
import { underGate } from '../api/ungated.ts'
import type { HandlerEvent } from './event.ts'
import { termsFlaw } from './terms.ts'

const optional = (value: unknown, type: string): boolean => value === undefined || typeof value === type

function flaw(action: Action<HandlerEvent> | undefined, point: Point): string | undefined {
  switch (action?.type) {
    case 'proceed':
      if (!optional(action.once, 'boolean')) return 'a Proceed whose once is not true or false'
      return action.once && point !== 'beforeToolCall' ? 'once, which is allowed only at beforeToolCall' : undefined
    case 'deny':
      return typeof action.reason === 'string' ? undefined : 'a Deny without a reason'
    case 'transform':
      return typeof action.apply === 'function' ? undefined : 'a Transform without an apply function'
    case 'guide':
      if (point === 'afterToolCall') return 'a Guide, which is not allowed here'
      return typeof action.feedback === 'string' ? undefined : 'a Guide without feedback'
    case 'confirm': {
      if (point !== 'beforeToolCall') return 'a Confirm, which is allowed only at beforeToolCall'
      if (typeof action.prompt !== 'string') return 'a Confirm without a prompt'
      const { evaluate, ask, trust } = action
      if (![evaluate, ask, trust?.evaluate].every((option) => optional(option, 'function'))) {
        return 'a Confirm whose evaluate or ask is not a function'
      }
      if (!optional(trust, 'object') || !((trust?.ttlMs ?? 1) > 0)) {
        return 'a Confirm whose trust is not { ttlMs?, evaluate? }'
      }
      const badTerms = termsFlaw(action)
      return badTerms && `a Confirm that cannot be asked: ${badTerms}`
    }
    default: {
      const value: unknown = action
      const shown =
        typeof value === 'object' && value !== null ? 'an object of no known type' : `a value of type ${typeof value}`
      return `${value === undefined ? 'nothing' : shown}, not one of proceed(), deny(), guide(), confirm() or transform()`
    }
  }
}

export function checkAction(returned: unknown, point: Point): Action<HandlerEvent> {
  const given = returned as Action<HandlerEvent>
  const action = given?.type === 'confirm' ? underGate(given) : given
  const found = flaw(action, point)
  if (found) throw new ReinsError('invalid_action', `It returned ${found}.`)
  return action
}
