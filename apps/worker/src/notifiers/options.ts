import { ReinsError } from '@reins/core'
import { z } from 'zod'

export const TEXT = z.string('must be text').trim().min(1, 'must not be blank')
export const HTTP_URL = z.url({
  protocol: /^https?$/,
  error: 'must be an address that starts with https:// or http://',
})
export const TIMEOUT_MS = z
  .int('must be a whole number of milliseconds')
  .min(1)
  .max(2 ** 31 - 1)
  .default(10_000)

/** The error names the option and never its value, which may be a secret. */
export function readOptions<Schema extends z.ZodType>(
  owner: string,
  schema: Schema,
  options: unknown,
): z.output<Schema> {
  const { data, error } = schema.safeParse(options)
  if (!error) return data
  const problems = error.issues.map(({ path, message }) => `${path.join('.')} ${message}`.trim())
  throw new ReinsError('invalid_config', `${owner}: ${problems.join('; ')}.`)
}
