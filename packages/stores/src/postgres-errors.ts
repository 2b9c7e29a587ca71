import { ReinsError } from '@reins/core'
import type pg from 'pg'

const NO_PRIVILEGE = '42501'
/** What CREATE TABLE says when the role may use no schema in its search path. */
const NO_SCHEMA = '3F000'
/** A character that the encoding lacks, and bytes that are no character. */
const BAD_CHARACTER = ['22P05', '22021']

interface Circumstances {
  /** What the statement needs. The server's refusal names a table and no privilege. */
  readonly privileges: string
  /** The database's, once it is known. */
  readonly encoding: string | undefined
  readonly password: string | undefined
}

export const encodingAdvice = (encoding: string): string =>
  `The database's encoding is ${encoding}, which cannot hold this text. Use a database created with ENCODING 'UTF8'.`

function adviceFor(
  { code = '', detail }: pg.DatabaseError,
  { privileges, encoding }: Circumstances,
): string | undefined {
  // A refusal to connect says in its detail that CONNECT is missing.
  if (code === NO_PRIVILEGE) return detail ?? `The role needs ${privileges}.`
  if (code === NO_SCHEMA) return 'The search path must name a schema that exists, on which the role has USAGE.'
  if (BAD_CHARACTER.includes(code) && encoding && encoding !== 'UTF8') return encodingAdvice(encoding)
  return undefined
}

/** It carries no `cause`, which could hold the password. */
export function failure(error: unknown, circumstances: Circumstances): ReinsError {
  // A refused connection to a name with several addresses has a code and no message.
  const { message, code } = error as NodeJS.ErrnoException
  const said = message || code || String(error)
  const advice = adviceFor(error as pg.DatabaseError, circumstances)
  const text = advice ? `${said}. ${advice}` : said
  const { password } = circumstances
  return new ReinsError('store_failed', `PostgreSQL: ${password ? text.replaceAll(password, '***') : text}`)
}
