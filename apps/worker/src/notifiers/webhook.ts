import { hash } from 'node:crypto'
import { unescape as percentDecoded } from 'node:querystring'
import { Webhook } from 'standardwebhooks'
import { z } from 'zod'
import type { Notifier } from '../notifier.ts'
import { HTTP_URL, readOptions, TEXT, TIMEOUT_MS } from './options.ts'
import { postJson } from './post-json.ts'

export interface WebhookOptions {
  /** A user name and password in it are sent as Basic authentication. */
  readonly url: string
  /** `whsec_` and then at least 24 random bytes in base64. Give two while you replace one: each signs every request. */
  readonly secret: string | readonly string[]
  readonly headers?: Readonly<Record<string, string>>
  /** How long one attempt may take. The default is 10,000. */
  readonly timeoutMs?: number
  /** Its name in delivery marks and logs. The default is made of the URL's host and a hash of the rest. */
  readonly id?: string
}

const WRONG_SECRET = 'must be whsec_ and at least 24 bytes in base64, as from: echo whsec_$(openssl rand -base64 32)'
const SECRET = z
  .string(WRONG_SECRET)
  .trim()
  .transform((secret) => secret.replace(/^whsec_/, ''))
  .refine((key) => z.base64().safeParse(key).success && Buffer.byteLength(key, 'base64') >= 24, WRONG_SECRET)

const OPTIONS = z.strictObject({
  url: HTTP_URL,
  secret: z.preprocess((secret) => [secret].flat(), z.array(SECRET).min(1, WRONG_SECRET)),
  // `Headers` would quote a bad value in its error.
  headers: z.record(z.string().regex(/^[\w-]+$/), z.string().regex(/^[ -~]*$/, 'must be one line of ASCII')).optional(),
  timeoutMs: TIMEOUT_MS,
  id: TEXT.optional(),
})

/** Posts each event as JSON, signed as Standard Webhooks specifies. It obeys `Retry-After` for up to an hour. */
export function webhook(options: WebhookOptions): Notifier {
  const { secret, timeoutMs, id, ...given } = readOptions('webhook', OPTIONS, options)
  const signers = secret.map((key) => new Webhook(key))
  const url = new URL(given.url)
  const fixedHeaders = new Headers(given.headers)
  // `fetch` refuses a URL with credentials.
  if (url.username || url.password) {
    const credentials = Buffer.from(percentDecoded(`${url.username}:${url.password}`))
    fixedHeaders.set('authorization', `Basic ${credentials.toString('base64')}`)
    url.username = url.password = ''
  }

  const notify: Notifier = (event, { signal }) => {
    const body = JSON.stringify(event)
    const now = new Date()
    const headers = new Headers(fixedHeaders)
    headers.set('webhook-id', event.id)
    headers.set('webhook-timestamp', String(Math.floor(now.getTime() / 1000)))
    headers.set('webhook-signature', signers.map((signer) => signer.sign(event.id, now, body)).join(' '))
    return postJson(url, { body, headers, timeoutMs, signal })
  }
  return Object.assign(notify, { id: id ?? `webhook:${url.host}:${hash('sha256', url.href).slice(0, 12)}` })
}
