// Anthropic Messages: the application's tools, Anthropic's own server tools, and MCP tools.
import { type Block, blocksOfResult, brokenCall, callIn, type Fields, fields, toolResult } from './recorded.ts'

export function anthropicBlock(block: Fields): Block[] | undefined {
  const { type, name, tool_use_id: id, content, is_error: isError } = block
  if (typeof type !== 'string') return undefined
  if (/^(server_|mcp_)?tool_use$/.test(type)) return [callIn(block, 'input', name, block.id)]
  if (/^incomplete_\w*tool_use$/.test(type)) return [brokenCall(name, id, 'its arguments were cut off')]
  // These change which tools are on offer.
  if (type === 'tool_addition' || type === 'tool_removal') return [{ type: 'opaque', value: block }]
  if (type !== 'tool_result' && !(type.endsWith('_tool_result') && id)) return undefined
  // A server tool reports a failure in the type of its content.
  const failed = isError === true || String(fields(content).type).endsWith('_tool_result_error')
  return [toolResult(id, blocksOfResult(content), failed ? 'error' : isError === false ? 'success' : 'unknown')]
}
