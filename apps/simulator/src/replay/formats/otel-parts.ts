// The parts of a message in OpenTelemetry's GenAI conventions, and the approval parts that the AI SDK adds to them.
import {
  type AnswerBlock,
  type Block,
  blocksOfResult,
  callIn,
  type Ending,
  type Fields,
  fields,
  held,
  toolResult,
  toolUse,
  valueOfResult,
} from './recorded.ts'

export function otelResult(id: unknown, response: unknown, ending: Ending): AnswerBlock {
  const { denied, reason } = fields(response)
  if (denied === true) return toolResult(id, valueOfResult(reason), 'refused')
  // Strands records the result's blocks, and others the tool's value.
  const isBlock = (block: unknown): boolean => /^(type,)?(text|json)$/.test(Object.keys(fields(block)).join())
  const isBlocks = Array.isArray(response) && response.some(isBlock)
  return toolResult(id, isBlocks ? blocksOfResult(response) : valueOfResult(response), ending)
}

export function otelBlock(part: Fields): Block[] | undefined {
  const { id, name, content } = part
  switch (part.type) {
    case 'text':
      return typeof content === 'string' ? [{ type: 'text', text: content }] : undefined
    case 'tool_call':
      return [callIn(part, 'arguments', name, id)]
    case 'tool_call_response':
      return [otelResult(id, 'response' in part ? part.response : part.result, 'unknown')]
    case 'server_tool_call': {
      if (!part.server_tool_call) return [callIn(part, 'arguments', name, id)]
      const { type: _, ...input } = fields(part.server_tool_call)
      return [toolUse(name, id, input)]
    }
    case 'server_tool_call_response':
      return [otelResult(id, part.server_tool_call_response, 'success')]
    case 'tool_approval_request':
      return [held(part.tool_call_id, part.approval_id)]
    case 'tool_approval_response':
      return part.approved ? [] : [{ type: 'declined', approvalId: part.approval_id }]
    default:
      return undefined
  }
}
