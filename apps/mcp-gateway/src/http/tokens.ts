// Whom each bearer token stands for. No message quotes a name: with a pair the wrong way round, that is the token.
import { createHash, timingSafeEqual } from 'node:crypto'
import { readFile } from 'node:fs/promises'
import { messageOf } from '../log.ts'

/** Gives the principal for an `Authorization` header, or nothing for an unknown token. */
export type Authenticate = (authorization: string | undefined) => string | undefined

const FORM = 'must be JSON in UTF-8, of the form { "principal": "token" }, with no comments or trailing commas.'

const digestOf = (token: string): Buffer => createHash('sha256').update(token).digest()

function parse(bytes: Uint8Array): unknown {
  try {
    return JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes))
  } catch {
    // The parser's own message would quote a token.
    return undefined
  }
}

export async function readTokens(file: string): Promise<Authenticate> {
  const bytes = await readFile(file).catch((error: unknown) => {
    throw new Error(`Cannot read --tokens: ${messageOf(error)}`)
  })
  if (bytes.length === 0) throw new Error(`${file} is empty. It ${FORM}`)
  const tokens = parse(bytes)
  if (typeof tokens !== 'object' || !tokens || Array.isArray(tokens)) throw new Error(`${file} ${FORM}`)
  const holders = Object.entries(tokens).map(([name, token], index, entries) => {
    const problem = (what: string): Error => new Error(`${file}: in entry ${index + 1}, ${what}.`)
    if (!name.trim()) throw problem('the principal is blank')
    if (typeof token !== 'string' || !/^[\w.~+/=-]{16,}$/.test(token))
      throw problem('the token must be a string of at least 16 letters, digits or any of - . _ ~ + / =')
    if (entries.findIndex(([, other]) => other === token) < index)
      throw problem('the token is that of an earlier entry')
    return { principal: name.trim(), digest: digestOf(token) }
  })
  if (holders.length === 0) throw new Error(`${file} names no principal. It ${FORM}`)
  return (authorization = '') => {
    const given = digestOf(/^Bearer +(\S+)$/i.exec(authorization)?.[1] ?? '')
    // Every token is compared, so the time taken says nothing about any.
    return holders.filter(({ digest }) => timingSafeEqual(digest, given))[0]?.principal
  }
}
