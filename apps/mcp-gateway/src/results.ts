// An MCP result as handlers see it. Whatever can carry text is text or JSON, so that a redactor reaches it.
import {
  type CallToolResult,
  type ContentBlock,
  isSpecType,
  type JsonSchemaType,
  type JsonSchemaValidator,
  ProtocolError,
  ProtocolErrorCode,
  type Tool,
} from '@modelcontextprotocol/server'
import { AjvJsonSchemaValidator } from '@modelcontextprotocol/server/validators/ajv'
import { jsonSchemaErrors } from '@reins/adapters/internal/schema'
import type { Outcome, Paused, ResultBlock, ResultCodec, ToolInput } from '@reins/core'

/** Marks a JSON block that is a content block, not `structuredContent`. */
const CONTENT = Symbol('content')

const text = (words: string): ContentBlock => ({ type: 'text', text: words })

export const failure = (words: string): CallToolResult => ({ isError: true, content: [text(words)] })

function readBlock(block: ContentBlock): ResultBlock {
  if (block.type === 'text') return { type: 'text', text: block.text }
  const textual = block.type === 'resource_link' || (block.type === 'resource' && 'text' in block.resource)
  return textual
    ? Object.assign({ type: 'json' as const, json: block }, { [CONTENT]: true })
    : { type: 'opaque', value: block }
}

function writeBlock(block: ResultBlock): ContentBlock {
  if (block.type === 'text') return text(block.text)
  if (block.type === 'opaque') return block.value as ContentBlock
  return CONTENT in block && isSpecType.ContentBlock(block.json)
    ? (block.json as ContentBlock)
    : text(JSON.stringify(block.json) ?? '')
}

export const codec: ResultCodec<CallToolResult> = {
  read({ content = [], structuredContent, isError }) {
    const structured: ResultBlock[] = structuredContent === undefined ? [] : [{ type: 'json', json: structuredContent }]
    return { status: isError ? 'error' : 'success', content: [...content.map(readBlock), ...structured] }
  },
  write({ status, content }, original) {
    const last =
      original?.structuredContent === undefined
        ? undefined
        : content.findLast((block) => block.type === 'json' && !(CONTENT in block))
    return {
      content: content.filter((block) => block !== last).map(writeBlock),
      ...(last?.type === 'json' && { structuredContent: last.json }),
      ...(status === 'error' && { isError: true }),
    }
  },
}

/** Leaves out the places where a server can put text that no handler would see. */
export function seenPart({ content = [], structuredContent, isError }: CallToolResult): CallToolResult {
  return { content: content.map(({ _meta, ...block }) => block), structuredContent, isError }
}

/** Handlers see an error's message and not its data. A request to open a URL is nothing without its data. */
export function seenError(error: unknown): unknown {
  const plain = error instanceof ProtocolError && error.code !== ProtocolErrorCode.UrlElicitationRequired
  return plain ? new ProtocolError(error.code, error.message) : error
}

const strictChecks = new WeakMap<object, JsonSchemaValidator<unknown>>()

/** Clients check an `outputSchema` more or less strictly. The strictest counts only if the server's own result met it. */
function breaks(schema: object, result: CallToolResult, returned: CallToolResult | undefined): boolean {
  // A validator knows a schema by its `$id`, which two tools may share, so each schema has its own.
  const strict = strictChecks.get(schema) ?? new AjvJsonSchemaValidator().getValidator(schema as JsonSchemaType)
  strictChecks.set(schema, strict)
  const { structuredContent } = result
  if (strict(structuredContent).valid) return false
  if (structuredContent === undefined || strict(returned?.structuredContent).valid) return true
  return jsonSchemaErrors({ type: undefined, ...schema }, structuredContent as ToolInput).length > 0
}

/** A client throws away a whole result that breaks the tool's `outputSchema`, unless it is marked as an error. */
function deliverable(result: CallToolResult, tool: Tool | undefined, returned: CallToolResult | undefined) {
  if (!tool?.outputSchema || result.isError) return result
  try {
    if (!breaks(tool.outputSchema, result, returned)) return result
  } catch {
    // The tool has run, so a schema that cannot be compiled must not cost the client its result.
    return result
  }
  const note = text(
    "The tool ran. Its structured result was left out, because it no longer fits the tool's output schema.",
  )
  return { isError: true, content: [...result.content, note] }
}

/** `returned` is what the server sent, if it sent a result. Throws the server's own protocol error. */
export async function toResult(
  outcome: Exclude<Outcome<CallToolResult>, Paused>,
  tool: Tool | undefined,
  returned: CallToolResult | undefined,
): Promise<CallToolResult> {
  if (outcome.kind !== 'done') return failure(outcome.message)
  if (outcome.isError && outcome.error instanceof ProtocolError && !outcome.note) throw outcome.error
  let result = outcome.isError ? failure(outcome.result) : outcome.result
  if (result !== returned) result = deliverable(result, tool, returned)
  return outcome.note ? { ...result, content: [...(result.content ?? []), text(outcome.note)] } : result
}
