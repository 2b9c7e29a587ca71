import { Readable } from 'node:stream'
import { BedrockRuntimeClient, type BedrockRuntimeClientConfig } from '@aws-sdk/client-bedrock-runtime'
import { ReinsError } from '@reins/core'
import { NodeHttpHandler } from '@smithy/node-http-handler'
import { bedrockService } from './bedrock/service.ts'
import { ORIGIN, serve } from './msw.ts'
import { type ModelRequest, Script, type Turns } from './script.ts'
import { fetchFrom, type Responder } from './wire.ts'

export interface ScriptedModelOptions {
  /** `msw` (the default) intercepts HTTP. `memory` replaces the client's request handler: faster, and no patching. */
  readonly transport?: 'msw' | 'memory'
  /** The client's attempts per request, each of which takes a turn. The default is 1. */
  readonly maxAttempts?: number
  /** A Bedrock model id, such as `us.meta.llama3-3-70b-instruct-v1:0`. Requests must then keep its family's rules. */
  readonly modelId?: string
}

export interface ScriptedModel extends Disposable {
  /** The real Bedrock client, with dummy credentials. */
  readonly client: BedrockRuntimeClient
  /** For a framework that builds a client of its own. */
  readonly clientConfig: BedrockRuntimeClientConfig & { readonly endpoint: string }
  /** For a provider that takes a `fetch`, with `clientConfig.endpoint` as its base URL. */
  readonly fetch: typeof fetch
  readonly modelId: string
  /** The requests that reached the script, oldest first. */
  readonly requests: readonly ModelRequest[]
  /** The message of each ValidationException: a request that Bedrock would reject, or a script that failed. */
  readonly refusals: readonly string[]
  close(): void
}

type Send = NodeHttpHandler['handle']

/**
 * A model that says what `turns` tell it to, behind the real Bedrock client. It answers with a ValidationException once
 * the script has run out, and to what Bedrock would refuse, such as roles that do not alternate or a call without its
 * result. Those rules have not been compared with a live endpoint.
 */
export function scriptedModel(turns: Turns, options: ScriptedModelOptions = {}): ScriptedModel {
  const script = new Script(turns)
  const respond = bedrockService(script)
  const served = options.transport === 'memory' ? undefined : serve(respond)
  // The client's default HTTP/2 handler hangs under MSW.
  const http = served && new NodeHttpHandler({ httpAgent: { keepAlive: false } })
  const send: Send = http ? http.handle.bind(http) : inMemory(respond)
  let closed = false
  const handle: Send = async (request, sendOptions) => {
    if (closed) throw new ReinsError('invalid_input', 'This scripted model has been closed. Make a new one.')
    return send(request, sendOptions)
  }
  const clientConfig = {
    region: 'us-east-1',
    endpoint: served?.endpoint ?? ORIGIN,
    credentials: { accessKeyId: 'scripted', secretAccessKey: 'scripted' },
    maxAttempts: options.maxAttempts ?? 1,
    requestHandler: { handle },
    // Set here so that the machine's own AWS settings, such as a Bedrock API key or FIPS, play no part.
    authSchemePreference: ['sigv4'],
    defaultsMode: 'standard' as const,
    useFipsEndpoint: false,
    useDualstackEndpoint: false,
  }
  const close = () => {
    closed = true
    http?.destroy()
    served?.close()
  }
  return {
    client: new BedrockRuntimeClient(clientConfig),
    clientConfig,
    fetch: served ? (input, init) => fetch(input, init) : fetchFrom(respond),
    modelId: options.modelId ?? 'scripted-model',
    requests: script.requests,
    refusals: script.refusals,
    close,
    [Symbol.dispose]: close,
  }
}

function inMemory(respond: Responder): Send {
  return async ({ path, body }, { abortSignal } = {}) => {
    const stopIfAborted = () => {
      if (abortSignal?.aborted) throw new DOMException('Request aborted', 'AbortError')
    }
    stopIfAborted()
    const { status, headers, chunks } = await respond(
      path,
      typeof body === 'string' ? body : new TextDecoder().decode(body),
    )
    stopIfAborted()
    return { response: { statusCode: status, headers, body: Readable.from(chunks) } }
  }
}
