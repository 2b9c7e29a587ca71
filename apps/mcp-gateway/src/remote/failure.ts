// Why a request to a remote server failed, in the gateway's own words. The SDK's quote the server's page, which may
// echo a credential.
import {
  isJSONRPCErrorResponse,
  type JSONRPCErrorResponse,
  ProtocolErrorCode,
  SdkHttpError,
} from '@modelcontextprotocol/client'

const NEVER_CONNECTED = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT)$|CERT/
const UNKNOWN_EFFECT = 'The request may have taken effect.'
export const NOT_SENT = 'The request was not sent.'

export class RemoteFailure extends Error {
  /** What went wrong, without what became of the request. */
  readonly reason: string
  readonly status: number | undefined

  constructor(reason: string, effect: string, status?: number) {
    super(`${reason} ${effect}`)
    this.reason = reason
    this.status = status
  }
}

export const cutOff = (): RemoteFailure =>
  new RemoteFailure('The connection to the server ended before its answer.', UNKNOWN_EFFECT)

function adviceOn(status: number): string {
  if (status === 401 || status === 403) return "Check the gateway's --bearer-env or --header-env."
  return status >= 300 && status < 400 ? 'Such a redirect is not followed, so give the gateway the final URL.' : ''
}

export function failureOf(error: unknown): RemoteFailure {
  if (error instanceof SdkHttpError) {
    const { status } = error
    const reason = `The server answered HTTP ${status}. ${adviceOn(status)}`.trim()
    const refused = status < 500 && status >= 400 && status !== 408
    return new RemoteFailure(reason, refused ? 'The request was refused.' : UNKNOWN_EFFECT, status)
  }
  const code = ((error as Error | undefined)?.cause as NodeJS.ErrnoException | undefined)?.code
  if (typeof code !== 'string') return new RemoteFailure('The server gave no MCP answer.', UNKNOWN_EFFECT)
  return NEVER_CONNECTED.test(code)
    ? new RemoteFailure(`The server could not be reached (${code}).`, NOT_SENT)
    : new RemoteFailure(`The connection to the server failed (${code}).`, UNKNOWN_EFFECT)
}

/**
 * A server without sessions sends some protocol errors, such as an unknown version, with 400 or 404. From one with
 * sessions those may mean that the session is gone. An unknown method comes with any status.
 */
export function protocolErrorIn(error: unknown, inSession: boolean): JSONRPCErrorResponse | undefined {
  if (!(error instanceof SdkHttpError)) return undefined
  try {
    const body: unknown = JSON.parse(String(error.data.text))
    if (!isJSONRPCErrorResponse(body)) return undefined
    const isUnknownMethod = body.error.code === ProtocolErrorCode.MethodNotFound
    return isUnknownMethod || (!inSession && [400, 404].includes(error.status)) ? body : undefined
  } catch {
    return undefined
  }
}
