// A provider's stream as a whole response, and back.
import type { Content, Model, Response } from './messages.ts'

export type Streamed = Awaited<ReturnType<Model['doStream']>>
export type Chunk = Streamed['stream'] extends ReadableStream<infer T> ? T : never

type Prose = Extract<Content, { type: 'text' | 'reasoning' }>

const WHOLE = /^(tool-call|tool-result|tool-approval-request|custom|file|reasoning-file|source)$/

function contentOf(chunks: readonly Chunk[]): Content[] {
  const content: Content[] = []
  const texts = new Map<string, Prose>()
  for (const chunk of chunks) {
    if (WHOLE.test(chunk.type)) content.push(chunk as Content)
    const [, type, edge] = /^(text|reasoning)-(start|delta|end)$/.exec(chunk.type) ?? []
    if (!type) continue
    const { id, delta = '', providerMetadata } = chunk as Extract<Chunk, { type: 'text-delta' }>
    let part = edge === 'start' ? undefined : texts.get(type + id)
    if (!part) {
      part = { type, text: '' } as Prose
      texts.set(type + id, part)
      content.push(part)
    }
    part.text += delta
    if (providerMetadata) part.providerMetadata = providerMetadata
  }
  return content
}

export class CutShort extends Error {}

/**
 * Yields text and arguments as they come. Finished calls wait in `ending`, as their execution does in the SDK. Unless the
 * stream `isLive`, one that fails shows nothing, since no handler has judged it.
 */
export async function* readStream(
  stream: Streamed['stream'],
  isLive: boolean,
): AsyncGenerator<Chunk, Response & { ending: Chunk[] }> {
  const chunks: Chunk[] = []
  const ending: Chunk[] = []
  for await (const chunk of stream) {
    if (chunk.type === 'error' && !isLive) throw chunk.error
    chunks.push(chunk)
    const waits =
      chunk.type === 'tool-call' ||
      chunk.type === 'finish' ||
      (ending.length > 0 && !/^(tool-input|error)/.test(chunk.type))
    if (waits) ending.push(chunk)
    else yield chunk
  }
  const finish = chunks.findLast((chunk) => chunk.type === 'finish')
  if (!finish) throw new CutShort("The model's stream ended before its response was complete.")
  const { finishReason, usage, providerMetadata } = finish
  const warnings = chunks.find((chunk) => chunk.type === 'stream-start')?.warnings ?? []
  return { content: contentOf(chunks), finishReason, usage, providerMetadata, warnings, ending }
}

export function toChunks({ content, warnings, finishReason, usage, providerMetadata }: Response): Chunk[] {
  const body = content.flatMap((part, index): Chunk[] => {
    if (part.type !== 'text' && part.type !== 'reasoning') return [part]
    const id = String(index)
    return [
      { type: `${part.type}-start`, id, providerMetadata: part.providerMetadata },
      { type: `${part.type}-delta`, id, delta: part.text },
      { type: `${part.type}-end`, id },
    ]
  })
  return [{ type: 'stream-start', warnings }, ...body, { type: 'finish', finishReason, usage, providerMetadata }]
}

export function streamOf(chunks: readonly Chunk[]): ReadableStream<Chunk> {
  return new ReadableStream({
    start(controller) {
      for (const chunk of chunks) controller.enqueue(chunk)
      controller.close()
    },
  })
}
