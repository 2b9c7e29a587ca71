// No two formats use one field in two senses, so a log needs no format flag and may mix them.
import { aiSdkBlock } from './ai-sdk.ts'
import { anthropicBlock } from './anthropic.ts'
import { bedrockBlock } from './bedrock.ts'
import { responsesBlock } from './openai-responses.ts'
import { otelBlock } from './otel-parts.ts'
import { type Block, isObject, list, otherBlock } from './recorded.ts'

const READERS = [anthropicBlock, bedrockBlock, aiSdkBlock, otelBlock, responsesBlock]

export function readBlock(block: unknown): Block[] {
  if (!isObject(block)) return [otherBlock(block)]
  for (const reader of READERS) {
    const blocks = reader(block)
    if (blocks) return blocks
  }
  return [otherBlock(block)]
}

export function contentOf(content: unknown): Block[] {
  if (typeof content === 'string') return content ? [{ type: 'text', text: content }] : []
  return list(content).flatMap(readBlock)
}
