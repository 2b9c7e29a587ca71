// The host's schema check, and what it may change.
import type { CallOptions } from '../api/run.ts'
import type { ToolInput } from '../api/values.ts'
import { copyArguments, isPlain, same } from '../json.ts'
import { isThenable, type Later } from '../later.ts'

type Validate = NonNullable<CallOptions['validate']>

export type Checked = { readonly input: ToolInput; readonly invalid?: undefined } | { readonly invalid: string }

function invalid(why: unknown): Checked {
  const texts = [why].flat().map((one) => (typeof one === 'string' ? one : (one as Error | undefined)?.message))
  return { invalid: `INVALID_ARGUMENTS: ${texts.filter(Boolean).join('; ') || 'they do not fit the schema.'}` }
}

function read(returned: unknown, input: ToolInput): Checked {
  if (returned === undefined || returned === true) return { input }
  if (!isPlain(returned)) return invalid(returned)
  // A verdict such as `safeParse` or a Standard Schema gives must never be taken for the arguments.
  const has = (key: string): boolean => key in returned && !(isPlain(input) && key in input)
  if (has('issues') && returned.issues) return invalid(returned.issues)
  if (has('success') && returned.success === false) return invalid(returned.error)
  const wrapped = has('success') ? returned.data : has('value') && returned.value
  return { input: isPlain(wrapped) ? wrapped : returned }
}

/** `validate` gets a copy, since some validators fill in defaults in place. */
export function check(validate: Validate, original: ToolInput): Later<Checked> {
  const input = copyArguments(original)
  try {
    const returned = validate(input)
    return isThenable(returned)
      ? Promise.resolve(returned).then((value) => read(value, input), invalid)
      : read(returned, input)
  } catch (error) {
    return invalid(error)
  }
}

/** `coerced` with its defaults and changes of type, but with every value that `given` already had. */
export function keepingValues(given: unknown, coerced: unknown): unknown {
  if (Array.isArray(given) && Array.isArray(coerced) && given.length === coerced.length) {
    return given.map((item, i) => keepingValues(item, coerced[i]))
  }
  if (isPlain(given) && isPlain(coerced)) {
    const entries = Object.entries(coerced)
    return Object.fromEntries(
      entries.map(([key, item]) => [key, Object.hasOwn(given, key) ? keepingValues(given[key], item) : item]),
    )
  }
  return typeof given === typeof coerced ? given : coerced
}

/**
 * Checks arguments that descend from ones the schema has already coerced. A coercion that does not leave its own output
 * alone, such as dollars to cents, has been applied once and must not be again.
 */
export async function checkAgain(validate: Validate, input: ToolInput): Promise<Checked> {
  const once = await check(validate, input)
  if (once.invalid !== undefined || same(once.input, input)) return once
  const twice = await check(validate, once.input)
  const stable = twice.invalid === undefined && same(twice.input, once.input)
  return stable ? once : { input: keepingValues(input, once.input) as ToolInput }
}
