import { setTimeout as sleep } from 'node:timers/promises'
import {
  type BedrockAgentCoreClient,
  CreateEventCommand,
  type Event,
  GetEventCommand,
  ListEventsCommand,
} from '@aws-sdk/client-bedrock-agentcore'
import { ReinsError } from '@reins/core'
import { checkSchema, SCHEMA } from './schema.ts'

export interface Scope {
  readonly memoryId: string
  readonly actorId: string
  readonly sessionId: string
}

/** One event. Timestamps tie within a second, so `revision` alone orders the writes to a key. */
export interface Write {
  readonly key: string
  readonly revision: number
  readonly version: string
  readonly index: readonly string[]
  readonly value: string
}

// The service takes 100 items of 100 KB in an event, and lists 100 events at a time.
const MAX_ITEMS = 100
const ITEM_CHARS = 96_000
const PAGE = 100
const MAX_BYTES = (MAX_ITEMS * ITEM_CHARS * 3) / 4
// The quotas count requests by the second, so a throttled one has a new allowance after that long.
const QUOTA_WINDOW_MS = 1000
const THROTTLED_ATTEMPTS = 5
const TAG = /^reins:(\d+):/

/** Base64 text, whose size on the wire is known and which can be cut anywhere. */
function encode(write: Write): { blob: string }[] {
  const bytes = Buffer.from(JSON.stringify(write))
  if (bytes.length > MAX_BYTES) {
    const message = `The record ${write.key} takes ${bytes.length} bytes, and an AgentCore Memory event holds ${MAX_BYTES}.`
    throw new ReinsError('limit_exceeded', message)
  }
  const text = bytes.toString('base64')
  return Array.from({ length: Math.ceil(text.length / ITEM_CHARS) }, (_, item) => ({
    blob: `reins:${SCHEMA}:${text.slice(item * ITEM_CHARS, (item + 1) * ITEM_CHARS)}`,
  }))
}

/** Gives nothing for an event that someone else wrote, such as a conversation turn. */
function decode({ eventId, payload = [] }: Event): Write | undefined {
  const blobs = payload.map(({ blob }) => (typeof blob === 'string' ? blob : ''))
  const schema = TAG.exec(blobs[0] ?? '')?.[1]
  if (!schema) return undefined
  checkSchema(Number(schema), `The event ${eventId}`)
  try {
    return JSON.parse(Buffer.from(blobs.map((blob) => blob.replace(TAG, '')).join(''), 'base64').toString())
  } catch {
    throw new ReinsError('store_failed', `The event ${eventId} is damaged.`)
  }
}

/** Whatever the client's own retries, which may be few and may all fall within one second. */
async function outlastThrottling<T>(send: () => Promise<T>): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await send()
    } catch (error) {
      const throttled = error instanceof Error && /^Throttl(ed|ing)Exception$/.test(error.name)
      if (!throttled || attempt === THROTTLED_ATTEMPTS) throw error
      await sleep(QUOTA_WINDOW_MS)
    }
  }
}

/** One session's events, folded into the latest write to each key. Events never change, so each is read once. */
export class EventLog {
  readonly #client: BedrockAgentCoreClient
  readonly #scope: Scope
  readonly #seen = new Set<string | undefined>()
  readonly #latest = new Map<string, Write>()
  readonly #versions = new Map<string, string>()
  readonly #forked = new Set<string>()
  #listedAt = Number.NEGATIVE_INFINITY

  constructor(client: BedrockAgentCoreClient, scope: Scope) {
    this.#client = client
    this.#scope = scope
  }

  /** When the last whole listing began, by `performance.now()`. Every event from before then is known. */
  get listedAt(): number {
    return this.#listedAt
  }

  /** Reads every page, since the service promises no order. */
  async refresh(): Promise<void> {
    const began = performance.now()
    const includePayloads = this.#seen.size === 0
    let nextToken: string | undefined
    do {
      const request = new ListEventsCommand({ ...this.#scope, includePayloads, maxResults: PAGE, nextToken })
      const page = await this.#send('ListEvents', () => this.#client.send(request))
      for (const listed of page.events ?? []) {
        if (this.#seen.has(listed.eventId)) continue
        const write = decode(includePayloads ? listed : await this.#fetch(listed.eventId))
        if (write) this.#fold(write)
        this.#seen.add(listed.eventId)
      }
      nextToken = page.nextToken
    } while (nextToken)
    this.#listedAt = began
  }

  async append(write: Write): Promise<void> {
    const request = new CreateEventCommand({
      ...this.#scope,
      payload: encode(write),
      eventTimestamp: new Date(),
      clientToken: write.version,
      extractionMode: 'SKIP',
    })
    const { event } = await this.#send('CreateEvent', () => this.#client.send(request))
    this.#fold(write)
    this.#seen.add(event?.eventId)
  }

  refuseIfForked(key: string): void {
    if (this.#forked.has(key)) {
      const message = `Two writers changed ${key} at once in session ${this.#scope.sessionId}, so it cannot be trusted. AgentCore Memory allows one writer per session: use PostgreSQL or S3 for more.`
      throw new ReinsError('conflict', message)
    }
  }

  latest(key: string): Write | undefined {
    this.refuseIfForked(key)
    return this.#latest.get(key)
  }

  all(): Iterable<Write> {
    return this.#latest.values()
  }

  #fold(write: Write): void {
    const slot = `${write.revision}/${write.key}`
    if ((this.#versions.get(slot) ?? write.version) !== write.version) this.#forked.add(write.key)
    this.#versions.set(slot, write.version)
    if (write.revision > (this.#latest.get(write.key)?.revision ?? 0)) this.#latest.set(write.key, write)
  }

  async #fetch(eventId: string | undefined): Promise<Event> {
    const request = new GetEventCommand({ ...this.#scope, eventId })
    const { event } = await this.#send('GetEvent', () => this.#client.send(request))
    if (!event)
      throw new ReinsError('store_failed', `AgentCore Memory listed the event ${eventId} and did not return it.`)
    return event
  }

  #send<T>(action: 'CreateEvent' | 'GetEvent' | 'ListEvents', send: () => Promise<T>): Promise<T> {
    return outlastThrottling(send).catch((cause: Error) => {
      const said = `AgentCore Memory ${this.#scope.memoryId}: ${cause.name}: ${cause.message}`
      const permission = `bedrock-agentcore:${action}`
      const unnamed = cause.name === 'AccessDeniedException' && !said.includes(permission)
      const message = unnamed ? `${said.replace(/\.$/, '')}. The role needs ${permission}.` : said
      throw new ReinsError('store_failed', message, { cause })
    })
  }
}
