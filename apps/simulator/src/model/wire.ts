/** An HTTP response, before a transport carries it. */
export interface WireResponse {
  readonly status: number
  readonly headers: Record<string, string>
  readonly chunks: readonly Uint8Array[]
}

/** A model provider's side of the wire. */
export type Responder = (path: string, body: string) => Promise<WireResponse>

/** The message of the fault `broken`. */
export const BROKEN = 'The model failed part-way through its response.'

export function jsonResponse(status: number, body: unknown, headers?: Record<string, string>): WireResponse {
  const chunks = [Buffer.from(JSON.stringify(body))]
  return { status, headers: { 'content-type': 'application/json', ...headers }, chunks }
}

/** As when the connection drops part-way. */
export function cutShort(whole: WireResponse): WireResponse {
  return { ...whole, chunks: whole.chunks.map((bytes) => bytes.subarray(0, bytes.length / 2)) }
}

/** Providers stream a call's arguments in pieces that are not JSON alone. */
export function halves(json: string): string[] {
  const middle = Math.floor(json.length / 2)
  return [json.slice(0, middle), json.slice(middle)]
}

export async function answerRequest(respond: Responder, request: Request): Promise<Response> {
  const { status, headers, chunks } = await respond(new URL(request.url).pathname, await request.text())
  const body = new ReadableStream<Uint8Array>({
    start(controller) {
      for (const chunk of chunks) controller.enqueue(chunk)
      controller.close()
    },
  })
  return new Response(body, { status, headers })
}

/** A `fetch` that never opens a connection. */
export function fetchFrom(respond: Responder): typeof fetch {
  return async (input, init) => {
    const request = new Request(input, init)
    request.signal.throwIfAborted()
    const response = await answerRequest(respond, request)
    request.signal.throwIfAborted()
    return response
  }
}
