// Bedrock Converse, whose blocks Strands uses too.
import { type Block, blocksOfResult, callIn, endingOf, type Fields, isObject, toolResult } from './recorded.ts'

export function bedrockBlock(block: Fields): Block[] | undefined {
  // Some of Strands' traces have a `type` in place of the wrapper.
  const use = block.type === 'toolUse' ? block : block.toolUse
  const result = block.type === 'toolResult' ? block : block.toolResult
  if (isObject(use)) return [callIn(use, 'input', use.name, use.toolUseId)]
  if (isObject(result)) return [toolResult(result.toolUseId, blocksOfResult(result.content), endingOf(result.status))]
  return undefined
}
