// AgentCore Memory's side of the wire, with the id patterns, paging and quotas that AWS documents.
import { BedrockAgentCoreClient } from '@aws-sdk/client-bedrock-agentcore'
import { NodeHttpHandler } from '@smithy/node-http-handler'
import { HttpResponse, http } from 'msw'
import { setupServer } from 'msw/node'

const ENDPOINT = 'http://127.0.0.1:9'
const SESSION = `${ENDPOINT}/memories/:memoryId/actor/:actorId/sessions/:sessionId`
export const MEMORY_ID = 'approvals-a1B2c3D4e5'

/** Requests a second, for one actor and session. */
const QUOTAS = { list: 20, create: 10 }

const failure = (status, type, message) =>
  HttpResponse.json({ message }, { status, headers: { 'x-amzn-errortype': type } })
const invalid = (message) => failure(400, 'ValidationException', message)
const size = (value) => Buffer.byteLength(JSON.stringify(value))

export function memoryService() {
  const service = {
    events: [],
    requests: [],
    /** The requests that went over a quota. */
    overQuota: [],
    onRequest: undefined,
    /** The next requests to refuse, and the next writes to keep without acknowledging. */
    throttle: 0,
    unacknowledged: 0,
    beforeCreate: undefined,
    /** The operation that the caller has no permission for. */
    denied: undefined,
    /** Whether a repeated `clientToken` adds a second event. */
    duplicates: false,
    add(event) {
      const stored = { ...event, eventId: `${service.events.length}#abc`, eventTimestamp: 1_800_000_000 }
      service.events.push(stored)
      return stored
    },
    client: (config = {}) =>
      new BedrockAgentCoreClient({
        endpoint: ENDPOINT,
        region: 'us-east-1',
        credentials: { accessKeyId: 'test', secretAccessKey: 'test' },
        requestHandler: new NodeHttpHandler(),
        ...config,
      }),
    close: () => server.close(),
  }

  const admitted = new Map()
  function withinQuota(name, { actorId, sessionId }) {
    const key = JSON.stringify([name, actorId, sessionId])
    const now = performance.now()
    const recent = (admitted.get(key) ?? []).filter((time) => now - time < 1000)
    if (recent.length === QUOTAS[name]) return false
    admitted.set(key, [...recent, now])
    return true
  }

  const operation =
    (name, answer) =>
    async ({ request, params }) => {
      const input = { ...(request.method === 'POST' && (await request.json())), ...params }
      service.requests.push(name)
      service.onRequest?.(name)
      if (service.denied === name) return failure(403, 'AccessDeniedException', 'Access denied')
      if (service.throttle-- > 0) return failure(429, 'ThrottledException', 'Rate exceeded')
      if (!withinQuota(name, input)) {
        service.overQuota.push(name)
        return failure(429, 'ThrottledException', 'Rate exceeded')
      }
      if (!input.memoryId.endsWith(MEMORY_ID)) return failure(404, 'ResourceNotFoundException', 'Memory not found')
      if (!/^[a-zA-Z0-9][\w/-]*(:[\w/-]+)*$/.test(input.actorId) || input.actorId.length > 255)
        return invalid('actorId')
      if (!/^[a-zA-Z0-9][\w-]{0,99}$/.test(input.sessionId)) return invalid('sessionId')
      const own = service.events.filter((e) => e.actorId === input.actorId && e.sessionId === input.sessionId)
      return answer(input, own)
    }

  const create = operation('create', (input, own) => {
    if (typeof input.eventTimestamp !== 'number') return invalid('eventTimestamp')
    if (input.payload.length > 100 || input.payload.some((item) => size(item) > 100_000)) return invalid('payload')
    if (size(input) > 10_000_000) return invalid('event')
    service.beforeCreate?.(input)
    const earlier = own.find(({ clientToken }) => clientToken === input.clientToken)
    const event = earlier && !service.duplicates ? earlier : service.add(input)
    if (service.unacknowledged-- > 0) return failure(500, 'ServiceException', 'Internal error')
    return HttpResponse.json({ event: { ...event, payload: undefined } }, { status: 201 })
  })

  const list = operation('list', ({ maxResults = 20, nextToken = '0', includePayloads }, own) => {
    if (maxResults < 1 || maxResults > 100) return invalid('maxResults')
    const end = Number(nextToken) + maxResults
    const page = own.toReversed().slice(Number(nextToken), end)
    return HttpResponse.json({
      events: page.map((event) => ({ ...event, payload: includePayloads ? event.payload : [] })),
      nextToken: end < own.length ? String(end) : undefined,
    })
  })

  const get = operation('get', ({ eventId }, own) => {
    const event = own.find((candidate) => candidate.eventId === eventId)
    return event ? HttpResponse.json({ event }) : failure(404, 'ResourceNotFoundException', 'Event not found')
  })

  const server = setupServer(
    http.post(`${ENDPOINT}/memories/:memoryId/events`, create),
    http.post(SESSION, list),
    http.get(`${SESSION}/events/:eventId`, get),
  )
  server.listen({ onUnhandledFrame: 'error' })
  return service
}
