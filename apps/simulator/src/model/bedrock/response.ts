import { EventStreamCodec } from '@smithy/core/event-streams'
import type { Utterance } from '../script.ts'
import { BROKEN, cutShort, halves, jsonResponse, type WireResponse } from '../wire.ts'

const STOP_REASONS = {
  endTurn: 'end_turn',
  toolUse: 'tool_use',
  maxTokens: 'max_tokens',
  contentFiltered: 'content_filtered',
} as const
const SIGNATURE = 'scripted-signature'
const metrics = { latencyMs: 0 }

const codec = new EventStreamCodec(
  (bytes) => Buffer.from(bytes).toString(),
  (text) => Buffer.from(text),
)

export function errorResponse(status: number, type: string, message: string): WireResponse {
  return jsonResponse(status, { message }, { 'x-amzn-errortype': type })
}

export function writeResponse(utterance: Utterance, streaming: boolean, signs: boolean): WireResponse {
  if (utterance.fault === 'throttled') return errorResponse(429, 'ThrottlingException', 'Too many requests.')
  if (utterance.fault === 'unavailable') return errorResponse(503, 'ServiceUnavailableException', 'Try again later.')
  const signature = signs ? SIGNATURE : undefined
  return streaming ? converseStream(utterance, signature) : converse(utterance, signature)
}

function converse({ chunks, reasoning, calls, stopReason, usage, fault }: Utterance, signature?: string): WireResponse {
  if (fault === 'broken') return errorResponse(424, 'ModelErrorException', BROKEN)
  const content = [
    ...(reasoning ? [{ reasoningContent: { reasoningText: { text: reasoning, signature } } }] : []),
    ...(chunks.length > 0 ? [{ text: chunks.join('') }] : []),
    ...calls.map(({ id, name, json }) => ({ toolUse: { toolUseId: id, name, input: document(json) } })),
  ]
  const output = { message: { role: 'assistant', content } }
  const whole = jsonResponse(200, { output, stopReason: STOP_REASONS[stopReason], usage, metrics })
  return fault === 'cut' ? cutShort(whole) : whole
}

/** Converse carries arguments as a document, so text that is not JSON can only arrive as a string. */
function document(json: string): unknown {
  try {
    return JSON.parse(json)
  } catch {
    return json
  }
}

function converseStream(
  { chunks, reasoning, calls, stopReason, usage, fault }: Utterance,
  signature?: string,
): WireResponse {
  const frames = [frame('event', 'messageStart', { role: 'assistant' })]
  let contentBlockIndex = 0
  const block = (deltas: readonly object[], start?: object) => {
    if (start) frames.push(frame('event', 'contentBlockStart', { contentBlockIndex, start }))
    for (const delta of deltas) frames.push(frame('event', 'contentBlockDelta', { contentBlockIndex, delta }))
    frames.push(frame('event', 'contentBlockStop', { contentBlockIndex: contentBlockIndex++ }))
  }
  const signed = signature ? [{ reasoningContent: { signature } }] : []
  if (reasoning) block([{ reasoningContent: { text: reasoning } }, ...signed])
  if (chunks.length > 0) block(chunks.map((text) => ({ text })))
  for (const { id, name, json } of calls) {
    // Bedrock sends an empty string for no arguments.
    const pieces = json === '{}' ? [''] : halves(json)
    block(
      pieces.map((input) => ({ toolUse: { input } })),
      { toolUse: { toolUseId: id, name } },
    )
  }
  if (fault === undefined) {
    frames.push(frame('event', 'messageStop', { stopReason: STOP_REASONS[stopReason] }))
    frames.push(frame('event', 'metadata', { usage, metrics }))
  } else if (contentBlockIndex > 0) frames.pop()
  if (fault === 'broken') frames.push(frame('exception', 'modelStreamErrorException', { message: BROKEN }))
  return { status: 200, headers: { 'content-type': 'application/vnd.amazon.eventstream' }, chunks: frames }
}

function frame(kind: 'event' | 'exception', type: string, body: object): Uint8Array {
  return codec.encode({
    headers: {
      ':message-type': { type: 'string', value: kind },
      [`:${kind}-type`]: { type: 'string', value: type },
      ':content-type': { type: 'string', value: 'application/json' },
    },
    body: Buffer.from(JSON.stringify(body)),
  })
}
