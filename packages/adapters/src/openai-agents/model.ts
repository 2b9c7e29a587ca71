// The two model points, around the SDK's `Model`.
import {
  type AgentOutputItem,
  type Model,
  ModelBehaviorError,
  ModelRefusalError,
  type ModelRequest,
  type ModelResponse,
  type StreamEvent,
  Usage,
  user,
} from '@openai/agents'
import type { StopData } from '@reins/core'
import { freeId, neverRuns } from '../shared/calls.ts'
import { hasHandlers } from '../shared/handlers.ts'
import { parseArguments } from '../shared/json.ts'
import { guardModel, guardRequest, type RequestEdits } from '../shared/model-call.ts'
import { Batch } from './batch.ts'
import { nameOf, toItems, toMessages } from './items.ts'
import { currentScope, type Scope, unasked } from './scope.ts'
import { isStandIn, standIn, withoutStandIns } from './stand-ins.ts'

/** `events` are there only while they still match the response. */
type Reply = ModelResponse & { readonly events?: readonly StreamEvent[] }
type Done = Extract<StreamEvent, { type: 'response_done' }>

const gated = new WeakMap<Model, Model>()

export function gateModel(model: Model): Model {
  const known = gated.get(model)
  if (known) return known
  const wrapper: Model = {
    supportsPromptModelSelection: model.supportsPromptModelSelection,
    getRetryAdvice: (request) => model.getRetryAdvice?.(request),
    async getResponse(request) {
      const scope = currentScope()
      if (!scope) return model.getResponse(request)
      return (await withoutModel(scope)) ?? buffered(scope, request, (edited) => model.getResponse(edited))
    },
    getStreamedResponse(request) {
      const scope = currentScope()
      return scope ? stream(scope, model, request) : model.getStreamedResponse(request)
    },
  }
  gated.set(model, wrapper).set(wrapper, wrapper)
  return wrapper
}

async function* stream(scope: Scope, model: Model, request: ModelRequest): AsyncIterable<StreamEvent> {
  try {
    const reply = await withoutModel(scope)
    if (reply) yield* eventsOf(reply)
    else if (!scope.run.defines('afterModelCall')) yield* live(scope, model, request)
    else yield* eventsOf(await buffered(scope, request, (edited) => collect(model.getStreamedResponse(edited))))
  } catch (error) {
    if (scope.blocked !== undefined) yield { type: 'output_text_delta', delta: scope.blocked }
    throw error
  }
}

/** The turn is the gate's own if the run has ended, or if a paused call needs stand-ins. */
async function withoutModel(scope: Scope): Promise<Reply | undefined> {
  const { setup, progress, run } = scope
  if (scope.failure) throw scope.failure.error
  if (scope.blocked !== undefined) block(scope, scope.blocked)
  const waiting = unasked(progress)
  if (waiting.length === 0) return undefined
  const batch = new Batch([])
  const output: AgentOutputItem[] = []
  for (const open of waiting) {
    for (const approvalId of open.approvalIds) {
      const approval = await setup.gate.get(approvalId)
      if (!approval) throw new ModelBehaviorError(`The gate's store has no approval ${approvalId}.`)
      const call = standIn(open.call, approval, approval.agentPath.length > run.agentPath.length)
      open.items.push({ callId: call.callId, approvalId })
      batch.asking.add(call.callId)
      output.push(call)
    }
  }
  scope.batch = batch
  return { usage: new Usage(), output }
}

/** The run's `modelRefusal` handler turns this into a final output that is left out of the history. */
function block(scope: Scope, message: string): never {
  scope.blocked = message
  scope.publish?.()
  throw new ModelRefusalError(message)
}

function prepare(scope: Scope, request: ModelRequest) {
  const input = typeof request.input === 'string' ? [user(request.input)] : withoutStandIns(request.input)
  scope.history = () => input
  const edit = ({ messages, systemPrompt, feedback }: RequestEdits): ModelRequest => {
    const items = messages ? toItems(messages) : input
    // The provider's span would hold the response before any handler had seen it.
    const tracing = request.tracing && scope.run.defines('afterModelCall') ? 'enabled_without_data' : request.tracing
    return {
      ...request,
      tracing,
      systemInstructions: systemPrompt,
      input: feedback ? [...items, user(feedback)] : items,
    }
  }
  return { view: { systemPrompt: request.systemInstructions, signal: request.signal }, edit }
}

async function buffered(scope: Scope, request: ModelRequest, ask: (request: ModelRequest) => Promise<Reply>) {
  const { view, edit } = prepare(scope, request)
  const replies: Reply[] = []
  const verdict = await guardModel<Reply>(scope.run, view, {
    async ask(edits) {
      const reply = await ask(edit(edits))
      replies.push(reply)
      return reply
    },
    stopData: stopDataOf,
    usage: ({ usage }) => usage,
  })
  // The SDK counts only the response that it is given.
  for (const { usage } of verdict.kind === 'blocked' ? replies : replies.slice(0, -1)) scope.context.usage.add(usage)
  if (verdict.kind === 'blocked') {
    request.signal?.throwIfAborted()
    block(scope, verdict.message)
  }
  const { response, stopData } = verdict
  const output = await accept(scope, request, stopData ? (toItems([stopData.message]) as never) : response.output)
  if (output === response.output) return response
  // `providerData` and the events repeat the response as it was.
  return { usage: response.usage, responseId: response.responseId, requestId: response.requestId, output }
}

async function* live(scope: Scope, model: Model, request: ModelRequest): AsyncIterable<StreamEvent> {
  const { view, edit } = prepare(scope, request)
  const edits = await guardRequest(scope.run, view)
  request.signal?.throwIfAborted()
  if (edits.kind === 'blocked') block(scope, edits.message)
  for await (const event of model.getStreamedResponse(edit(edits))) {
    if (event.type !== 'response_done') {
      yield event
      continue
    }
    const reply = replyOf(event)
    await scope.run.afterModelCall({ stopData: () => stopDataOf(reply), usage: reply.usage })
    const output = await accept(scope, request, reply.output)
    yield { ...event, response: { ...event.response, output: output as Done['response']['output'] } }
  }
}

/** Starts a turn with this output, which comes back as it is unless a call needed another id. */
async function accept(scope: Scope, request: ModelRequest, given: AgentOutputItem[]): Promise<AgentOutputItem[]> {
  const { progress, run, setup, history } = scope
  const judged = hasHandlers(setup.gate)
  // The SDK fails the run, or drops the call, when a model uses an id twice.
  const output = given.map((item) => {
    if (item.type !== 'function_call' || !judged) return item
    const callId = freeId(item.callId, (id) => progress.callIds.includes(id) || isStandIn(id), 40)
    progress.callIds.push(callId)
    return callId === item.callId ? item : { ...item, callId }
  })
  const turn = ++progress.turn
  progress.open = []
  scope.history = () => [...history(), ...output]
  scope.batch = new Batch(output.filter((item) => item.type === 'function_call'))

  // The SDK answers these without calling a tool, and they must count as blocked.
  for (const call of scope.batch.proposed) {
    const input = parseArguments(call.arguments)
    if (input && request.tools.some(({ name }) => name === call.name)) continue
    if (request.handoffs.some(({ toolName }) => toolName === call.name)) continue
    if (!input) scope.batch.malformed.add(call.callId)
    const invalid = input ? `Unknown tool "${call.name}".` : 'The arguments are not a valid JSON object.'
    await run.execute({ name: nameOf(call), toolUseId: call.callId, input: input ?? {} }, neverRuns, { turn, invalid })
  }
  return output.every((item, index) => item === given[index]) ? given : output
}

function stopDataOf({ output, providerData }: Reply): StopData {
  const cut = { max_output_tokens: 'maxTokens', content_filter: 'contentFiltered' } as Record<string, string>
  const calls = output.some(({ type }) => type === 'function_call')
  return {
    message: { role: 'assistant', content: toMessages(output).flatMap(({ content }) => content) },
    stopReason: cut[providerData?.incomplete_details?.reason] ?? (calls ? 'toolUse' : 'endTurn'),
  }
}

function replyOf({ response: { id, requestId, usage, output, providerData } }: Done): Reply {
  return { responseId: id, requestId, usage: new Usage(usage), output, providerData }
}

async function collect(stream: AsyncIterable<StreamEvent>): Promise<Reply> {
  const events: StreamEvent[] = []
  for await (const event of stream) events.push(event)
  const done = events.findLast((event) => event.type === 'response_done')
  if (!done) throw new ModelBehaviorError('The model stream ended without a response.')
  return { ...replyOf(done), events }
}

export function eventsOf({ events, output, usage, responseId = '', requestId }: Reply): readonly StreamEvent[] {
  if (events) return events
  const deltas = toMessages(output)
    .flatMap(({ content }) => content)
    .flatMap((block) => (block.type === 'text' ? { type: 'output_text_delta' as const, delta: block.text } : []))
  const response = { id: responseId, requestId, usage, output } as Done['response']
  return [{ type: 'response_started' }, ...deltas, { type: 'response_done', response }]
}
