import { ReinsError } from '@reins/core'

/** How these stores lay records out. The format inside a record is the business of core. */
export const SCHEMA = 1

export function checkSchema(found: unknown, where: string): void {
  if (found === SCHEMA) return
  if (typeof found === 'number' && found > SCHEMA) {
    const message = `${where} has schema version ${found}, and this Reins reads version ${SCHEMA}. Upgrade Reins.`
    throw new ReinsError('newer_format', message)
  }
  throw new ReinsError('store_failed', `${where} has no valid schema version. Restore it from a backup.`)
}

/** A page lies in `from <= entry < to`. Space and tilde flank the entry alphabet. */
export function entryRange(prefix: string, after = ''): [from: string, to: string] {
  return [after < prefix ? prefix : `${after} `, `${prefix}~`]
}
