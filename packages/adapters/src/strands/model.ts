// The two model points, as the innermost middleware around Strands' model call.
import type { Blocked, Judge } from '@reins/core'
import * as Strands from '@strands-agents/sdk'
import type { GatedInvocation } from '../lifecycle/invocation.ts'
import type { Verdict } from '../lifecycle/model.ts'
import { drain } from '../shared/drain.ts'
import { STRUCTURED_OUTPUT_TOOL } from './internals.ts'
import { alternate, fromStrands, say, toolUsesOf, toStrands } from './messages.ts'
import { applyEdits, systemText, withResultsApart } from './request.ts'

type Request = Strands.InvokeModelContext
export type Response = Strands.InvokeModelResult['result']
type Chunk = Strands.ModelStreamEvent | Strands.ContentBlock
export type NextModel = Strands.MiddlewareNextOf<typeof Strands.InvokeModelStage>

/**
 * Asks the model until the handlers accept a response, or end the invocation. `mends` allows a request to
 * be made acceptable, where a failed invocation or a cancelled pause has left two of the user's turns in a row.
 */
export async function* askModel(
  gated: GatedInvocation,
  given: Request,
  next: NextModel,
  mends: boolean,
): AsyncGenerator<Strands.AgentStreamEvent, (Blocked & Pick<Response, 'metadata'>) | Response> {
  const request = mends ? { ...given, messages: alternate(given.messages) } : given
  const view = { messages: () => request.messages.map(fromStrands), systemPrompt: systemText(request.systemPrompt) }
  const isBuffered = gated.run.defines('afterModelCall')
  let requests = 0
  let last: Response['metadata']
  const accepted = yield* gated.model<Response, Strands.AgentStreamEvent>(view, {
    async *ask(edits, judge) {
      const edited = mends ? withResultsApart(applyEdits(request, edits)) : applyEdits(request, edits)
      const { result } = yield* next(isBuffered ? { ...edited, model: withholding(request.model, judge) } : edited)
      requests++
      last = result.metadata
      return result
    },
    stopData: ({ message, stopReason }) => ({ message: fromStrands(message), stopReason }),
    usage: ({ metadata }) => metadata?.usage,
    isAnswer: (tool) => tool === STRUCTURED_OUTPUT_TOOL,
  })
  if (accepted.kind === 'proceed' && requests === 1) return accepted.response
  // Dropped responses cost tokens too, and Strands' own limits count what is returned here.
  const usage = { ...last?.usage, ...accepted.usage }
  const metadata = new Strands.ModelMetadataEvent({ ...last, type: 'modelMetadataEvent', usage })
  return { ...(accepted.kind === 'proceed' ? accepted.response : accepted), metadata }
}

/** Strands traces whatever the model returns, before any middleware sees it. So the judging happens inside the model. */
function withholding(model: Strands.Model, judge: (response: Response) => Promise<Verdict>): Strands.Model {
  async function* streamAggregated(
    messages: Strands.Message[],
    options?: Strands.StreamOptions,
  ): AsyncGenerator<Chunk, Response> {
    const chunks: Chunk[] = []
    let cutOff: string | undefined
    const keep = (chunk: Chunk) => chunks.push(chunk)
    const raw = await drain(model.streamAggregated(messages, options), keep).catch((error): Response => {
      // This error carries the text so far.
      if (!(error instanceof Strands.MaxTokensError)) throw error
      cutOff = error.message
      const metadata = chunks.findLast((chunk) => chunk.type === 'modelMetadataEvent')
      return { message: error.partialMessage, stopReason: 'maxTokens', metadata }
    })
    const verdict = await judge(raw)
    if (verdict.kind !== 'proceed') return { ...raw, message: say('assistant', '(withheld)') }
    const response = verdict.stopData ? rewritten(raw, toStrands(verdict.stopData.message)) : raw
    // After a guardrail's redaction the chunks hold text that the handlers have not seen.
    const intact = response === raw && !chunks.some(({ type }) => type === 'modelRedactionEvent')
    yield* intact ? chunks : chunksOf(response)
    if (cutOff !== undefined) throw new Strands.MaxTokensError(cutOff, response.message)
    return response
  }
  return new Proxy(model, {
    get(target, key) {
      const value: unknown = Reflect.get(target, key)
      if (key === 'streamAggregated') return streamAggregated
      return typeof value === 'function' && key !== 'constructor' ? value.bind(target) : value
    },
  })
}

function rewritten(raw: Response, message: Strands.Message): Response {
  if (raw.stopReason !== 'toolUse' && raw.stopReason !== 'endTurn') return { ...raw, message }
  return { ...raw, message, stopReason: toolUsesOf(message).length > 0 ? 'toolUse' : 'endTurn' }
}

/** The stream of a response that no model streamed. */
function* chunksOf({ message, stopReason, metadata }: Response): Generator<Chunk> {
  const delta = (delta: Strands.ContentBlockDelta) =>
    new Strands.ModelContentBlockDeltaEvent({ type: 'modelContentBlockDeltaEvent', delta })
  yield new Strands.ModelMessageStartEvent({ type: 'modelMessageStartEvent', role: 'assistant' })
  for (const block of message.content) {
    const call = block.type === 'toolUseBlock' ? block : undefined
    const start = call && { type: 'toolUseStart' as const, name: call.name, toolUseId: call.toolUseId }
    yield new Strands.ModelContentBlockStartEvent({ type: 'modelContentBlockStartEvent', start })
    if (call) yield delta({ type: 'toolUseInputDelta', input: JSON.stringify(call.input) })
    if (block.type === 'textBlock') yield delta({ type: 'textDelta', text: block.text })
    if (block.type === 'reasoningBlock') yield delta({ type: 'reasoningContentDelta', text: block.text })
    yield new Strands.ModelContentBlockStopEvent({ type: 'modelContentBlockStopEvent' })
    yield block
  }
  yield new Strands.ModelMessageStopEvent({ type: 'modelMessageStopEvent', stopReason })
  if (metadata) yield metadata
}

export function* eventsOf(
  response: Response,
  { agent, invocationState }: Request,
): Generator<Strands.AgentStreamEvent> {
  for (const chunk of chunksOf(response)) {
    yield Strands.isModelStreamEvent(chunk)
      ? new Strands.ModelStreamUpdateEvent({ agent, invocationState, event: chunk })
      : new Strands.ContentBlockEvent({ agent, invocationState, contentBlock: chunk })
  }
}

export function judgeWith(agent: Strands.LocalAgent): Judge {
  return async ({ system, prompt, signal }) => {
    const options = { systemPrompt: system, cancelSignal: signal }
    const { message } = await drain(agent.model.streamAggregated([say('user', prompt)], options))
    return message.content.map((block) => (block.type === 'textBlock' ? block.text : '')).join('')
  }
}
