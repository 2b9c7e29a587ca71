// One POST to an address that may itself be a secret, so that errors name only its origin.

/** The worker tries again after `retryAfterMs`, if that is set. */
export class DeliveryError extends Error {
  override readonly name = 'DeliveryError'
  readonly retryAfterMs: number | undefined

  constructor(message: string, retryAfterMs?: number) {
    super(message)
    this.retryAfterMs = retryAfterMs
  }
}

/** A receiver's slip must not put off an approval for days. */
const MAX_RETRY_AFTER_MS = 3_600_000

/** The header holds either seconds or a date. */
function retryAfterMs(header: string | null): number | undefined {
  if (!header) return undefined
  const ms = /^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now()
  return ms > 0 ? Math.min(ms, MAX_RETRY_AFTER_MS) : undefined
}

interface Post {
  readonly body: string
  readonly headers?: Headers
  readonly timeoutMs: number
  readonly signal?: AbortSignal
}

export async function postJson(url: URL, { body, timeoutMs, signal, ...post }: Post): Promise<void> {
  const headers = new Headers(post.headers)
  headers.set('content-type', 'application/json')
  const timeout = AbortSignal.timeout(timeoutMs)
  const stop = signal ? AbortSignal.any([signal, timeout]) : timeout
  const response = await fetch(url, { method: 'POST', body, headers, redirect: 'manual', signal: stop }).catch(
    (error: { cause?: { code?: string } }) => {
      signal?.throwIfAborted()
      if (timeout.aborted) throw new DeliveryError(`${url.origin} did not answer within ${timeoutMs} ms.`)
      throw new DeliveryError(`${url.origin} could not be reached (${error.cause?.code ?? 'the request failed'}).`)
    },
  )
  // The status is the whole answer, whatever becomes of the body.
  response.body?.cancel().catch(() => {})
  if (response.ok) return
  const advice =
    response.status >= 300 && response.status < 400 ? ' Redirects are not followed: give the final URL.' : ''
  const message = `${url.origin} answered ${response.status}.${advice}`
  throw new DeliveryError(message, retryAfterMs(response.headers.get('retry-after')))
}
