// The two model points, around the SDK's `Model`.
import * as sdk from '@openai/agents'
import {
  type AgentOutputItem,
  type Model,
  ModelBehaviorError,
  type ModelRequest,
  type ModelResponse,
  type StreamEvent,
  Usage,
  user,
} from '@openai/agents'
import type { StopData } from '@reins/core'
import type { RequestEdits } from '../lifecycle/model.ts'
import { freeId, neverRuns, unknownTool } from '../shared/calls.ts'
import { drain } from '../shared/drain.ts'
import { hasHandlers } from '../shared/handlers.ts'
import { parseArguments } from '../shared/json.ts'
import { sameItems } from '../shared/same.ts'
import { checkInternal } from '../shared/versions.ts'
import { Batch } from './batch.ts'
import { isHandoff, toolFor, withNamespace } from './called-tool.ts'
import { nameOf, toItems, toMessages, useOf } from './items.ts'
import { currentScope, type Scope, unasked } from './scope.ts'
import { isStandIn, standIn, withoutStandIns } from './stand-ins.ts'

/** `ending` is a stream's `response_done` event and what follows it. */
type Reply = ModelResponse & { readonly ending?: readonly StreamEvent[] }
type Ask = (request: ModelRequest) => Promise<Reply> | AsyncGenerator<StreamEvent, Reply, undefined>
type Done = Extract<StreamEvent, { type: 'response_done' }>

const wrappers = new WeakMap<Model, Model>()

export function gateModel(model: Model): Model {
  const known = wrappers.get(model)
  if (known) return known
  const wrapper: Model = {
    supportsPromptModelSelection: model.supportsPromptModelSelection,
    getRetryAdvice: (request) => model.getRetryAdvice?.(request),
    async getResponse(request) {
      const scope = currentScope()
      if (!scope) return model.getResponse(request)
      return (await withoutModel(scope)) ?? respond(scope, model, request)
    },
    getStreamedResponse(request) {
      const scope = currentScope()
      return scope ? stream(scope, model, request) : model.getStreamedResponse(request)
    },
  }
  wrappers.set(model, wrapper).set(wrapper, wrapper)
  return wrapper
}

async function respond(scope: Scope, model: Model, request: ModelRequest): Promise<ModelResponse> {
  const { response, output } = await drain(takeTurn(scope, request, (edited) => model.getResponse(edited)))
  return output === response.output ? response : withOutput(response, output)
}

async function* stream(scope: Scope, model: Model, request: ModelRequest): AsyncIterable<StreamEvent> {
  try {
    const own = await withoutModel(scope)
    if (own) return yield* eventsOf(own)
    const { response, output, held } = yield* takeTurn(scope, request, (edited) => readStream(model, edited))
    if (output !== response.output && scope.gated.run.defines('afterModelCall')) {
      return yield* eventsOf(withOutput(response, output))
    }
    yield* held
    for (const event of response.ending ?? []) {
      yield event.type === 'response_done' ? ({ ...event, response: { ...event.response, output } } as Done) : event
    }
  } catch (error) {
    if (scope.blocked !== undefined) yield { type: 'output_text_delta', delta: scope.blocked }
    throw error
  }
}

/** The turn is the gate's own if the run has ended, or if a paused call needs stand-ins. */
async function withoutModel(scope: Scope): Promise<Reply | undefined> {
  const { setup, progress, gated } = scope
  gated.throwIfFailed()
  if (scope.blocked !== undefined) block(scope, scope.blocked)
  const waiting = unasked(progress)
  if (waiting.length === 0) return undefined
  const batch = new Batch([])
  let isAnswered = scope.batch.restored
  const output: AgentOutputItem[] = []
  for (const open of waiting) {
    for (const approvalId of open.approvalIds) {
      const approval = await setup.gate.get(approvalId)
      if (!approval) throw new ModelBehaviorError(`The gate's store has no approval ${approvalId}.`)
      const call = standIn(open.call, approval, approval.agentPath.length > gated.run.agentPath.length)
      open.items.push({ callId: call.callId, approvalId })
      batch.asking.add(call.callId)
      output.push(call)
      isAnswered &&= approval.status !== 'pending'
    }
  }
  // A resume that failed is being tried again, and has nothing new to ask.
  if (isAnswered) batch.asking.clear()
  scope.batch = batch
  return { usage: new Usage(), output }
}

/** The run's `modelRefusal` handler turns this into a final output that is left out of the history. */
function block(scope: Scope, message: string): never {
  scope.blocked = message
  scope.publish?.()
  // Old versions lack this export, and importing it by name would fail before the version check could name them.
  throw new sdk.ModelRefusalError(message)
}

/** Asks until the handlers accept a response. `output` is the response's own unless something in it has changed. */
async function* takeTurn(scope: Scope, request: ModelRequest, ask: Ask) {
  const { gated, context } = scope
  checkInternal('openai-agents', 'the Runner getting its tools from Agent.getAllTools', scope.hasListedTools)
  if (scope.batch.deferred.length > 0) await countUnloaded(scope)
  const { systemInstructions, signal } = request
  const input = typeof request.input === 'string' ? [user(request.input)] : withoutStandIns(request.input)
  scope.history = () => input
  // The provider's span would hold the response before any handler had seen it.
  const tracing = request.tracing && gated.run.defines('afterModelCall') ? 'enabled_without_data' : request.tracing
  const replies = new Set<Reply>()
  const verdict = yield* gated.model<Reply, StreamEvent>(
    { messages: () => toMessages(input), systemPrompt: systemInstructions, signal },
    {
      ask({ messages, systemPrompt, feedback }: RequestEdits) {
        signal?.throwIfAborted()
        const items = [...(messages ? toItems(messages) : input), ...(feedback ? [user(feedback)] : [])]
        return ask({ ...request, tracing, systemInstructions: systemPrompt, input: items })
      },
      stopData: stopDataOf,
      usage(reply) {
        replies.add(reply)
        return reply.usage
      },
    },
  )
  // The SDK counts only the response that it is given.
  if (verdict.kind === 'proceed') replies.delete(verdict.response)
  for (const { usage } of replies) context.usage.add(usage)
  if (verdict.kind === 'blocked') {
    signal?.throwIfAborted()
    block(scope, verdict.message)
  }
  const { response, stopData, held } = verdict
  const output = await accept(scope, request, stopData ? (toItems([stopData.message]) as never) : response.output)
  return { response, output, held }
}

/** The SDK answers a call to a deferred tool that is not loaded, and that shows only in its never reaching the tool. */
async function countUnloaded({ batch, gated, progress }: Scope): Promise<void> {
  for (const call of batch.deferred.splice(0)) {
    if (batch.calls.has(call.callId)) continue
    const invalid = `The SDK did not pass this call to the deferred tool "${nameOf(call)}".`
    await gated.call(useOf(call), neverRuns, { turn: progress.turn, invalid })
  }
  gated.throwIfFailed()
}

/** `providerData` and the events repeat the response as it was, so they are left out. */
function withOutput({ usage, responseId, requestId }: Reply, output: AgentOutputItem[]): Reply {
  return { usage, responseId, requestId, output }
}

/** Starts a turn with this output, which comes back as it is unless a call needed another id, or its namespace. */
async function accept(scope: Scope, request: ModelRequest, given: AgentOutputItem[]): Promise<AgentOutputItem[]> {
  const { progress, gated, setup, history } = scope
  const judged = hasHandlers(setup.gate)
  // When a model uses an id twice, the SDK fails the run, or drops one of the calls, even from an earlier run's history.
  const isTaken = (id: string): boolean =>
    progress.callIds.includes(id) || isStandIn(id) || history().some((item) => 'callId' in item && item.callId === id)
  const output = given.map((item) => {
    if (item.type !== 'function_call') return item
    const call = withNamespace(item, request)
    if (!judged) return call
    const callId = freeId(call.callId, isTaken, 40)
    progress.callIds.push(callId)
    return callId === call.callId ? call : { ...call, callId }
  })
  const turn = ++progress.turn
  progress.open = []
  scope.history = () => [...history(), ...output]
  scope.batch = new Batch(output.filter((item) => item.type === 'function_call'))

  // After a handoff the next request is another agent's, which has a count of its own.
  const handsOver = scope.batch.proposed.some((call) => isHandoff(call, request))
  // The SDK answers these without calling a tool, and they must count as blocked.
  for (const call of scope.batch.proposed) {
    const input = parseArguments(call.arguments)
    if (isHandoff(call, request)) continue
    const tool = input && toolFor(call, request)
    if (tool?.deferLoading && !handsOver) scope.batch.deferred.push(call)
    if (tool) continue
    if (!input) scope.batch.malformed.add(call.callId)
    const invalid = input ? unknownTool(nameOf(call)) : 'The arguments are not a valid JSON object.'
    await gated.call(useOf(call), neverRuns, { turn, invalid })
  }
  gated.throwIfFailed()
  return sameItems(output, given) ? given : output
}

function stopDataOf({ output, providerData }: Reply): StopData {
  const cut = { max_output_tokens: 'maxTokens', content_filter: 'contentFiltered' } as Record<string, string>
  const calls = output.some(({ type }) => type === 'function_call')
  return {
    message: { role: 'assistant', content: toMessages(output).flatMap(({ content }) => content) },
    stopReason: cut[providerData?.incomplete_details?.reason] ?? (calls ? 'toolUse' : 'endTurn'),
  }
}

/** Keeps back the ending, on which the SDK acts at once. */
async function* readStream(model: Model, request: ModelRequest): AsyncGenerator<StreamEvent, Reply, undefined> {
  const ending: StreamEvent[] = []
  for await (const event of model.getStreamedResponse(request)) {
    if (event.type === 'response_done' || ending.length > 0) ending.push(event)
    else yield event
  }
  const done = ending.findLast((event) => event.type === 'response_done')
  if (!done) {
    request.signal?.throwIfAborted()
    throw new ModelBehaviorError('The model stream ended without a response.')
  }
  const { id, requestId, usage, output, providerData } = done.response
  return { responseId: id, requestId, usage: new Usage(usage), output, providerData, ending }
}

export function eventsOf({ output, usage, responseId = '', requestId }: ModelResponse): readonly StreamEvent[] {
  const deltas = toMessages(output)
    .flatMap(({ content }) => content)
    .flatMap((block) => (block.type === 'text' ? { type: 'output_text_delta' as const, delta: block.text } : []))
  const response = { id: responseId, requestId, usage, output } as Done['response']
  return [{ type: 'response_started' }, ...deltas, { type: 'response_done', response }]
}
