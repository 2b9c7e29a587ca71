// Checks arguments against a server's JSON Schema. The SDK's own check refuses ordinary calls that the server would take.
import { addFormats } from '@modelcontextprotocol/server/validators/ajv'
import type { ToolInput } from '@reins/core'
import { Ajv2019 } from 'ajv/dist/2019.js'
import { Ajv2020 } from 'ajv/dist/2020.js'
import draft04 from 'ajv-draft-04'

/** A schema seldom names its draft, or names the wrong one. Ajv2019 reads draft 7 too. */
const DRAFTS = [Ajv2020, Ajv2019, draft04.default]

/** Much that is valid without the `u` flag, such as `\_`, is a syntax error with it. */
function compilePattern(pattern: string): RegExp {
  try {
    return new RegExp(pattern, 'u')
  } catch {
    return new RegExp(pattern)
  }
}

const OPTIONS = {
  strict: false,
  validateSchema: false,
  allErrors: true,
  logger: false,
  // In floating point, 19.99 is no multiple of 0.01.
  multipleOfPrecision: 6,
  code: { regExp: Object.assign(compilePattern, { code: 'compilePattern' }) },
} as const

function compile(schema: object, validateFormats: boolean) {
  const errors: unknown[] = []
  for (const Draft of DRAFTS) {
    try {
      const ajv = new Draft({ ...OPTIONS, validateFormats })
      if (validateFormats) addFormats(ajv)
      const validate = ajv.compile(schema)
      return (input: ToolInput) => (validate(input) ? undefined : ajv.errorsText(validate.errors))
    } catch (error) {
      errors.push(error)
    }
  }
  throw errors[0]
}

/** Throws if the schema cannot be read. The check throws if the arguments do not fit it. */
export function argumentCheck(schema: object): (input: ToolInput) => void {
  const problemWith = compile(schema, false)
  let byFormat: typeof problemWith | undefined
  return (input) => {
    const problem = problemWith(input)
    if (problem === undefined) return
    // A `format` refuses nothing, but it may be all that tells the branches of a `oneOf` apart.
    byFormat ??= compile(schema, true)
    if (byFormat(input) !== undefined) throw new Error(problem)
  }
}
