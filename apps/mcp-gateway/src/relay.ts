import type { Notification, Request, RequestOptions, Result, StandardSchemaV1 } from '@modelcontextprotocol/server'

/** The longest that a timer can wait. Whoever sent the request keeps its own time-out. */
const NO_TIMEOUT_MS = 2 ** 31 - 1

const AS_IT_IS: StandardSchemaV1<unknown, Result> = {
  '~standard': { version: 1, vendor: 'reins', validate: (value) => ({ value: value as Result }) },
}

interface Peer {
  request(request: Request, schema: typeof AS_IT_IS, options: RequestOptions): Promise<Result>
}

/** The part of either side's request context that a relay needs. */
export interface Origin {
  readonly signal: AbortSignal
  readonly _meta?: { readonly progressToken?: string | number }
  notify(notification: Notification): Promise<void>
}

export function sendProgress(origin: Origin, progress: object): void {
  const progressToken = origin._meta?.progressToken
  if (progressToken === undefined) return
  // Progress that finds nobody listening is of no consequence.
  origin.notify({ method: 'notifications/progress', params: { ...progress, progressToken } }).catch(() => {})
}

export function send(peer: Peer, { method, params }: Request, options: RequestOptions): Promise<Result> {
  return peer.request({ method, params }, AS_IT_IS, { timeout: NO_TIMEOUT_MS, ...options })
}

/** Passes a request on, with its cancellation, and its progress back. */
export function relay(peer: Peer, request: Request, origin: Origin): Promise<Result> {
  const wanted = origin._meta?.progressToken !== undefined
  return send(peer, request, {
    signal: origin.signal,
    onprogress: wanted ? (progress) => sendProgress(origin, progress) : undefined,
  })
}
