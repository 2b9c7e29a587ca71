import type { ContentBlock, Message, ResultBlock, TextBlock, ToolInput } from '@reins/core'
import type { ModelRequest } from '../script.ts'

type Content = string | readonly { readonly type: string; readonly text?: string }[]

/** The fields of an input item that are read here. A message may leave out `type`. */
export interface WireItem {
  readonly type?: string
  readonly id?: string
  readonly role?: string
  readonly content?: Content
  readonly call_id?: string
  readonly name?: string
  readonly arguments?: string
  readonly output?: Content
}

export interface ResponsesRequest {
  readonly model?: string
  readonly instructions?: string
  readonly input?: string | readonly WireItem[]
  readonly tools?: readonly { type: string; name?: string; description?: string; parameters?: object }[]
  readonly stream?: boolean
  readonly previous_response_id?: string
  readonly conversation?: unknown
}

export function itemsOf({ input = [] }: ResponsesRequest): readonly WireItem[] {
  return typeof input === 'string' ? [{ role: 'user', content: input }] : input
}

/** The host-neutral view of a Responses request that has passed `findViolation`. Neighbours of one role are joined. */
export function readRequest(body: ResponsesRequest): Omit<ModelRequest, 'index' | 'told'> {
  const messages: Message[] = []
  for (const item of itemsOf(body)) {
    const role = (item.role ? item.role === 'assistant' : item.type !== 'function_call_output') ? 'assistant' : 'user'
    const last = messages.at(-1)
    if (last?.role === role) last.content.push(...readItem(item))
    else messages.push({ role, content: readItem(item) })
  }
  const tools = (body.tools ?? []).map(({ type, name = type, description, parameters }) => ({
    name,
    description,
    inputSchema: parameters,
  }))
  return { system: body.instructions || undefined, messages, tools, streaming: body.stream === true, body }
}

function readItem(item: WireItem): ContentBlock[] {
  const { type, name = '', call_id: toolUseId = '' } = item
  if (type === 'function_call') return [{ type: 'toolUse', name, toolUseId, input: readArguments(item.arguments) }]
  // This API has no way to mark an output as an error.
  if (type === 'function_call_output') {
    return [{ type: 'toolResult', toolUseId, status: 'success', content: readContent(item.output) }]
  }
  return item.role ? readContent(item.content) : [{ type: 'opaque', value: item }]
}

function readContent(content: Content = []): (TextBlock | Extract<ResultBlock, { type: 'opaque' }>)[] {
  if (typeof content === 'string') return [{ type: 'text', text: content }]
  return content.map((part) =>
    part.text === undefined ? { type: 'opaque', value: part } : { type: 'text', text: part.text },
  )
}

/** The service takes back arguments that are not JSON. */
function readArguments(text = ''): ToolInput {
  try {
    return JSON.parse(text)
  } catch {
    return {}
  }
}
