// The schema that all tools share. Like a real one it drops unknown keys, coerces a type and adds a default.
import type { ToolInput } from '../../src/index.ts'

export interface Schema {
  readonly max: number
  /** The three ways in which validators report. */
  readonly style: 'parse' | 'safeParse' | 'standard'
}

export const DEFAULTS = { currency: 'EUR' }

/** Gives `undefined` for arguments that the schema refuses. */
export function parse(schema: Schema, { amount, memo, apiKey }: ToolInput): ToolInput | undefined {
  if (!(Number(amount) > 0 && Number(amount) <= schema.max)) return undefined
  return { amount: Number(amount), memo, ...(apiKey !== undefined && { apiKey }), ...DEFAULTS }
}

export function validator(schema: Schema): (input: ToolInput) => unknown {
  const message = 'amount is out of range'
  return (input) => {
    const data = parse(schema, input)
    if (schema.style === 'standard') return data ? { value: data } : { issues: [{ message }] }
    if (schema.style === 'safeParse') return data ? { success: true, data } : { success: false, error: { message } }
    if (!data) throw new Error(message)
    return data
  }
}
