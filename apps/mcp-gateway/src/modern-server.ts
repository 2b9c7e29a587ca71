// What a 2025 server keeps in its session, the gateway keeps for a 2026 one: subscriptions and the log level.
import { setTimeout as sleep } from 'node:timers/promises'
import {
  type Client,
  isSpecType,
  LOG_LEVEL_META_KEY,
  type McpSubscription,
  ProtocolError,
  ProtocolErrorCode,
  type Request,
  type Result,
  type SubscriptionFilter,
} from '@modelcontextprotocol/client'
import { logError } from './log.ts'

const LISTEN_AGAIN_MS = 1000

/** Over HTTP the stream ends whenever the server restarts, so it is opened again until `signal` aborts. */
async function listen(client: Client, filter: SubscriptionFilter, signal?: AbortSignal): Promise<void> {
  async function keepUp(first: McpSubscription): Promise<void> {
    await first.closed
    while (client.transport && !signal?.aborted) {
      await sleep(LISTEN_AGAIN_MS)
      const subscription = await client.listen(filter, { signal }).catch(() => undefined)
      if (!subscription) continue
      if (filter.toolsListChanged)
        await client.fallbackNotificationHandler?.({ method: 'notifications/tools/list_changed' }).catch(logError)
      await subscription.closed
    }
  }
  void keepUp(await client.listen(filter, { signal }))
}

/** A 2026 server tells of changes only on request. */
export async function followChanges(client: Client): Promise<void> {
  const { tools, prompts, resources } = client.getServerCapabilities() ?? {}
  const filter = {
    toolsListChanged: tools?.listChanged,
    promptsListChanged: prompts?.listChanged,
    resourcesListChanged: resources?.listChanged,
  }
  if (Object.values(filter).some(Boolean)) await listen(client, filter)
}

export class ModernServer {
  readonly #client: Client
  readonly #followed = new Map<string, AbortController>()
  /** A 2025 client hears everything until it sets a level. */
  #logLevel = 'debug'

  constructor(client: Client) {
    this.#client = client
  }

  /** Answers the requests that 2026 no longer has. `undefined` for any other, which is for the server. */
  answer({ method, params }: Request): Promise<Result> | undefined {
    const { logging, resources } = this.#client.getServerCapabilities() ?? {}
    if (logging && method === 'logging/setLevel') return this.#setLevel(params?.level)
    if (resources?.subscribe && method === 'resources/subscribe') return this.#subscribe(String(params?.uri))
    if (resources?.subscribe && method === 'resources/unsubscribe') return this.#unsubscribe(String(params?.uri))
    return undefined
  }

  /** A 2026 server logs only for a request that names a level. `envelope` is what a 2026 client sent with its own. */
  withLogLevel<Params extends Request['params']>(params: Params, envelope: object | undefined): Params {
    const level = envelope ? (envelope as Record<string, unknown>)[LOG_LEVEL_META_KEY] : this.#logLevel
    if (level === undefined || !this.#client.getServerCapabilities()?.logging) return params
    return { ...params, _meta: { ...params?._meta, [LOG_LEVEL_META_KEY]: level } }
  }

  async #setLevel(level: unknown): Promise<Result> {
    if (!isSpecType.LoggingLevel(level)) throw new ProtocolError(ProtocolErrorCode.InvalidParams, 'Unknown log level')
    this.#logLevel = level
    return {}
  }

  async #subscribe(uri: string): Promise<Result> {
    if (this.#followed.has(uri)) return {}
    const following = new AbortController()
    this.#followed.set(uri, following)
    await listen(this.#client, { resourceSubscriptions: [uri] }, following.signal).catch((error: unknown) => {
      if (this.#followed.get(uri) === following) this.#followed.delete(uri)
      throw error
    })
    return {}
  }

  async #unsubscribe(uri: string): Promise<Result> {
    this.#followed.get(uri)?.abort()
    this.#followed.delete(uri)
    return {}
  }
}
