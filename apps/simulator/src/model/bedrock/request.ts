import type {
  ConverseRequest,
  ToolResultContentBlock,
  ContentBlock as WireBlock,
} from '@aws-sdk/client-bedrock-runtime'
import type { ContentBlock, ResultBlock } from '@reins/core'
import type { ModelRequest } from '../script.ts'

/** The host-neutral view of a Converse request that has passed `findViolation`. */
export function readRequest(body: ConverseRequest, streaming: boolean): Omit<ModelRequest, 'index' | 'told'> {
  return {
    system: body.system?.flatMap(({ text }) => text ?? []).join('\n'),
    messages: (body.messages ?? []).map(({ role, content = [] }) => ({
      role: role === 'assistant' ? 'assistant' : 'user',
      content: content.map(readBlock),
    })),
    tools: (body.toolConfig?.tools ?? []).flatMap(({ toolSpec: spec }) =>
      spec
        ? { name: spec.name ?? '', description: spec.description, inputSchema: spec.inputSchema?.json as object }
        : [],
    ),
    streaming,
    body,
  }
}

function readBlock(block: WireBlock): ContentBlock {
  if (block.text !== undefined) return { type: 'text', text: block.text }
  if (block.toolUse) {
    const { name = '', toolUseId = '', input } = block.toolUse
    return { type: 'toolUse', name, toolUseId, input: input as Record<string, unknown> }
  }
  if (block.toolResult) {
    const { toolUseId = '', status = 'success', content = [] } = block.toolResult
    return { type: 'toolResult', toolUseId, status, content: content.map(readResultBlock) }
  }
  return { type: 'opaque', value: block }
}

function readResultBlock(block: ToolResultContentBlock): ResultBlock {
  if (block.text !== undefined) return { type: 'text', text: block.text }
  return block.json === undefined ? { type: 'opaque', value: block } : { type: 'json', json: block.json }
}
