// The HTTP contract of AgentCore Runtime.
import { type ErrorCode, type Principal, ReinsError } from '@reins/core'
import { ANY, badOptions, checkOptions } from '../shared/options.ts'
import { type AgentCoreHandlerOptions, type AgentCoreReply, invoke } from './invoke.ts'
import { readPayload } from './payload.ts'

export interface AgentCoreHandler {
  (request: Request): Promise<Response>
  /** Makes this an `invocationHandler` for the `bedrock-agentcore` package's app. A refusal rejects. */
  process(body: unknown, context: { sessionId: string; headers?: Record<string, string> }): Promise<AgentCoreReply>
}

const SESSION_HEADER = 'x-amzn-bedrock-agentcore-runtime-session-id'
const MAX_BODY_BYTES = 1024 * 1024

/** The errors that are the client's own doing. The text of any other may quote a handler, a store or a model. */
const STATUSES: Partial<Record<ErrorCode, number>> = {
  invalid_input: 400,
  not_found: 404,
  already_decided: 409,
  digest_mismatch: 409,
  wrong_status: 409,
  conflict: 409,
  limit_exceeded: 413,
}

class Refusal extends Error {
  readonly status: number

  constructor(status: number, message: string) {
    super(message)
    this.status = status
  }
}

async function readJson({ body }: Request): Promise<unknown> {
  const chunks: Uint8Array<ArrayBuffer>[] = []
  let bytes = 0
  for await (const chunk of body ?? []) {
    bytes += chunk.length
    if (bytes > MAX_BODY_BYTES) throw new Refusal(413, 'The body is over 1 MiB.')
    chunks.push(chunk)
  }
  return new Response(new Blob(chunks)).json().catch((error: Error) => {
    throw new Refusal(400, `The body is not JSON: ${error.message}`)
  })
}

/** Serves `GET /ping` and `POST /invocations` for a gated Bedrock or Strands agent. */
export function agentCoreHandler(options: AgentCoreHandlerOptions): AgentCoreHandler {
  checkOptions('agentCoreHandler', options?.gate, options, { gate: ANY, agent: ANY, principal: ANY, onError: ANY })
  if (typeof options.agent !== 'function') throw badOptions('agentCoreHandler', 'needs agent: ({ sessionId }) => ...')
  const { onError = console.error } = options
  /** The runtime sends a session to one machine, so taking its requests in turn here keeps its history whole. */
  const busy = new Map<string, Promise<unknown>>()

  function inTurn<T>(sessionId: string, task: () => Promise<T>): Promise<T> {
    const turn = (busy.get(sessionId) ?? Promise.resolve()).then(task, task)
    busy.set(sessionId, turn)
    return turn.finally(() => busy.get(sessionId) === turn && busy.delete(sessionId))
  }

  async function authenticate(sessionId: string, headers: Headers): Promise<Principal | undefined> {
    try {
      return await options.principal?.({ sessionId, headers })
    } catch (error) {
      onError(error)
      throw new Refusal(403, 'The request was not authorised.')
    }
  }

  function toRefusal(error: unknown): Refusal {
    if (error instanceof Refusal) return error
    const status = error instanceof ReinsError && STATUSES[error.code]
    if (status) return new Refusal(status, error.message)
    onError(error)
    return new Refusal(500, 'The invocation failed. The cause is in the server log.')
  }

  async function serve(body: unknown, sessionId: string | null, headers: Headers): Promise<AgentCoreReply> {
    if (!sessionId || !/^[\w-]{1,256}$/.test(sessionId)) {
      throw new Refusal(400, `The header ${SESSION_HEADER} must hold 1 to 256 letters, digits, _ and -.`)
    }
    const payload = readPayload(body)
    const principal = await authenticate(sessionId, headers)
    return inTurn(sessionId, () => invoke(options, { sessionId, principal }, payload))
  }

  async function route(request: Request): Promise<object> {
    const { method, url, headers } = request
    const target = `${method} ${new URL(url).pathname}`
    if (target === 'GET /ping') return { status: busy.size > 0 ? 'HealthyBusy' : 'Healthy' }
    if (target !== 'POST /invocations') throw new Refusal(404, 'This serves GET /ping and POST /invocations.')
    return serve(await readJson(request), headers.get(SESSION_HEADER), headers)
  }

  const fetch = (request: Request): Promise<Response> =>
    route(request).then(
      (reply) => Response.json(reply),
      (error: unknown) => {
        const { status, message } = toRefusal(error)
        return Response.json({ status: 'error', error: message }, { status })
      },
    )
  const process: AgentCoreHandler['process'] = (body, { sessionId, headers }) =>
    serve(body, sessionId, new Headers(headers)).catch((error: unknown) => Promise.reject(toRefusal(error)))
  return Object.assign(fetch, { process })
}
