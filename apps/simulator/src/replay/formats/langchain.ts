// LangChain's messages, from JavaScript or Python: serialised by class, stored as `{ type, data }`, or plain.
import { contentOf, readBlock } from './content.ts'
import { chatCalls } from './openai-chat.ts'
import {
  asRelayed,
  type Block,
  blocksOfResult,
  brokenCall,
  callIn,
  endingOf,
  type Fields,
  fields,
  isAnswer,
  isCall,
  isObject,
  list,
  type Recorded,
  toolResult,
  valueOfResult,
} from './recorded.ts'
import { timeOf } from './time.ts'

const KIND = /^(human|ai|system|tool|function|chat|generic|remove)(?:message)?(?:chunk)?$/i

function unwrap(message: Fields): { kind: string; own: Fields } | undefined {
  const { lc, id, kwargs, type, data } = message
  if (message.role !== undefined && !message.additional_kwargs) return undefined
  const own = fields(lc === 1 ? kwargs : isObject(data) ? data : message)
  const kind = KIND.exec(String(lc === 1 ? list(id).at(-1) : type))?.[1]?.toLowerCase()
  if (kind === 'chat' || kind === 'generic' || (!kind && own.additional_kwargs && own.role)) {
    return { kind: String(own.role).toLowerCase(), own }
  }
  return kind ? { kind, own } : undefined
}

const invalid = ({ name, id }: Fields): Block =>
  brokenCall(name || '(unnamed)', id, 'its arguments are not a JSON object')

function standardBlock(recorded: unknown): Block[] {
  const block = fields(recorded)
  switch (block.type) {
    case 'tool_call':
    case 'tool_call_chunk':
    case 'server_tool_call':
      return [callIn(block, 'args', block.name, block.id)]
    case 'invalid_tool_call':
      return [invalid(block)]
    case 'server_tool_result':
    case 'server_tool_call_result':
      return [toolResult(block.toolCallId ?? block.tool_call_id, valueOfResult(block.output), endingOf(block.status))]
    case 'functionCall':
      return [callIn(fields(block.functionCall), 'args', fields(block.functionCall).name, undefined)]
    case 'non_standard':
      return readBlock(block.value)
    default:
      return readBlock(recorded)
  }
}

/** Whether `block` repeats `other`. A call without an id goes by its name. */
function repeats(block: Block, other: Block): boolean {
  if (isAnswer(block) && isAnswer(other)) return block.toolUseId === other.toolUseId
  if (!isCall(block) || !isCall(other)) return false
  return block.toolUseId === other.toolUseId || block.toolUseId === other.name
}

const without = (blocks: readonly Block[], others: readonly Block[]): Block[] =>
  blocks.filter((block) => !others.some((other) => repeats(block, other)))

/** A call is often there twice: under `tool_calls`, and as the provider sent it, in the content or `additional_kwargs`. */
function response(own: Fields): Block[] {
  const extra = fields(own.additional_kwargs)
  const calls = [...chatCalls(own), ...list(own.invalid_tool_calls).map(fields).map(invalid)]
  const content = without(
    Array.isArray(own.content) ? own.content.flatMap(standardBlock) : contentOf(own.content),
    calls,
  )
  const raw = without([...contentOf(extra.tool_outputs), ...chatCalls(extra)], [...content, ...calls])
  const blocks = [...content, ...raw, ...calls]
  return blocks.some(isCall) ? blocks : [...blocks, ...chatCalls({ tool_calls: own.tool_call_chunks })]
}

export function langChainMessage(message: Fields): Recorded[] | undefined {
  const { kind, own } = unwrap(message) ?? {}
  if (!own) return undefined
  const at = timeOf(own)
  switch (kind) {
    case 'ai':
    case 'assistant':
      return [{ role: 'assistant', content: response(own), at }]
    case 'tool':
    case 'function': {
      const result = toolResult(own.tool_call_id ?? own.name, blocksOfResult(own.content), endingOf(own.status))
      return [{ role: 'tool', content: [result], at }]
    }
    case 'human':
    case 'user': {
      const content = contentOf(own.content)
      // A model wrote the summary, so it must not pass for the user's words.
      const isSummary = fields(own.additional_kwargs).lc_source === 'summarization'
      return [{ role: 'user', content: isSummary ? content.map(asRelayed) : content, at, isHistory: isSummary }]
    }
    case 'system':
    case 'developer':
      return [{ role: 'system', content: contentOf(own.content) }]
    case 'remove':
      return []
    default:
      return undefined
  }
}

/** The messages of a LangGraph checkpoint, a checkpoint tuple or a state snapshot. */
export function langGraphMessages({ checkpoint, channel_values: channels, values }: Fields): unknown {
  return fields(channels ?? fields(checkpoint).channel_values ?? values).messages
}
