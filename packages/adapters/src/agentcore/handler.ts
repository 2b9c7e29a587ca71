// The HTTP contract of AgentCore Runtime.
import { type ErrorCode, type Principal, ReinsError } from '@reins/core'
import { ANY, badOptions, checkOptionNames, FLAG, needGate } from '../shared/options.ts'
import { type AgentCoreHandlerOptions, type AgentCoreReply, invoke } from './invoke.ts'
import { readPayload } from './payload.ts'

/** What `errorsInBody` sends in place of an HTTP error. */
export interface AgentCoreRefusal {
  readonly status: 'error'
  readonly error: string
  /** The status that the refusal would otherwise have had. */
  readonly http_status: number
}

export interface AgentCoreHandler<Reply = AgentCoreReply> {
  (request: Request): Promise<Response>
  /** Makes this an `invocationHandler` for the `bedrock-agentcore` package's app. A refusal rejects, unless `errorsInBody`. */
  process(body: unknown, context: { sessionId: string; headers?: Record<string, string> }): Promise<Reply>
}

const SESSION_HEADER = 'x-amzn-bedrock-agentcore-runtime-session-id'
const MAX_BODY_BYTES = 1024 * 1024
const OPTIONS = { gate: ANY, agent: ANY, principal: ANY, onError: ANY, errorsInBody: FLAG }

/** The errors that are the client's own doing. The text of any other may quote a handler, a store or a model. */
const STATUSES: Partial<Record<ErrorCode, number>> = {
  invalid_input: 400,
  not_allowed: 403,
  not_found: 404,
  already_decided: 409,
  digest_mismatch: 409,
  wrong_status: 409,
  conflict: 409,
  limit_exceeded: 413,
}

/** What the client is told. A `cause` is for the log alone. */
class Refusal extends Error {
  readonly status: number

  constructor(status: number, message: string, options?: ErrorOptions) {
    super(message, options)
    this.status = status
  }
}

function toRefusal(error: unknown): Refusal {
  if (error instanceof Refusal) return error
  const status = error instanceof ReinsError && STATUSES[error.code]
  if (status) return new Refusal(status, error.message)
  return new Refusal(500, 'The invocation failed. The cause is in the server log.', { cause: error })
}

const asReply = ({ status, message }: Refusal): AgentCoreRefusal => ({
  status: 'error',
  error: message,
  http_status: status,
})

const unixSeconds = (): number => Math.floor(Date.now() / 1000)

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

/**
 * Serves `GET /ping` and `POST /invocations` for a gated Bedrock or Strands agent. A session's requests take turns
 * within a process. `/ping` gives `HealthyBusy` during an invocation, and the time of the last change, so that an idle
 * session still times out. A refusal is 400 for bad input, 403 for a refused principal or a yes that the requester may
 * not give, 413 for a large body, and 500 for a failure. The `bedrock-agentcore` app answers `/ping` itself, and
 * reports each refusal as a 500 unless `errorsInBody` is set.
 */
export function agentCoreHandler(options: AgentCoreHandlerOptions & { errorsInBody?: false }): AgentCoreHandler
export function agentCoreHandler(options: AgentCoreHandlerOptions): AgentCoreHandler<AgentCoreReply | AgentCoreRefusal>
export function agentCoreHandler(options: AgentCoreHandlerOptions): AgentCoreHandler<object> {
  if (typeof options?.gate !== 'function') needGate('agentCoreHandler', options?.gate)
  checkOptionNames('agentCoreHandler', options, OPTIONS)
  if (typeof options.agent !== 'function') throw badOptions('agentCoreHandler', 'needs agent: ({ sessionId }) => ...')
  const { onError = console.error, errorsInBody } = options
  /** The runtime sends a session to one machine, so taking its requests in turn here keeps its history whole. */
  const busy = new Map<string, Promise<unknown>>()
  let health = { status: 'Healthy', time_of_last_update: unixSeconds() }

  /** The time moves only with the status. If every ping moved it, the runtime would never end an idle session. */
  function updateHealth(): void {
    const status = busy.size > 0 ? 'HealthyBusy' : 'Healthy'
    if (status !== health.status) health = { status, time_of_last_update: unixSeconds() }
  }

  function inTurn<T>(sessionId: string, task: () => Promise<T>): Promise<T> {
    const turn = (busy.get(sessionId) ?? Promise.resolve()).then(task, task)
    busy.set(sessionId, turn)
    updateHealth()
    return turn.finally(() => {
      if (busy.get(sessionId) === turn) busy.delete(sessionId)
      updateHealth()
    })
  }

  async function authenticate(sessionId: string, headers: Headers): Promise<Principal | undefined> {
    try {
      return await options.principal?.({ sessionId, headers })
    } catch (cause) {
      throw new Refusal(403, 'The request was not authorised.', { cause })
    }
  }

  async function serve(body: unknown, sessionId: string | null, headers: Headers): Promise<AgentCoreReply> {
    if (!sessionId || !/^[\w-]{1,256}$/.test(sessionId)) {
      throw new Refusal(400, `The header ${SESSION_HEADER} must hold 1 to 256 letters, digits, _ and -.`)
    }
    const payload = readPayload(body)
    const principal = await authenticate(sessionId, headers)
    return inTurn(sessionId, () => invoke(options, { sessionId, principal }, payload))
  }

  /** Every refusal is logged, since behind the runtime a caller is told only to look in the log. */
  function refuse(error: unknown): Refusal {
    const refusal = toRefusal(error)
    onError('cause' in refusal ? refusal.cause : refusal)
    // Without the cause, which an app around `process` might send on.
    return new Refusal(refusal.status, refusal.message)
  }

  async function fetch(request: Request): Promise<Response> {
    const { method, url, headers } = request
    const target = `${method} ${new URL(url).pathname}`
    if (target === 'GET /ping') return Response.json(health)
    const invoked = target === 'POST /invocations'
    try {
      if (!invoked) throw new Refusal(404, 'This serves GET /ping and POST /invocations.')
      return Response.json(await serve(await readJson(request), headers.get(SESSION_HEADER), headers))
    } catch (error) {
      const refusal = refuse(error)
      if (errorsInBody && invoked) return Response.json(asReply(refusal))
      return Response.json({ status: 'error', error: refusal.message }, { status: refusal.status })
    }
  }

  const process: AgentCoreHandler<object>['process'] = async (body, { sessionId, headers }) => {
    try {
      return await serve(body, sessionId, new Headers(headers))
    } catch (error) {
      const refusal = refuse(error)
      if (errorsInBody) return asReply(refusal)
      throw refusal
    }
  }
  return Object.assign(fetch, { process })
}
