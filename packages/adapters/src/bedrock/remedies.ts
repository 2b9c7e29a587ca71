// Some refusals cannot be foreseen from a model's id, and their cause is in the stored history, where it would fail
// every later request too. These remedies lose something, so each waits until Bedrock has named its cause.
import { isDeepStrictEqual } from 'node:util'
import type { ContentBlock, Message, ToolResultContentBlock } from '@aws-sdk/client-bedrock-runtime'
import { mapBlocks } from './messages.ts'
import { fitMessages } from './request.ts'

type Remedy = (messages: readonly Message[]) => Message[]

const MAX_DOCUMENTS = 5
const ATTACHMENTS = ['image', 'document', 'video', 'audio'] as const
const TOO_LONG = /too (long|large)|too many (input )?tokens|context (length|limit|window)|length limit/i

/** In order. Where several answer one refusal, the mildest comes first. */
const REMEDIES: readonly (readonly [cause: RegExp, Remedy])[] = [
  [/reasoning|thinking/i, (messages) => mapBlocks(messages, (block) => (block.reasoningContent ? [] : [block]))],
  [/cach(e|ing)/i, (messages) => mapBlocks(messages, (block) => (block.cachePoint ? [] : [block]))],
  [/tool use blocks cannot be provided/i, (messages) => messages.map(callsAlone)],
  [/tool.?(use|call).{0,2}id|duplicate ids/i, renumberCalls],
  [/more than \w+ documents/i, keepLatestDocuments],
  [TOO_LONG, cutResults(50_000)],
  [TOO_LONG, cutResults(2_000)],
  [/image|document|video|audio/i, withoutStoredAttachments],
  [TOO_LONG, withoutStoredAttachments],
]

/** Sends `history` in the model's own shape, and again after each remedy that changes it. None is tried twice. */
export async function sendFitted<Output>(
  history: readonly Message[],
  modelId: string,
  send: (messages: Message[]) => Promise<Output>,
): Promise<Output> {
  const untried = [...REMEDIES]
  let remedied = history
  let messages = fitMessages(history, modelId)
  for (;;) {
    try {
      return await send(messages)
    } catch (error) {
      const refused = messages
      while (isDeepStrictEqual(messages, refused)) {
        const index = untried.findIndex(([cause]) => isRefusal(error) && cause.test(error.message))
        if (index < 0) throw error
        for (const [, remedy] of untried.splice(index, 1)) remedied = remedy(remedied)
        messages = fitMessages(remedied, modelId)
      }
    }
  }
}

/** A model without prompt caching answers a cache point with AccessDeniedException. */
function isRefusal(error: unknown): error is Error {
  return error instanceof Error && (error.name === 'ValidationException' || error.name === 'AccessDeniedException')
}

/** Some Mistral and Llama models write text beside a call, and refuse to read it back. */
function callsAlone(message: Message): Message {
  const calls = message.content?.filter((block) => block.toolUse) ?? []
  return calls.length > 0 ? { ...message, content: calls } : message
}

/** Claude wants ids that differ across turns, and some Mistral models want nine letters or digits. */
function renumberCalls(messages: readonly Message[]): Message[] {
  const ids = new Map<string | undefined, string>()
  let count = 0
  return mapBlocks(messages, (block) => {
    const { toolUse, toolResult } = block
    if (toolResult) return [{ toolResult: { ...toolResult, toolUseId: ids.get(toolResult.toolUseId) } }]
    if (!toolUse) return [block]
    const toolUseId = `c${String(++count).padStart(8, '0')}`
    ids.set(toolUse.toolUseId, toolUseId)
    return [{ toolUse: { ...toolUse, toolUseId } }]
  })
}

function cutResults(maxChars: number): Remedy {
  const cut = (block: ToolResultContentBlock): ToolResultContentBlock => {
    const text = block.text ?? JSON.stringify(block.json) ?? ''
    if (text.length <= maxChars) return block
    return { text: `${text.slice(0, maxChars)}\n(The rest was left out, as the request was too long.)` }
  }
  return (messages) =>
    mapBlocks(messages, (block) => [
      block.toolResult ? { toolResult: { ...block.toolResult, content: block.toolResult.content?.map(cut) } } : block,
    ])
}

function keepLatestDocuments(messages: readonly Message[]): Message[] {
  const blocks = messages.flatMap(({ content = [] }) => content)
  let left = blocks.flatMap((block) => [block, ...(block.toolResult?.content ?? [])]).filter((b) => b.document).length
  return leaveOut(messages, (kind) => kind === 'document' && left-- > MAX_DOCUMENTS)
}

function withoutStoredAttachments(messages: readonly Message[]): Message[] {
  return leaveOut(messages, () => true)
}

/** Puts a note in place of attachments. Those that the user has just sent stay: their refusal is the user's to hear. */
function leaveOut(messages: readonly Message[], chosen: (kind: string) => boolean): Message[] {
  const note = (block: ContentBlock | ToolResultContentBlock) => {
    const kind = ATTACHMENTS.find((kind) => kind in block)
    return kind && chosen(kind)
      ? { text: `(An attached ${kind} was left out, as the request was refused.)` }
      : undefined
  }
  const lastReply = messages.findLastIndex(({ role }) => role === 'assistant')
  return messages.map(({ role, content = [] }, index) => ({
    role,
    content: content.map((block) => {
      const { toolResult } = block
      if (!toolResult) return (index < lastReply && note(block)) || block
      return { toolResult: { ...toolResult, content: toolResult.content?.map((part) => note(part) ?? part) } }
    }),
  }))
}
