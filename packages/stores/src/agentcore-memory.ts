import { randomUUID } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { BedrockAgentCoreClient } from '@aws-sdk/client-bedrock-agentcore'
import { ReinsError, type Store } from '@reins/core'
import { EventLog, type Scope, type Write } from './agentcore-log.ts'
import { AWS_TIMEOUTS } from './aws-timeouts.ts'
import { entryRange } from './schema.ts'

export interface AgentCoreMemoryStoreOptions {
  /** The id or ARN of a Memory resource that exists. */
  readonly memoryId: string
  readonly actorId: string
  readonly sessionId: string
  /** The default takes its region and credentials from the environment, and tries a request 8 times. */
  readonly client?: BedrockAgentCoreClient
}

const IDS: Record<keyof Scope, readonly [pattern: RegExp, rule: string]> = {
  memoryId: [
    /^(arn:[a-z-]+:bedrock-agentcore:[a-z0-9-]+:\d{12}:memory\/)?[a-zA-Z][\w-]{0,99}-[a-zA-Z0-9]{10}$/,
    'the id or ARN of a Memory resource, such as approvals-a1B2c3D4e5',
  ],
  actorId: [
    /^(?!.*::)(?!.*:$)[a-zA-Z0-9][\w/:-]{0,254}$/,
    'up to 255 letters, digits, - _ / and single inner colons, starting with a letter or digit',
  ],
  sessionId: [/^[a-zA-Z0-9][\w-]{0,99}$/, 'up to 100 letters, digits, - and _, starting with a letter or digit'],
}

// A session allows 20 listings and 10 writes a second. So a listing is reused for a moment, and a write waits a little
// longer than that before it resolves: by then no process still relies on a listing that lacks it.
const LISTING_LASTS_MS = 90
const WRITE_WAITS_MS = 100

/** Shared by every store in the process, since a server makes one for each request. */
const queues = new Map<string, Promise<unknown>>()

function inTurn<T>(queue: string, step: () => Promise<T>): Promise<T> {
  const result = (queues.get(queue) ?? Promise.resolve()).then(step)
  const leave = (): void => {
    if (queues.get(queue) === tail) queues.delete(queue)
  }
  const tail = result.then(leave, leave)
  queues.set(queue, tail)
  return result
}

/**
 * A store in one session of AgentCore Memory. The service has no compare-and-swap, so only one process may write to a
 * session at a time. Tested against the documented API, and not against the live service. Each write is one event, so
 * use an actor of its own if other code reads the session.
 *
 * A listing takes a request for each 100 events and serves reads for 90 ms. A write waits 100 ms and lists again to
 * look for a second writer. A session allows 20 listings and 10 writes a second, and a throttled request is sent
 * up to four more times, a second apart. Release 1's writes do not wait, so another process may take 90 ms to see them.
 */
export function agentCoreMemoryStore(options: AgentCoreMemoryStoreOptions): Store {
  for (const [name, [pattern, rule]] of Object.entries(IDS)) {
    const id: unknown = options?.[name as keyof Scope]
    if (typeof id !== 'string' || !pattern.test(id)) {
      throw new ReinsError('invalid_config', `The \`${name}\` of agentCoreMemoryStore must be ${rule}.`)
    }
  }
  const { memoryId, actorId, sessionId } = options
  const client = options.client ?? new BedrockAgentCoreClient({ maxAttempts: 8, requestHandler: AWS_TIMEOUTS })
  const log = new EventLog(client, { memoryId, actorId, sessionId })
  const queue = JSON.stringify([memoryId.split('/').at(-1), actorId, sessionId])

  /** Learns of every write that had resolved by this time. */
  async function catchUp(time: number): Promise<void> {
    if (time - log.listedAt >= LISTING_LASTS_MS) await log.refresh()
  }

  /** The time is that of the call, so reads that wait together share one listing however long it takes. */
  function read<T>(step: () => T): Promise<T> {
    const calledAt = performance.now()
    return inTurn(queue, () => catchUp(calledAt).then(step))
  }

  return {
    perSession: true,

    get: (key) =>
      read(() => {
        const write = log.latest(key)
        return write && { value: write.value, version: write.version }
      }),

    put: (key, value, expected, index = []) =>
      inTurn(queue, async () => {
        await catchUp(performance.now())
        const current = log.latest(key)
        if (current?.version !== expected) return undefined
        const revision = (current?.revision ?? 0) + 1
        const version = randomUUID()
        // A write that failed may have landed, so it waits too.
        await log
          .append({ key, revision, version, index: [...new Set(index)], value })
          .finally(() => sleep(WRITE_WAITS_MS))
        // Looking again catches a second writer, as far as the service already shows its event, before a tool runs.
        await log.refresh()
        log.refuseIfForked(key)
        return version
      }),

    list: ({ prefix, after, limit }) =>
      read(() => {
        const [from, to] = entryRange(prefix, after)
        return [...log.all()]
          .flatMap(({ key, index }) => index.map((entry) => ({ entry, key })))
          .filter(({ entry }) => entry >= from && entry < to)
          .sort((a, b) => (a.entry < b.entry ? -1 : 1))
          .slice(0, limit)
          .map(({ entry, key }) => {
            const { value, version } = log.latest(key) as Write
            return { entry, key, value, version }
          })
      }),
  }
}
