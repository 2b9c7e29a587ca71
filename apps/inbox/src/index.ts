import { inboxApp } from './server/app.ts'
import type { InboxOptions, Person } from './server/options.ts'

export type { InboxOptions, Person }

/**
 * The page and its API as a Fetch handler, to mount in your own server. Pass requests on with their whole path. It
 * answers 401 without a valid token, and 403 to another site or an unknown host name, and cannot be framed. A page's
 * `next` can give away when a hidden call was made. "Earlier in this session" shows the last 20 of at most 1,000
 * records.
 */
export function createInbox(options: InboxOptions): (request: Request) => Promise<Response> {
  return inboxApp(options)
}
