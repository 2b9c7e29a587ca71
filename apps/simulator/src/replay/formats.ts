import { type ContentBlock, ReinsError, type ResultBlock, type ToolInput } from '@reins/core'

export type Fields = Record<string, unknown>

export function isObject(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

export function unreadable(problem: string): never {
  throw new ReinsError('invalid_input', problem)
}

/** Stands in for arguments that are no JSON object. Models do send those, and no handler is shown such a call. */
export const BROKEN_ARGUMENTS: ToolInput = Object.freeze({})

function toolInput(recorded: unknown): ToolInput {
  if (recorded === undefined || recorded === null || recorded === '') return {}
  try {
    const input: unknown = typeof recorded === 'string' ? JSON.parse(recorded) : recorded
    return isObject(input) ? input : BROKEN_ARGUMENTS
  } catch {
    return BROKEN_ARGUMENTS
  }
}

function toolUse(name: unknown, id: unknown, input: unknown): ContentBlock {
  if (typeof name !== 'string' || !name) unreadable('a tool call has no name')
  return { type: 'toolUse', name, toolUseId: String(id ?? name), input: toolInput(input) }
}

function toolResult(id: unknown, content: unknown, failed: boolean): ContentBlock {
  const blocks: ResultBlock[] = isObject(content) ? [{ type: 'json', json: content }] : list(content).map(resultBlock)
  return { type: 'toolResult', toolUseId: String(id), status: failed ? 'error' : 'success', content: blocks }
}

function list(content: unknown): unknown[] {
  if (content === undefined || content === null) return []
  return Array.isArray(content) ? content : [content]
}

function textOrOpaque(block: unknown): ResultBlock & ContentBlock {
  const text = isObject(block) ? block.text : block
  return typeof text === 'string' ? { type: 'text', text } : { type: 'opaque', value: block }
}

function resultBlock(block: unknown): ResultBlock {
  return isObject(block) && 'json' in block ? { type: 'json', json: block.json } : textOrOpaque(block)
}

function contentBlock(block: unknown): ContentBlock {
  if (!isObject(block)) return textOrOpaque(block)
  // Anthropic Messages
  if (block.type === 'tool_use') return toolUse(block.name, block.id, block.input)
  if (block.type === 'tool_result') return toolResult(block.tool_use_id, block.content, block.is_error === true)
  // Bedrock Converse
  const { toolUse: use, toolResult: result } = block
  if (isObject(use)) return toolUse(use.name, use.toolUseId, use.input)
  if (isObject(result)) return toolResult(result.toolUseId, result.content, result.status === 'error')
  // Passing over another format's calls would report that the handlers had nothing to object to.
  if (typeof block.type === 'string' && /^(tool|function)[-_]?(call|use)/i.test(block.type)) {
    unreadable(`a "${block.type}" block is not OpenAI chat, Anthropic Messages or Bedrock Converse format`)
  }
  return textOrOpaque(block)
}

function openAiCall(call: unknown): ContentBlock {
  if (!isObject(call)) unreadable('an entry of "tool_calls" is not an object')
  if (isObject(call.custom)) return toolUse(call.custom.name, call.id, { input: call.custom.input })
  if (!isObject(call.function)) unreadable('an entry of "tool_calls" has no "function"')
  return toolUse(call.function.name, call.id, call.function.arguments)
}

/** The three formats never use one field in two senses, so a log needs no format flag and may mix them. */
export function blocksOf(message: Fields, role: string): ContentBlock[] {
  if (role === 'tool' || role === 'function') {
    return [toolResult(message.tool_call_id ?? message.name, message.content, false)]
  }
  const { content, tool_calls: calls, function_call: legacyCall } = message
  if (content === undefined && !calls && !legacyCall && !message.refusal && !message.audio) {
    unreadable('it has neither "content" nor "tool_calls"')
  }
  if (message.toolCalls || message.toolInvocations || message.functionCall) {
    unreadable('its calls are not under "tool_calls", or in Anthropic Messages or Bedrock Converse blocks')
  }
  const blocks = contentOf(content)
  if (calls) for (const call of list(calls)) blocks.push(openAiCall(call))
  if (legacyCall) blocks.push(openAiCall({ function: legacyCall }))
  return blocks
}

export function contentOf(content: unknown): ContentBlock[] {
  if (typeof content === 'string') return content ? [{ type: 'text', text: content }] : []
  return list(content).map(contentBlock)
}
