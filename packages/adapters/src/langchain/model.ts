// The gate sits inside the model, so that LangChain never holds a response, or parses one, that a handler refused.
import { stampRetryable } from '@langchain/core/errors'
import type { BaseChatModel } from '@langchain/core/language_models/chat_models'
import {
  type AIMessage,
  type BaseMessage,
  HumanMessage,
  RemoveMessage,
  SystemMessage,
  ToolMessage,
} from '@langchain/core/messages'
import { Runnable, RunnableBinding, type RunnableConfig } from '@langchain/core/runnables'
import type { StructuredTool } from '@langchain/core/tools'
import { toJsonSchema } from '@langchain/core/utils/json_schema'
import { Command } from '@langchain/langgraph'
import { ReinsError, type StopData, type ToolSpec, type Usage } from '@reins/core'
import type { ModelRequest, WrapModelCallHandler } from 'langchain'
import type { RequestEdits } from '../lifecycle/model.ts'
import { drain } from '../shared/drain.ts'
import { hasHandlers } from '../shared/handlers.ts'
import { checkProviderTools } from '../shared/refusals.ts'
import { lastInput } from './input.ts'
import type { Invocation } from './invocation.ts'
import {
  alternate,
  blockedReply,
  fromLangChain,
  separateTwins,
  toAIMessage,
  toLangChain,
  withText,
} from './messages.ts'
import type { Setting } from './options.ts'

type Model = Runnable<BaseMessage[], AIMessage>
type Around = (model: Model, messages: BaseMessage[], config?: RunnableConfig) => Promise<AIMessage>

/** Unlike a RunnableLambda, it adds no step to traces and streams. */
class Step extends Runnable<BaseMessage[], AIMessage> {
  lc_namespace = ['reins']
  invoke: Model['invoke']

  constructor(invoke: Model['invoke']) {
    super()
    this.invoke = invoke
  }
}

/** The model, with `around` in place of the call that LangChain makes once it has bound the tools. */
function intercept(model: unknown, around: Around): Runnable {
  if (RunnableBinding.isRunnableBinding(model)) {
    const { bound, config, kwargs, configFactories } = model
    return new RunnableBinding({ bound: intercept(bound, around), config, kwargs, configFactories })
  }
  const chat = model as Required<BaseChatModel>
  if (typeof chat.bindTools !== 'function') {
    throw new ReinsError(
      'unsupported',
      'reinsMiddleware needs a chat model, not a chain. Move the other steps into middleware.',
    )
  }
  const bindTools: typeof chat.bindTools = (...args) =>
    new Step((messages, config) => around(chat.bindTools(...args) as unknown as Model, messages, config)) as never
  return new Proxy(model as Runnable, {
    get: (target, key) => (key === 'bindTools' ? bindTools : Reflect.get(target, key)),
  })
}

function providerTools(tools: readonly object[]): string[] {
  return tools.flatMap((tool) => {
    // A function's declaration is called through the graph like any tool.
    if (Runnable.isRunnable(tool) || 'function' in tool || 'toolSpec' in tool) return []
    const { name, type, systemTool } = tool as { name?: string; type?: string; systemTool?: { name: string } }
    return name ?? type ?? systemTool?.name ?? Object.keys(tool).join()
  })
}

function toSpecs(tools: readonly object[]): ToolSpec[] {
  return (tools.filter(Runnable.isRunnable) as StructuredTool[]).map(({ name, description, schema }) => ({
    name,
    description,
    inputSchema: toJsonSchema(schema),
  }))
}

const STOP_REASONS: Readonly<Record<string, string>> = {
  max_tokens: 'maxTokens',
  length: 'maxTokens',
  content_filtered: 'contentFiltered',
  content_filter: 'contentFiltered',
  guardrail_intervened: 'guardrailIntervened',
  stop_sequence: 'stopSequence',
}

function stopData(response: AIMessage): StopData {
  const { stopReason, messageStop, stop_reason, finish_reason } = Object(response.response_metadata)
  const given =
    STOP_REASONS[String(stopReason ?? messageStop?.stopReason ?? stop_reason ?? finish_reason).toLowerCase()]
  return {
    message: fromLangChain(response),
    stopReason: given ?? (response.tool_calls?.length ? 'toolUse' : 'endTurn'),
  }
}

function usage({ usage_metadata: used }: AIMessage): Usage | undefined {
  return used && { inputTokens: used.input_tokens, outputTokens: used.output_tokens, totalTokens: used.total_tokens }
}

function isBedrock(model: unknown): boolean {
  if (RunnableBinding.isRunnableBinding(model)) return isBedrock(model.bound)
  const { _defaultConfig, constructor: type } = Object(model)
  return /bedrock/i.test(_defaultConfig?.modelProvider ?? type.lc_name?.() ?? '')
}

function toRequest(
  sent: BaseMessage[],
  system: BaseMessage | undefined,
  edits: RequestEdits,
  bedrock: boolean,
): BaseMessage[] {
  const { systemPrompt, feedback } = edits
  let messages = sent
  if (edits.messages || systemPrompt !== system?.text) {
    const head = systemPrompt === system?.text ? system : systemPrompt && new SystemMessage(systemPrompt)
    messages = [...(head ? [head] : []), ...(edits.messages?.flatMap(toLangChain) ?? sent.slice(system ? 1 : 0))]
  }
  if (feedback !== undefined) {
    const last = messages.at(-1)
    messages =
      bedrock && ToolMessage.isInstance(last)
        ? messages.with(-1, withText(last, feedback))
        : [...messages, new HumanMessage(feedback)]
  }
  return bedrock ? alternate(messages) : messages
}

/** Leaves the model call when a handler ends the invocation. */
class Ended extends Error {}

/** A handler's failure is final, and `modelRetryMiddleware` writes an error's message where the model will read it. */
function rethrow(error: unknown): never {
  if (!(error instanceof ReinsError) || error.code !== 'handler_failed') throw error
  const { code, message, cause } = error
  const quote = `: ${cause instanceof Error ? cause.message : String(cause)}`
  const quiet = cause instanceof ReinsError ? message : message.replace(quote, ". See this error's cause.")
  throw stampRetryable(new ReinsError(code, quiet, { cause }), false)
}

async function askModel(
  { gated, seen }: Invocation,
  bedrock: boolean,
  ...[model, sent, config]: Parameters<Around>
): Promise<AIMessage> {
  const system = SystemMessage.isInstance(sent[0]) ? sent[0] : undefined
  const messages = () => sent.slice(system ? 1 : 0).map(fromLangChain)
  // Callbacks feed every stream and trace. The graph emits the accepted response when its node ends.
  const options = gated.run.defines('afterModelCall') ? { ...config, callbacks: [] } : config
  const verdict = await drain(
    gated.model<AIMessage>(
      { messages, systemPrompt: system?.text, tools: seen.tools, signal: config?.signal },
      { ask: (edits) => model.invoke(toRequest(sent, system, edits, bedrock), options), stopData, usage },
    ),
  )
  if (verdict.kind === 'blocked') throw new Ended(verdict.message)
  const { response, usage: total } = verdict
  if (!hasHandlers(gated.gate)) return response
  const message = separateTwins(verdict.stopData ? toAIMessage(verdict.stopData.message, response) : response)
  if (message.usage_metadata && total.totalTokens !== message.usage_metadata.total_tokens) {
    const { inputTokens: input_tokens, outputTokens: output_tokens, totalTokens: total_tokens } = total
    message.usage_metadata = { input_tokens, output_tokens, total_tokens }
  }
  return message
}

export async function callModel(
  setting: Setting,
  invocation: Invocation,
  request: ModelRequest,
  handler: WrapModelCallHandler,
): Promise<AIMessage | Command> {
  if (hasHandlers(invocation.gated.gate)) checkProviderTools(providerTools(request.tools), setting.allowProviderTools)
  invocation.seen.model = request.model as BaseChatModel
  invocation.seen.tools = () => toSpecs(request.tools)
  let asked = false
  const model = intercept(request.model, (...call) => {
    asked = true
    return askModel(invocation, isBedrock(request.model), ...call).catch(rethrow)
  })
  try {
    const response = await handler({ ...request, model })
    if (asked) return response
  } catch (error) {
    if (!(error instanceof Ended)) throw error
    // Input that no accepted response has followed may be what was denied, and would block every later message.
    const { messages } = request.state
    const [start, end] = lastInput(messages)
    const unanswered = end === messages.length ? messages.slice(start) : []
    const removals = unanswered.map(({ id = '' }) => new RemoveMessage({ id }))
    return new Command({ update: { messages: [...removals, blockedReply(error.message)] } })
  }
  const problem = 'A later middleware replaced or skipped the model, so no handler saw the response.'
  throw new ReinsError('invalid_config', `${problem} Put reinsMiddleware last in the list.`)
}
