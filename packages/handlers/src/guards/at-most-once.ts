import { type BeforeToolCallEvent, deny, type Handler, proceed, type ToolInput } from '@reins/core'
import { checkOptions, oneOf, orFunction, required } from '../options.ts'
import { argumentAt, PATHS } from './argument-paths.ts'
import { TOOL_GUARD, type ToolGuardOptions, toolGuard } from './guard.ts'
import { ASKING, type AskingOptions, readOtherwise } from './otherwise.ts'
import { type KeyFunction, keyText, looseKeyText } from './per.ts'

export interface AtMostOnceOptions<Input = ToolInput> extends ToolGuardOptions, AskingOptions<Input> {
  /** One or more arguments, compared trimmed and without letter case, or a function, whose key is compared exactly. */
  readonly key: string | readonly string[] | KeyFunction<Input>
  /** What becomes of a repeat. The default is `'deny'`. */
  readonly otherwise?: 'deny' | 'ask'
}

const RULES = { ...TOOL_GUARD, key: required(orFunction(PATHS)), otherwise: oneOf('deny', 'ask'), ...ASKING }

/**
 * Of all the calls to `tools` that have the same key, in any session, only the first starts. A call without a key is
 * denied, and one that is blocked or rejected leaves its key free. Each call is recorded, so a crash leaves it in
 * doubt.
 */
export function atMostOnce<Input = ToolInput>(options: AtMostOnceOptions<Input>): Handler {
  checkOptions('atMostOnce', options, RULES)
  const { key, otherwise = 'deny' } = options
  const respond = readOtherwise('atMostOnce', otherwise, options)
  const paths = typeof key === 'function' ? [] : [key].flat()
  const keyName = paths.join(' and ') || 'key'

  async function keyOf(event: BeforeToolCallEvent<Input>): Promise<string | undefined> {
    if (typeof key === 'function') return keyText(await key(event))
    const values = paths.map((path) => argumentAt(event.toolUse.input, path))
    const parts = values.map((value) => looseKeyText(value instanceof Date ? value.toJSON() : value))
    return parts.includes(undefined) ? undefined : JSON.stringify(parts)
  }

  return toolGuard('atMostOnce', options, paths.length > 0 ? [paths] : [], async (untyped) => {
    const event = untyped as BeforeToolCallEvent<Input>
    const { state, toolUse } = event
    const text = await keyOf(event)
    if (text === undefined) {
      return deny(`${toolUse.name} runs once for each ${keyName}, and this call has no text or number for that.`)
    }
    const scope = await state.shared(text)
    const holder = scope.get<string>('call')
    // A store may fail after it has given this call the key. When the call is resumed, it must know the key for its own.
    const id = state.call.get<string>('id') ?? crypto.randomUUID()
    state.call.set('id', id)
    scope.set('call', id)
    const isRepeat = holder !== undefined && holder !== id
    const problem = `A call with the same ${keyName} has already started, and may have taken effect.`
    if (isRepeat && event.asked && state.call.get('askedAbout') !== holder) {
      return deny(`${problem} It is not the call that the approver was told of.`)
    }
    if (isRepeat) state.call.set('askedAbout', holder)
    const action = await respond(event, isRepeat ? problem : undefined)
    // With a record, a crash leaves the call in doubt for a person to look into, and not just a key that is used up.
    return action.type === 'proceed' ? proceed({ once: true }) : action
  })
}
