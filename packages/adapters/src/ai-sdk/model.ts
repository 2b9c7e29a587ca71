// The model points, around whichever model a step uses.
import type { HostContext, Judge, Message, Run, StopData, Usage } from '@reins/core'
import { gateway, type LanguageModel, wrapLanguageModel } from 'ai'
import { guardModel, guardRequest, type RequestEdits, type RequestView } from '../shared/model-call.ts'
import type { Calls } from './calls.ts'
import { foldRepeats } from './history.ts'
import {
  type Content,
  type Model,
  type Request,
  type Response,
  readMessages,
  readResponse,
  writeMessages,
  writeResponse,
} from './messages.ts'
import { type Chunk, collect, contentOf, streamOf, toChunks } from './stream.ts'

type Tokens = Response['usage']
type Buffered = Response & { readonly chunks?: Chunk[] }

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

function viewOf({ prompt, tools = [], abortSignal }: Request): RequestView & { messages(): Message[] } {
  const system = prompt.filter((message) => message.role === 'system')
  return {
    messages: () => readMessages(prompt),
    systemPrompt: system.length > 0 ? system.map(({ content }) => content).join('\n') : undefined,
    tools: () =>
      tools.map((tool) =>
        tool.type === 'function'
          ? { name: tool.name, description: tool.description, inputSchema: tool.inputSchema }
          : { name: tool.name },
      ),
    signal: abortSignal,
  }
}

function edited(request: Request, view: RequestView, { messages, systemPrompt, feedback }: RequestEdits): Request {
  let { prompt } = request
  if (messages || systemPrompt !== view.systemPrompt) {
    let system = prompt.filter((message) => message.role === 'system')
    if (systemPrompt !== view.systemPrompt)
      system = systemPrompt ? [{ ...system.at(-1), role: 'system', content: systemPrompt }] : []
    const rest = messages ? writeMessages<(typeof prompt)[0]>(messages) : prompt.filter(({ role }) => role !== 'system')
    prompt = [...system, ...rest]
  }
  if (feedback) prompt = [...prompt, { role: 'user', content: [{ type: 'text', text: feedback }] }]
  return prompt === request.prompt ? request : { ...request, prompt }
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
export function gatedModel(given: LanguageModel, run: Run, calls: Calls, blocked: string | undefined): Model {
  /** A response that needs no model. */
  const withoutModel = async (request: Request): Promise<Response | undefined> => {
    if (blocked !== undefined) return blockedReply(blocked, request)
    const content = await calls.repeat(request.abortSignal)
    return (
      content && { content, finishReason: { unified: 'tool-calls', raw: undefined }, usage: NO_TOKENS, warnings: [] }
    )
  }

  const admit = <P extends Content | Chunk>(
    parts: readonly P[],
    view: ReturnType<typeof viewOf>,
    response: () => Message,
    { unified }: Response['finishReason'],
  ): Promise<P[]> => {
    const context: HostContext = { ...view, messages: () => [...view.messages(), response()] }
    return calls.admit(parts, context, unified === 'stop' || unified === 'tool-calls')
  }

  const buffered = async (request: Request, ask: (request: Request) => PromiseLike<Buffered>): Promise<Buffered> => {
    const view = viewOf(request)
    let usage: Tokens | undefined
    const verdict = await guardModel<Buffered>(run, view, {
      async ask(edits) {
        const response = await ask(edited(request, view, edits))
        const { inputTokens, outputTokens } = response.usage
        usage = usage
          ? { inputTokens: sum(usage.inputTokens, inputTokens), outputTokens: sum(usage.outputTokens, outputTokens) }
          : response.usage
        return response
      },
      stopData: stopDataOf,
      usage: (response) => usageOf(response.usage),
    })
    if (verdict.kind === 'blocked') return blockedReply(verdict.message, request, usage)
    let response: Buffered = { ...verdict.response, usage: usage ?? NO_TOKENS }
    if (verdict.stopData) {
      // The raw body, chunks and metadata may hold what was edited out.
      const { finishReason, warnings } = response
      response = { content: writeResponse(verdict.stopData.message), finishReason, usage: response.usage, warnings }
    }
    const { content, chunks, finishReason } = response
    const message = () => readResponse(content)
    if (!chunks) return { ...response, content: await admit(content, view, message, finishReason) }
    const counted = chunks.map((chunk) => (chunk.type === 'finish' ? { ...chunk, usage: response.usage } : chunk))
    return { ...response, chunks: await admit(counted, view, message, finishReason) }
  }

  /** Text and arguments stream live. Finished calls wait for the end, as their execution does in the SDK. */
  const live = (view: ReturnType<typeof viewOf>): TransformStream<Chunk, Chunk> => {
    const seen: Chunk[] = []
    const held: Chunk[] = []
    return new TransformStream({
      async transform(chunk, controller) {
        seen.push(chunk)
        if (chunk.type === 'finish') {
          const { finishReason, usage } = chunk
          const stopData = () => stopDataOf({ content: contentOf(seen), finishReason })
          await run.afterModelCall({ ...view, stopData, usage: usageOf(usage) })
          const parts = await admit([...held.splice(0), chunk], view, () => stopData().message, finishReason)
          for (const part of parts) controller.enqueue(part)
        } else if (chunk.type === 'tool-call' || (held.length > 0 && !/^(tool-input|error)/.test(chunk.type))) {
          held.push(chunk)
        } else controller.enqueue(chunk)
      },
    })
  }

  const model = resolveModel(given)
  return {
    specificationVersion: 'v4',
    provider: model.provider,
    modelId: model.modelId,
    supportedUrls: model.supportedUrls,
    async doGenerate(raw) {
      const params = foldRepeats(raw)
      return (await withoutModel(params)) ?? buffered(params, (request) => model.doGenerate(request))
    },
    async doStream(raw) {
      const params = foldRepeats(raw)
      let whole: Buffered | undefined = await withoutModel(params)
      if (!whole && !run.defines('afterModelCall')) {
        const view = viewOf(params)
        const edits = await guardRequest(run, view)
        if (edits.kind === 'proceed') {
          const result = await model.doStream(edited(params, view, edits))
          return { ...result, stream: result.stream.pipeThrough(live(view)) }
        }
        whole = blockedReply(edits.message, params)
      }
      whole ??= await buffered(params, async (request) => collect(await model.doStream(request)))
      return { request: whole.request, response: whole.response, stream: streamOf(whole.chunks ?? toChunks(whole)) }
    },
  }
}
