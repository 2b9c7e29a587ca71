// Checks that a request comes from Slack. Nothing in it is used before that.
import { createHmac, timingSafeEqual } from 'node:crypto'

const MAX_AGE_SECONDS = 300
/** A click carries the whole message, encoded twice over. */
const MAX_BODY_BYTES = 1_000_000

const refusal = (status: number, why: string, headers?: Record<string, string>): Response =>
  new Response(why, { status, headers })

async function readBody({ body }: Request): Promise<Buffer | undefined> {
  const chunks: Uint8Array[] = []
  let bytes = 0
  for await (const chunk of body ?? []) {
    bytes += chunk.length
    if (bytes > MAX_BODY_BYTES) return undefined
    chunks.push(chunk)
  }
  return Buffer.concat(chunks)
}

/** Gives the form that Slack signed, or else the response that refuses the request. */
export async function signedForm(request: Request, signingSecret: string): Promise<URLSearchParams | Response> {
  if (request.method !== 'POST') return refusal(405, 'Slack sends clicks by POST.', { allow: 'POST' })
  const timestamp = request.headers.get('x-slack-request-timestamp') ?? ''
  const [, signature] = /^v0=([0-9a-f]{64})$/.exec(request.headers.get('x-slack-signature') ?? '') ?? []
  if (!signature || !/^\d+$/.test(timestamp)) return refusal(401, 'The request is not signed as Slack signs.')
  if (Math.abs(Date.now() / 1000 - Number(timestamp)) > MAX_AGE_SECONDS) {
    return refusal(401, "The request's timestamp is more than five minutes from this server's clock.")
  }
  const body = await readBody(request)
  if (!body) return refusal(413, `The body is over ${MAX_BODY_BYTES} bytes.`)
  const expected = createHmac('sha256', signingSecret).update(`v0:${timestamp}:`).update(body).digest()
  if (!timingSafeEqual(expected, Buffer.from(signature, 'hex'))) return refusal(401, 'The signature is wrong.')
  return new URLSearchParams(body.toString())
}
