import { inboxApp } from './server/app.ts'
import type { InboxOptions, Person } from './server/options.ts'

export type { InboxOptions, Person }

/** The page and its API as a Fetch handler, to mount in your own server. */
export function createInbox(options: InboxOptions): (request: Request) => Promise<Response> {
  return inboxApp(options)
}
