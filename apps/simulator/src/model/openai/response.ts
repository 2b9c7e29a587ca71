import { randomUUID } from 'node:crypto'
import type { Utterance } from '../script.ts'
import { BROKEN, cutShort, halves, jsonResponse, type WireResponse } from '../wire.ts'

const INCOMPLETE: Readonly<Record<string, string>> = {
  maxTokens: 'max_output_tokens',
  contentFiltered: 'content_filter',
}

/** An output item: whole, as it is first announced, and the events between the two. */
interface Output {
  readonly item: { readonly id: string; readonly [field: string]: unknown }
  readonly empty: object
  readonly events: readonly (readonly [type: string, fields: object])[]
}

// Unique across processes, since a history outlives the script that wrote it.
const newId = (prefix: string): string => `${prefix}_${randomUUID().replaceAll('-', '')}`

export function errorResponse(status: number, type: string, message: string): WireResponse {
  return jsonResponse(status, { error: { message, type, param: null, code: null } })
}

export function writeResponse(utterance: Utterance, streaming: boolean): WireResponse {
  const { fault, stopReason, usage } = utterance
  if (fault === 'throttled') return errorResponse(429, 'rate_limit_error', 'Too many requests.')
  if (fault === 'unavailable') return errorResponse(503, 'server_error', 'Try again later.')
  const outputs = outputsOf(utterance)
  const reason = INCOMPLETE[stopReason]
  const response = {
    id: newId('resp'),
    object: 'response',
    model: 'scripted-model',
    status: reason ? 'incomplete' : 'completed',
    incomplete_details: reason ? { reason } : null,
    output: outputs.map(({ item }) => item),
    usage: { input_tokens: usage.inputTokens, output_tokens: usage.outputTokens, total_tokens: usage.totalTokens },
  }
  if (streaming) return eventStream(response, outputs, fault)
  if (fault === 'broken') return errorResponse(500, 'server_error', BROKEN)
  const whole = jsonResponse(200, response)
  return fault === 'cut' ? cutShort(whole) : whole
}

function outputsOf({ chunks, reasoning, calls }: Utterance): Output[] {
  const outputs: Output[] = []
  if (reasoning) {
    outputs.push({
      item: { id: newId('rs'), type: 'reasoning', summary: [{ type: 'summary_text', text: reasoning }] },
      empty: { summary: [] },
      events: [['reasoning_summary_text.delta', { summary_index: 0, delta: reasoning }]],
    })
  }
  if (chunks.length > 0) {
    const part = { type: 'output_text', text: chunks.join(''), annotations: [] }
    outputs.push({
      item: { id: newId('msg'), type: 'message', role: 'assistant', status: 'completed', content: [part] },
      empty: { status: 'in_progress', content: [] },
      events: [
        ['content_part.added', { content_index: 0, part: { ...part, text: '' } }],
        ...chunks.map((delta) => ['output_text.delta', { content_index: 0, delta }] as const),
        ['output_text.done', { content_index: 0, text: part.text }],
        ['content_part.done', { content_index: 0, part }],
      ],
    })
  }
  for (const { id, name, json } of calls) {
    outputs.push({
      item: { id: newId('fc'), type: 'function_call', status: 'completed', call_id: id, name, arguments: json },
      empty: { status: 'in_progress', arguments: '' },
      events: [
        ...halves(json).map((delta) => ['function_call_arguments.delta', { delta }] as const),
        ['function_call_arguments.done', { arguments: json }],
      ],
    })
  }
  return outputs
}

function eventStream(response: { status: string }, outputs: Output[], fault: Utterance['fault']): WireResponse {
  const chunks: Uint8Array[] = []
  const send = (type: string, fields: object) => {
    const data = JSON.stringify({ type, sequence_number: chunks.length, ...fields })
    chunks.push(Buffer.from(`event: ${type}\ndata: ${data}\n\n`))
  }
  const started = { ...response, status: 'in_progress', incomplete_details: null, output: [], usage: null }
  send('response.created', { response: started })
  for (const [output_index, { item, empty, events }] of outputs.entries()) {
    send('response.output_item.added', { output_index, item: { ...item, ...empty } })
    for (const [type, fields] of events) send(`response.${type}`, { output_index, item_id: item.id, ...fields })
    send('response.output_item.done', { output_index, item })
  }
  if (fault === undefined) send(`response.${response.status}`, { response })
  else if (outputs.length > 0) chunks.pop()
  if (fault === 'broken') {
    const error = { code: 'server_error', message: BROKEN }
    send('response.failed', { response: { ...started, status: 'failed', error } })
  }
  return { status: 200, headers: { 'content-type': 'text/event-stream' }, chunks }
}
