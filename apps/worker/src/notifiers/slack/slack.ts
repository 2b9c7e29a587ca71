import { z } from 'zod'
import type { Notifier } from '../../notifier.ts'
import { HTTP_URL, readOptions, TEXT, TIMEOUT_MS } from '../options.ts'
import { Channel } from './channel.ts'
import { Delivery, type Setup } from './delivery.ts'

export interface SlackOptions {
  /** A bot token with the scope `chat:write`. */
  readonly token: string
  /** The channel's id, such as `C0123456789`. */
  readonly channel: string
  /** The inbox's address, for a link to each call. One with a password or a `#` part is refused. */
  readonly inboxUrl?: string
  /** The default is `https://slack.com/api/`. */
  readonly slackApiUrl?: string | undefined
  /** How long one request may take. The default is 10,000. */
  readonly timeoutMs?: number
  /** The least time between two posts from this process. The default is 1,000, which is Slack's limit for a channel. */
  readonly postIntervalMs?: number
  /** Its name in delivery marks and logs. The default is `slack:` and the channel. */
  readonly id?: string
}

/** The inbox's start-up link has its token after `#`, and the whole channel would get it. */
const isPublic = (url: string): boolean => !/#|^[^/]*\/\/[^/]*@/.test(url)

const OPTIONS = z.strictObject({
  // `fetch` would quote a bad header in its error.
  token: TEXT.regex(/^[!-~]*$/, 'must be a token such as xoxb-..., without spaces'),
  channel: TEXT.refine((channel) => !/^xox.[-.]/.test(channel), 'looks like a token'),
  inboxUrl: HTTP_URL.max(2000)
    .refine(isPublic, 'must have no password and no # part, since everyone sees it')
    .optional(),
  slackApiUrl: HTTP_URL.refine(isPublic, 'must have no password and no # part').optional(),
  timeoutMs: TIMEOUT_MS,
  postIntervalMs: z.int().min(0).default(1000),
  id: TEXT.optional(),
})

/**
 * Posts one message for each call, and updates it as the call moves. `slackActions` takes the clicks. An update
 * notifies nobody, so an edit, an escalation and a stuck call also get a reply. A deleted message is posted again at
 * the next event if its call still waits. Under a new `id`, earlier messages are no longer updated.
 */
export function slack(options: SlackOptions): Notifier {
  const settings = readOptions('slack', OPTIONS, options)
  const { id = `slack:${settings.channel}`, inboxUrl, timeoutMs } = settings
  const setup: Setup = { id, inboxUrl, timeoutMs, channel: new Channel(settings), unsaved: new Map() }
  const notify: Notifier = async (event, context) => new Delivery(setup, event, context).run()
  return Object.assign(notify, { id })
}
