import {
  type ContentBlock,
  type ContentBlockDelta,
  ConverseCommand,
  ConverseStreamCommand,
  type ConverseStreamOutput,
  type Message,
  type TokenUsage,
} from '@aws-sdk/client-bedrock-runtime'
import type { Judge, ToolSpec, Usage } from '@reins/core'
import { drain } from '../shared/drain.ts'
import { parseArguments } from '../shared/json.ts'
import type { BedrockAgentOptions } from './api.ts'
import { type Document, textOf, toolBlocksAsText } from './messages.ts'
import { sendFitted } from './remedies.ts'
import { toolSpec } from './tool-spec.ts'

type Model = Pick<BedrockAgentOptions, 'client' | 'modelId' | 'streaming' | 'inferenceConfig'>

export interface ModelRequest {
  readonly messages: readonly Message[]
  readonly systemPrompt: string | undefined
  readonly tools: readonly ToolSpec[]
  readonly signal: AbortSignal | undefined
}

export interface ModelResponse {
  readonly message: Message
  readonly stopReason: string
  readonly usage: Usage
}

/** One request, in either wire format. With `live`, it yields the text as that arrives. */
export async function* converse(
  { client, modelId, streaming = true, inferenceConfig }: Model,
  { messages, systemPrompt, tools, signal }: ModelRequest,
  live: boolean,
): AsyncGenerator<{ type: 'text'; text: string }, ModelResponse> {
  const history = tools.length > 0 ? messages : messages.map(toolBlocksAsText)
  const input = {
    modelId,
    inferenceConfig,
    system: systemPrompt?.trim() ? [{ text: systemPrompt }] : undefined,
    toolConfig: tools.length > 0 ? { tools: tools.map((tool) => toolSpec(tool, modelId)) } : undefined,
  }
  if (!streaming) {
    const { output, stopReason, usage } = await sendFitted(history, modelId, (messages) =>
      client.send(new ConverseCommand({ ...input, messages }), { abortSignal: signal }),
    )
    const whole = response(output?.message?.content ?? [], stopReason, usage)
    const text = textOf(whole.message)
    if (live && text) yield { type: 'text', text }
    return whole
  }

  const { stream = [] } = await sendFitted(history, modelId, (messages) =>
    client.send(new ConverseStreamCommand({ ...input, messages }), { abortSignal: signal }),
  )
  const drafts = new Map<number | undefined, Draft>()
  let stopReason: string | undefined
  let usage: TokenUsage | undefined
  for await (const event of stream) {
    signal?.throwIfAborted()
    stopReason = event.messageStop?.stopReason ?? stopReason
    usage = event.metadata?.usage ?? usage
    const text = collect(drafts, event)
    if (live && text) yield { type: 'text', text }
  }
  return response([...drafts.values()].flatMap(assemble), stopReason, usage)
}

/** Asks the agent's own model, outside the conversation. */
export function modelJudge({ client, modelId, streaming }: Model): Judge {
  return async ({ system, prompt, signal }) => {
    const messages: Message[] = [{ role: 'user', content: [{ text: prompt }] }]
    const request = { messages, systemPrompt: system, tools: [], signal }
    const { message } = await drain(converse({ client, modelId, streaming }, request, false))
    return textOf(message)
  }
}

function response(blocks: ContentBlock[], stopReason: string | undefined, usage?: TokenUsage): ModelResponse {
  if (stopReason === undefined) throw new Error('The response was cut short before its stop reason.')
  const { inputTokens = 0, outputTokens = 0, totalTokens = inputTokens + outputTokens } = usage ?? {}
  // Cited text becomes plain text, as it is in a stream, so that handlers see all that the model says.
  const content = blocks.map((block) =>
    block.citationsContent ? { text: (block.citationsContent.content ?? []).map(({ text }) => text).join('') } : block,
  )
  return {
    message: { role: 'assistant', content },
    stopReason: stopReason.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase()),
    usage: { inputTokens, outputTokens, totalTokens },
  }
}

interface Draft {
  toolUse?: { toolUseId: string | undefined; name: string | undefined }
  readonly deltas: ContentBlockDelta[]
}

/** Files an event under its block, and returns its text if it has any. Only tool calls have a start event. */
function collect(drafts: Map<number | undefined, Draft>, event: ConverseStreamOutput): string | undefined {
  const { contentBlockStart: opening, contentBlockDelta: piece } = event
  if (!opening && !piece) return undefined
  const index = (opening ?? piece)?.contentBlockIndex
  const draft = drafts.get(index) ?? { deltas: [] }
  drafts.set(index, draft)
  draft.toolUse ??= opening?.start?.toolUse
  if (piece?.delta) draft.deltas.push(piece.delta)
  return piece?.delta?.text
}

function assemble({ toolUse, deltas }: Draft): ContentBlock[] {
  const join = (read: (delta: ContentBlockDelta) => string | undefined) => deltas.map(read).join('')
  if (toolUse) return [{ toolUse: { ...toolUse, input: argumentsIn(join((delta) => delta.toolUse?.input)) } }]
  if (!deltas.some((delta) => delta.reasoningContent)) return [{ text: join((delta) => delta.text) }]

  const redacted = deltas.flatMap((delta) => delta.reasoningContent?.redactedContent ?? [])
  if (redacted.length > 0) return [{ reasoningContent: { redactedContent: new Uint8Array(Buffer.concat(redacted)) } }]
  const text = join((delta) => delta.reasoningContent?.text)
  const signature = join((delta) => delta.reasoningContent?.signature)
  return [{ reasoningContent: { reasoningText: signature ? { text, signature } : { text } } }]
}

/** A call without arguments streams no text at all. What is no JSON object stays a string, which no tool accepts. */
const argumentsIn = (text: string) => (parseArguments(text.trim() || '{}') ?? text) as Document
