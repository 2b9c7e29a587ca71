// The host's schema check. `validate` may return the arguments or a verdict on them, and the two are told apart here.
import type { CallOptions } from '../api/run.ts'
import type { ToolInput } from '../api/values.ts'
import { copyArguments, isPlain, same } from '../json.ts'

export type Checked = { readonly input: ToolInput; readonly refusal?: undefined } | { readonly refusal: string }

export type SchemaCheck = (input: ToolInput) => Promise<Checked>

type Validate = NonNullable<CallOptions['validate']>

const AMBIGUOUS =
  'the schema check gave a value that could be either its verdict or the arguments. If it gives the arguments, pass it as `parse` in place of `validate`.'

/** The keys that verdicts have: those of `safeParse` in Zod and Valibot, of Standard Schema, and of JSON Schema validators. */
const VERDICT_KEYS = ['success', 'valid', 'typed', 'issues', 'error', 'errors', 'data', 'value', 'output', 'rawValue']

export function schemaCheckOf({ parse, validate }: CallOptions): SchemaCheck | undefined {
  if (!parse && !validate) return undefined
  return async (original) => {
    // The check gets a copy, since some fill in defaults in place.
    const input = copyArguments(original)
    let returned: unknown
    try {
      returned = await (parse ?? (validate as Validate))(input)
    } catch (error) {
      return refused(error)
    }
    if (returned === undefined || returned === true || returned === input) return { input }
    if (!isPlain(returned)) return refused(returned)
    return parse ? { input: returned } : interpret(returned, input, validate as Validate)
  }
}

function refused(why: unknown): Checked {
  const texts = [why].flat().map((one) => (typeof one === 'string' ? one : (one as Error | undefined)?.message))
  return { refusal: texts.filter(Boolean).join('; ') || 'they do not fit the schema.' }
}

/** What `returned` would say if it were a verdict on `input`, or nothing if it cannot be one. */
function asVerdict(returned: Record<string, unknown>, input: ToolInput): Checked | undefined {
  const { success, valid, issues, error, errors } = returned
  const listsIssues = Array.isArray(issues) ? issues.length > 0 : Boolean(issues)
  if (success === false || valid === false || listsIssues || error instanceof Error) {
    return refused(listsIssues ? issues : (error ?? errors))
  }
  const inner = success === true ? (returned.data ?? returned.output ?? returned.value) : returned.value
  if (isPlain(inner)) return { input: inner }
  const bare = (success === true || valid === true) && Object.keys(returned).every((key) => VERDICT_KEYS.includes(key))
  return bare ? { input } : undefined
}

async function interpret(returned: Record<string, unknown>, input: ToolInput, validate: Validate): Promise<Checked> {
  const verdict = asVerdict(returned, input)
  if (!verdict) return { input: returned }
  const keys = isPlain(input) ? Object.keys(input) : []
  const kept = keys.filter((key) => Object.hasOwn(returned, key))
  const refuses = verdict.refusal !== undefined
  const holdsInput = !refuses && (same(verdict.input, input) || keys.some((key) => Object.hasOwn(verdict.input, key)))
  const onlyVerdictKeys = Object.keys(returned).every((key) => VERDICT_KEYS.includes(key))
  // Arguments would have kept something of the input at their top level.
  if (kept.length === 0 && (holdsInput || (refuses && onlyVerdictKeys))) return verdict
  if (await givesVerdicts(validate)) return verdict
  // The model can add any key, so what reads as a refusal has to carry on the whole input to count as arguments.
  const continuesInput = kept.length > 0 && (!refuses || kept.length === keys.length)
  return continuesInput || (!refuses && !onlyVerdictKeys) ? { input: returned } : { refusal: AMBIGUOUS }
}

/** A check that answers what are plainly no arguments with a failed verdict gives verdicts every time. */
async function givesVerdicts(validate: Validate): Promise<boolean> {
  try {
    const returned = await validate([] as unknown as ToolInput)
    return isPlain(returned) && asVerdict(returned, {})?.refusal !== undefined
  } catch {
    return false
  }
}
