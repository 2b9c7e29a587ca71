// The host's schema check. `validate` may return the arguments or a verdict on them, and the two are told apart here.
import type { CallOptions } from '../api/run.ts'
import type { ToolInput } from '../api/values.ts'
import { same } from '../differences.ts'
import { copyArguments, isPlain } from '../json.ts'

export type Checked = { readonly input: ToolInput; readonly refusal?: undefined } | { readonly refusal: string }

export type SchemaCheck = (input: ToolInput) => Promise<Checked>

type Validate = NonNullable<CallOptions['validate']>

const AMBIGUOUS =
  'the schema check gave a value that could be either its verdict or the arguments. If it gives the arguments, pass it as `parse` in place of `validate`.'

/** The keys that verdicts have: those of `safeParse` in Zod and Valibot, of Standard Schema, and of others like them. */
const VERDICT_KEYS = 'success valid ok typed issues error errors data value output rawValue'.split(' ')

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

/** An error, or one of its issues. */
interface Problem {
  readonly message?: string
  readonly path?: unknown
  readonly issues?: unknown
}

function describe(problem: Problem | string | undefined): string {
  if (typeof problem === 'string') return problem
  const { message = '', path, issues } = problem ?? {}
  // The message of Zod's error is its issues as JSON, which no approver should have to read.
  if (Array.isArray(issues) && issues.length > 0) return issues.map(describe).join('; ')
  const keys = Array.isArray(path) ? path.map((step) => String(step?.key ?? step)) : []
  return keys.length > 0 ? `${keys.join('.')}: ${message}` : message
}

function refused(why: unknown): Checked {
  const texts = ([why].flat() as Problem[]).map(describe)
  return { refusal: texts.filter(Boolean).join('; ') || 'they do not fit the schema.' }
}

const hasOnlyVerdictKeys = (value: object): boolean => Object.keys(value).every((key) => VERDICT_KEYS.includes(key))

const isFilled = (value: unknown): boolean => (Array.isArray(value) ? value.length > 0 : Boolean(value))

/** What `returned` would say if it were a verdict on `input`, or nothing if it cannot be one. */
function asVerdict(returned: Record<string, unknown>, input: ToolInput): Checked | undefined {
  const { success, valid, ok, issues, error, errors } = returned
  const isBare = hasOnlyVerdictKeys(returned)
  const flags = isBare ? [success, valid, ok] : [success]
  const problems = [issues, ...(isBare || error instanceof Error ? [error, errors] : [])].find(isFilled)
  if (flags.includes(false) || problems) return refused(problems ?? error)
  const inner = flags.includes(true) ? (returned.data ?? returned.output ?? returned.value) : returned.value
  if (isPlain(inner)) return { input: inner }
  return isBare && flags.includes(true) ? { input } : undefined
}

/** Whether `output` could be what a schema made of `input`. */
function resembles(output: unknown, input: unknown): boolean {
  if (!isPlain(output) || !isPlain(input)) return same(output, input)
  return same(output, input) || Object.keys(input).some((key) => Object.hasOwn(output, key))
}

async function interpret(returned: Record<string, unknown>, input: ToolInput, validate: Validate): Promise<Checked> {
  const verdict = asVerdict(returned, input)
  if (!verdict) return { input: returned }
  const refuses = verdict.refusal !== undefined
  const isBare = hasOnlyVerdictKeys(returned)
  // Arguments hold no error object, and do not hold the whole input one level down.
  if (returned.error instanceof Error || (!refuses && verdict.input !== input && same(verdict.input, input)))
    return verdict

  // They do carry on the input at their top level. A key that verdicts have too counts only with its value.
  const keys = isPlain(input) ? Object.keys(input) : []
  const kept = keys.filter((key) =>
    VERDICT_KEYS.includes(key) ? resembles(returned[key], input[key]) : Object.hasOwn(returned, key),
  )
  const fitsVerdict = refuses ? isBare : resembles(verdict.input, input)
  if ((fitsVerdict && kept.length === 0) || (await givesVerdicts(validate))) return verdict
  // The model can add any key, so what reads as a refusal has to carry on the whole input to count as arguments.
  const fitsArguments = refuses ? kept.length > 0 && kept.length === keys.length : kept.length > 0 || !isBare
  const fitsBoth = isBare && fitsVerdict && !same(returned, input)
  return fitsArguments && !fitsBoth ? { input: returned } : { refusal: AMBIGUOUS }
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
