// The model points, around whichever model a step uses.
import type { HostContext, Judge, Message, StopData, Usage } from '@reins/core'
import { gateway, type LanguageModel, wrapLanguageModel } from 'ai'
import type { GatedInvocation } from '../lifecycle/invocation.ts'
import type { ModelPort, RequestEdits } from '../lifecycle/model.ts'
import { drain } from '../shared/drain.ts'
import { hasHandlers } from '../shared/handlers.ts'
import { withAwaitingResults } from './awaiting.ts'
import type { Calls } from './calls.ts'
import { foldRepeats } from './history.ts'
import { type Content, type Model, type Request, type Response, readResponse, writeResponse } from './messages.ts'
import { withUnfitResults } from './output-schema.ts'
import { edited, fittedToModel, viewOf } from './request.ts'
import { type Chunk, CutShort, readStream, type Streamed, toChunks } from './stream.ts'

type Tokens = Response['usage']
/** `ending` is the part of a stream that waits for the calls to be judged. */
type Whole = Response & { readonly ending?: Chunk[] }

const STOP_REASONS: Readonly<Record<string, string>> = {
  stop: 'endTurn',
  'tool-calls': 'toolUse',
  length: 'maxTokens',
  'content-filter': 'contentFiltered',
}

export const NO_TOKENS: Tokens = {
  inputTokens: { total: 0, noCache: 0, cacheRead: undefined, cacheWrite: undefined },
  outputTokens: { total: 0, text: 0, reasoning: undefined },
}

function sum<T extends Record<string, number | undefined>>(a: T, b: T): T {
  return Object.fromEntries(
    Object.entries(a).map(([key, n]) => [key, n === undefined ? b[key] : n + (b[key] ?? 0)]),
  ) as T
}

function addTokens(a: Tokens, b: Tokens): Tokens {
  return { inputTokens: sum(a.inputTokens, b.inputTokens), outputTokens: sum(a.outputTokens, b.outputTokens) }
}

function usageOf({ inputTokens: { total: input = 0 }, outputTokens: { total: output = 0 } }: Tokens): Usage {
  return { inputTokens: input, outputTokens: output, totalTokens: input + output }
}

function stopDataOf({ content, finishReason: { unified } }: Pick<Response, 'content' | 'finishReason'>): StopData {
  return { message: readResponse(content), stopReason: STOP_REASONS[unified] ?? unified }
}

/** With no middleware, the SDK only brings an older model up to date. */
export function resolveModel(given: LanguageModel): Model {
  if (typeof given === 'object' && given.specificationVersion === 'v4') return given
  const model = typeof given === 'string' ? (globalThis.AI_SDK_DEFAULT_PROVIDER ?? gateway).languageModel(given) : given
  return wrapLanguageModel({ model, middleware: [] })
}

export function judgeWith(model: LanguageModel): Judge {
  return async ({ system, prompt, signal }) => {
    const { content } = await resolveModel(model).doGenerate({
      prompt: [
        { role: 'system', content: system },
        { role: 'user', content: [{ type: 'text', text: prompt }] },
      ],
      abortSignal: signal,
    })
    return content.map((part) => (part.type === 'text' ? part.text : '')).join('')
  }
}

function blockedReply(text: string, { toolChoice, abortSignal }: Request, usage = NO_TOKENS): Response {
  abortSignal?.throwIfAborted()
  // With any other reason, the SDK throws when a response lacks the tool call that `toolChoice` demands.
  const unified = toolChoice?.type === 'required' || toolChoice?.type === 'tool' ? 'interrupted' : 'content-filter'
  const providerMetadata = { reins: { blocked: true } }
  const content: Content[] = [{ type: 'text', text, providerMetadata }]
  return { content, finishReason: { unified, raw: 'reins-blocked' }, usage, providerMetadata, warnings: [] }
}

/** `blocked` is the message with which `beforeInvocation` ended the invocation. */
export function gatedModel(given: LanguageModel, gated: GatedInvocation, calls: Calls, blocked?: string): Model {
  const model = resolveModel(given)

  /** A response that needs no model. */
  const withoutModel = async (request: Request): Promise<Response | undefined> => {
    if (blocked !== undefined) return blockedReply(blocked, request)
    const content = await calls.repeat(request.abortSignal)
    return (
      content && { content, finishReason: { unified: 'tool-calls', raw: undefined }, usage: NO_TOKENS, warnings: [] }
    )
  }

  /** Gives the accepted response with its calls judged, and as `ending` whatever is still to be streamed of it. */
  async function* respond(
    raw: Request,
    ask: (request: Request) => PromiseLike<Whole> | AsyncGenerator<Chunk, Whole>,
  ): AsyncGenerator<Chunk, Whole> {
    const request = withAwaitingResults(withUnfitResults(foldRepeats(raw)))
    const own = await withoutModel(request)
    if (own) return own
    const view = viewOf(request)
    const used: Tokens[] = []
    const port: ModelPort<Whole, Chunk> = {
      ask(edits: RequestEdits) {
        const sent = edited(request, view, edits)
        return ask(hasHandlers(gated.gate) ? fittedToModel(sent, model) : sent)
      },
      stopData: stopDataOf,
      usage(response) {
        used.push(response.usage)
        return usageOf(response.usage)
      },
    }
    const verdict = yield* gated.model(view, port)
    const total = used.length > 0 ? used.reduce(addTokens) : NO_TOKENS
    if (verdict.kind === 'blocked') return blockedReply(verdict.message, request, total)
    const { finishReason, warnings } = verdict.response
    // The raw body, chunks and metadata may hold what was edited out.
    const response: Whole = verdict.stopData
      ? { content: writeResponse(verdict.stopData.message), finishReason, usage: total, warnings }
      : { ...verdict.response, usage: total }

    const messages = (): Message[] => [...view.messages(), readResponse(response.content)]
    const context: HostContext = { ...view, messages }
    const runnable = finishReason.unified === 'stop' || finishReason.unified === 'tool-calls'
    if (!response.ending) return { ...response, content: await calls.admit(response.content, context, runnable) }
    const ending = response.ending.map((chunk) => (chunk.type === 'finish' ? { ...chunk, usage: total } : chunk))
    return { ...response, ending: await calls.admit([...verdict.held, ...ending], context, runnable) }
  }

  return {
    specificationVersion: 'v4',
    provider: model.provider,
    modelId: model.modelId,
    supportedUrls: model.supportedUrls,
    doGenerate: (raw) => drain(respond(raw, (request) => model.doGenerate(request))),
    async doStream(raw) {
      const isLive = !gated.run.defines('afterModelCall')
      let envelope: Omit<Streamed, 'stream'> = {}
      async function* ask(request: Request): AsyncGenerator<Chunk, Whole> {
        const { stream, ...rest } = await model.doStream(request)
        envelope = rest
        return { ...rest, ...(yield* readStream(stream, isLive)) }
      }
      async function* chunks(): AsyncGenerator<Chunk> {
        try {
          const whole = yield* respond(raw, ask)
          envelope = { request: whole.request, response: whole.response }
          yield* whole.ending ?? toChunks(whole)
        } catch (error) {
          // The SDK has seen all of a live stream, and says for itself that it was cut short.
          if (!(isLive && error instanceof CutShort)) throw error
        }
      }
      // The SDK retries only what fails before it has the stream.
      const rest = chunks()
      const first = await rest.next()
      const stream = new ReadableStream<Chunk>({
        start: (controller) => (first.done ? controller.close() : controller.enqueue(first.value)),
        async pull(controller) {
          const next = await rest.next()
          if (next.done) controller.close()
          else controller.enqueue(next.value)
        },
        cancel: () => void rest.return(undefined).catch(() => undefined),
      })
      return { ...envelope, stream }
    },
  }
}
