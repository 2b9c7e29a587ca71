// Fits a conversation to what a model family accepts. Only the request changes: the stored history keeps everything.
import type { ContentBlock, Message, ToolResultBlock } from '@aws-sdk/client-bedrock-runtime'
import { AFTER_RESULTS, type BedrockFamily, bedrockFamily, fitsBesideResults } from '../shared/bedrock-family.ts'
import { isObject } from '../shared/json.ts'
import { alternate, mapBlocks } from './messages.ts'

const MAX_CACHE_POINTS = 4

/** The gate's own refusals, and errors that already say what they are. */
const READS_AS_ERROR = /^(DENIED|GUIDANCE|CONFIRMATION_FAILED|CANCELLED|IN_DOUBT|INVALID_ARGUMENTS|\w*Error):/

export function fitMessages(history: readonly Message[], modelId: string): Message[] {
  const family = bedrockFamily(modelId)
  const fitted = mapBlocks(alternate(history), (block) => fitBlock(block, family))
  const messages = alternate(keepLatestCachePoints(nameDocumentsApart(fitted)).map(withoutFinalReasoning))
  return messages.flatMap((message) => setResultsApart(message, family))
}

function fitBlock(block: ContentBlock, family: BedrockFamily): ContentBlock[] {
  if (block.reasoningContent) return takesReasoning(block, family) ? [block] : []
  if (block.cachePoint) return family === 'claude' || family === 'nova' || family === 'other' ? [block] : []
  return [wellFormed(block.toolResult ? { toolResult: fitResult(block.toolResult, family) } : block)]
}

/** Claude needs its signed reasoning back, even behind an id that does not name it, and refuses unsigned reasoning. */
function takesReasoning({ reasoningContent }: ContentBlock, family: BedrockFamily): boolean {
  if (family === 'nova') return true
  const signed = Boolean(reasoningContent?.reasoningText?.signature || reasoningContent?.redactedContent)
  return signed && (family === 'claude' || family === 'other')
}

function fitResult(result: ToolResultBlock, family: BedrockFamily): ToolResultBlock {
  if (family === 'claude') return result
  const { status, content: blocks = [], ...rest } = result
  const needsLabel = status === 'error' && family !== 'nova'
  // Nova takes either one JSON block, or text and images.
  const content =
    blocks.length > 1 || needsLabel
      ? blocks.map((block) => (block.json === undefined ? block : { text: JSON.stringify(block.json) }))
      : blocks
  if (family === 'nova') return { ...result, content }
  const text = content[0]?.text
  if (!needsLabel || READS_AS_ERROR.test(text ?? '')) return { ...rest, content }
  const labelled = text ? [{ text: `Error: ${text}` }, ...content.slice(1)] : [{ text: 'Error:' }, ...content]
  return { ...rest, content: labelled }
}

/** Text that was cut in the middle of an emoji is not valid JSON to Bedrock. */
function wellFormed<T>(value: T): T {
  if (typeof value === 'string') return value.toWellFormed() as T
  if (Array.isArray(value)) return value.map(wellFormed) as T
  // Bytes and dates have prototypes of their own.
  if (!isObject(value) || Object.getPrototypeOf(value) !== Object.prototype) return value
  return Object.fromEntries(Object.entries(value).map(wellFormed)) as T
}

/** Names must differ across the whole request. The first keeps its own, so that a cached prefix stays as it was. */
function nameDocumentsApart(messages: readonly Message[]): Message[] {
  const taken = new Set<string>()
  const rename = <Block extends Pick<ContentBlock, 'document'>>(block: Block): Block => {
    const given = block.document?.name
    if (given === undefined) return block
    let name = given
    for (let copy = 2; taken.has(name.toLowerCase()); copy++) name = `${given.slice(0, 190).trimEnd()} (${copy})`
    taken.add(name.toLowerCase())
    return { ...block, document: { ...block.document, name } }
  }
  return mapBlocks(messages, (block) => [
    block.toolResult
      ? { toolResult: { ...block.toolResult, content: block.toolResult.content?.map(rename) } }
      : rename(block),
  ])
}

/** A cache point covers all that comes before it, so the latest ones are worth most. */
function keepLatestCachePoints(messages: readonly Message[]): Message[] {
  let left = messages.flatMap(({ content = [] }) => content).filter((block) => block.cachePoint).length
  return mapBlocks(messages, (block) => (block.cachePoint && left-- > MAX_CACHE_POINTS ? [] : [block]))
}

/** A response that was cut off can end in reasoning, which Claude does not take back. It may hold nothing else. */
function withoutFinalReasoning({ role, content = [] }: Message): Message {
  const kept = content.slice(0, content.findLastIndex((block) => !block.reasoningContent) + 1)
  return { role, content: kept.length === 0 && role === 'assistant' ? [{ text: '(no reply)' }] : kept }
}

/** A user's words get a message of their own. Inside a result they would read as the tool's. */
function setResultsApart(message: Message, family: BedrockFamily): Message[] {
  const { content = [] } = message
  const results = content.filter((block) => block.toolResult)
  const others = content.filter((block) => !block.toolResult)
  const fits = (block: ContentBlock) => Object.keys(block).every((kind) => fitsBesideResults(family, kind))
  if (results.length === 0 || others.every(fits)) return [message]
  if (others.every((block) => block.cachePoint)) return [{ role: 'user', content: results }]
  // Bedrock takes a document only in a message that has text.
  const lacksText = others.some((block) => block.document) && !others.some((block) => block.text)
  return [
    { role: 'user', content: results },
    { role: 'assistant', content: [{ text: AFTER_RESULTS }] },
    { role: 'user', content: lacksText ? [{ text: '(attached)' }, ...others] : others },
  ]
}
