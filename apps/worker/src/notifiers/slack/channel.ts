// One channel, through Slack's own client.
import type { WebClient } from '@slack/web-api'
import { DeliveryError } from '../post-json.ts'
import type { Message } from './message.ts'
import { Pace } from './pace.ts'

export interface ChannelSettings {
  readonly token: string
  readonly channel: string
  readonly slackApiUrl?: string | undefined
  readonly timeoutMs: number
  readonly postIntervalMs: number
}

/** Where a message is. `channel` is an id, which an update needs even if the post named the channel. */
export interface Place {
  readonly channel: string
  readonly ts: string
}

/** Slack answered, and said no. */
class Refusal extends DeliveryError {
  readonly code: string

  constructor(code: string, message: string) {
    super(message)
    this.code = code
  }
}

export const isRefusal = (error: unknown, codes: readonly string[]): boolean =>
  error instanceof Refusal && codes.includes(error.code)

const ADVICE: Readonly<Record<string, string>> = {
  not_in_channel: 'Invite the app to the channel.',
  channel_not_found: "Check the channel's id, and invite the app if the channel is private.",
  missing_scope: 'Give the app the scope chat:write, and install it again.',
  invalid_auth: "Check `token`, which is the app's Bot User OAuth Token.",
}

/** `chat.update` would otherwise look for links and names in the text. */
const LITERAL = { parse: 'none', link_names: false } as const
const UNADORNED = { ...LITERAL, mrkdwn: false, unfurl_links: false, unfurl_media: false } as const

/** Take a turn from `posts` or `updates` first. A request is never aborted, since a post's `ts` would be lost. */
export class Channel {
  readonly posts: Pace
  /** Slack limits updates by the minute, and says when there have been too many. */
  readonly updates = new Pace(0)
  readonly #settings: ChannelSettings
  #client: WebClient | undefined

  constructor(settings: ChannelSettings) {
    this.#settings = settings
    this.posts = new Pace(settings.postIntervalMs)
  }

  async post(message: Message): Promise<Place> {
    const request = { ...message, ...UNADORNED, channel: this.#settings.channel }
    const { channel, ts } = await this.#call(this.posts, ({ chat }) => chat.postMessage(request))
    if (!channel || !ts) throw new DeliveryError('Slack took the message, but did not say where it is.')
    return { channel, ts }
  }

  /** A reply that stays in its thread reaches only those who follow the thread. */
  async reply({ channel, ts }: Place, message: Message): Promise<void> {
    const request = { ...message, ...UNADORNED, channel, thread_ts: ts, reply_broadcast: true }
    await this.#call(this.posts, ({ chat }) => chat.postMessage(request))
  }

  async update({ channel, ts }: Place, message: Message): Promise<void> {
    await this.#call(this.updates, ({ chat }) => chat.update({ ...message, ...LITERAL, channel, ts }))
  }

  async #call<Result>(pace: Pace, request: (client: WebClient) => Promise<Result>): Promise<Result> {
    const { LogLevel, WebAPIPlatformError, WebAPIRateLimitedError, WebClient } = await import('@slack/web-api')
    const { token, channel, slackApiUrl, timeoutMs } = this.#settings
    // Left to itself the client retries for half an hour, and may post twice. The worker does the retrying.
    const once = { retryConfig: { retries: 0 }, rejectRateLimitedCalls: true }
    this.#client ??= new WebClient(token, { ...once, slackApiUrl, timeout: timeoutMs, logLevel: LogLevel.ERROR })
    try {
      return await request(this.#client)
    } catch (error) {
      if (error instanceof WebAPIRateLimitedError) {
        pace.holdFor(error.retryAfter * 1000)
        throw new DeliveryError(`Slack asks for a pause of ${error.retryAfter} s.`, error.retryAfter * 1000)
      }
      if (!(error instanceof WebAPIPlatformError)) throw error
      // The client gives a body that is not JSON, such as a proxy's page, as the code.
      const code = /^\w{1,80}$/.test(error.data.error) ? error.data.error : 'an answer that is not from its API'
      throw new Refusal(code, `Slack refused a message for ${channel}: ${code}. ${ADVICE[code] ?? ''}`.trim())
    }
  }
}
