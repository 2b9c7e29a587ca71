import {
  type Awaitable,
  type BeforeToolCallEvent,
  deny,
  type Handler,
  type Json,
  proceed,
  type ToolSpec,
  transform,
} from '@reins/core'
import { isDeepStrictEqual } from '../builtins.ts'
import { checkOptions, isRecord, type Rule, required } from '../options.ts'
import { warn } from '../warning.ts'
import { TOOL_GUARD, type ToolGuardOptions, toolGuard } from './guard.ts'

export interface FixedArgumentsOptions extends ToolGuardOptions {
  /** By top-level argument. A function gives the value for each call, and `undefined` from it denies. */
  readonly values: Readonly<Record<string, Json | ((event: BeforeToolCallEvent) => Awaitable<Json | undefined>)>>
}

const VALUES: Rule = [
  (values) => isRecord(values) && Object.keys(values).length > 0 && !Object.values(values).includes(undefined),
  "an object such as { currency: 'EUR' }, with no value undefined",
]

/** A misspelt key would leave the real argument to the model. It is only a warning, since a key may be hidden on purpose. */
function reportUnknown(keys: readonly string[], { name, inputSchema }: ToolSpec): void {
  const known = isRecord(inputSchema) && isRecord(inputSchema.properties) ? Object.keys(inputSchema.properties) : []
  if (known.length === 0) return
  for (const key of keys.filter((each) => !known.includes(each))) {
    const advice = 'Correct it, unless the tool takes it without telling the model.'
    warn('REINS_UNMATCHED_ARGUMENT', `fixedArguments: "${key}" is none of ${name}'s ${known.join(', ')}. ${advice}`)
  }
}

/** The tool's schema may have made a Date of the fixed text, at any depth. */
function holds(actual: unknown, fixed: Json): boolean {
  if (isDeepStrictEqual(actual, fixed)) return true
  if (actual instanceof Date) return typeof fixed === 'string' && actual.getTime() === Date.parse(fixed)
  if (Array.isArray(actual) && Array.isArray(fixed)) {
    return actual.length === fixed.length && actual.every((item, i) => holds(item, fixed[i]))
  }
  if (!isRecord(actual) || !isRecord(fixed)) return false
  const entries = Object.entries(fixed)
  const holdsEntry = ([key, item]: [string, unknown]) => Object.hasOwn(actual, key) && holds(actual[key], item as Json)
  return entries.length > 0 && entries.length === Object.keys(actual).length && entries.every(holdsEntry)
}

/** Sets arguments whatever the model proposed, and denies the call if anyone changes them afterwards. */
export function fixedArguments(options: FixedArgumentsOptions): Handler {
  checkOptions('fixedArguments', options, { ...TOOL_GUARD, values: required(VALUES) })
  const values = Object.entries(options.values)
  const keys = Object.keys(options.values)
  const checked = new Set<string>()
  return toolGuard('fixedArguments', options, [keys], async (event) => {
    const { name, input } = event.toolUse
    const tool = checked.has(name) ? undefined : event.tools?.find((each) => each.name === name)
    if (tool) {
      checked.add(name)
      reportUnknown(keys, tool)
    }
    const wrong: [key: string, value: Json][] = []
    for (const [key, source] of values) {
      // The gate's copy of the arguments is made of plain objects, so this one has to be.
      const value = structuredClone(typeof source === 'function' ? await source(event) : source)
      if (value === undefined) return deny(`The argument ${key} of ${name} is fixed, and has no value for this call.`)
      if (!holds(input[key], value)) wrong.push([key, value])
    }
    if (wrong.length === 0) return proceed()
    // When a handler judges again, a Transform counts as Proceed.
    if (event.replay) return deny(`These arguments of ${name} are fixed: ${wrong.map(([key]) => key).join(', ')}.`)
    return transform(({ toolUse }: BeforeToolCallEvent) => {
      toolUse.input = { ...toolUse.input, ...Object.fromEntries(wrong) }
    })
  })
}
