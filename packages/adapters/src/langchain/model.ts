// The gate sits inside the model, so that LangChain never holds a response, or parses one, that a handler refused.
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
import { Command } from '@langchain/langgraph'
import { ReinsError, type StopData, type Usage } from '@reins/core'
import type { ModelRequest, WrapModelCallHandler } from 'langchain'
import type { RequestEdits } from '../lifecycle/model.ts'
import { drain } from '../shared/drain.ts'
import { hasHandlers } from '../shared/handlers.ts'
import { asFinal } from './errors.ts'
import { checkHistory, lastInput } from './input.ts'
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
import { withEditNotes } from './notes.ts'
import { answerTools, type Bound, checkOffered, toSpecs } from './offered.ts'
import type { Setting } from './options.ts'
import { responses } from './state.ts'

type Model = Runnable<BaseMessage[], AIMessage>

/** The call that LangChain makes to the model, which `bind` gives with the tools bound. */
interface ModelCall extends Bound {
  bind(): Model
  readonly sent: BaseMessage[]
  readonly config: RunnableConfig | undefined
}

type Around = (call: ModelCall) => Promise<AIMessage>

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
  const bindTools: typeof chat.bindTools = (tools, options) => {
    const bind = () => chat.bindTools(tools, options) as unknown as Model
    return new Step((sent, config) => around({ tools, options, bind, sent, config })) as never
  }
  return new Proxy(model as Runnable, {
    get: (target, key) => (key === 'bindTools' ? bindTools : Reflect.get(target, key)),
  })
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

/** A response with no id yet is a new turn, which no recorded call has. */
const turn = ({ id = '' }: AIMessage): string => id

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

async function askModel(
  { allowProviderTools = [] }: Setting,
  invocation: Invocation,
  request: ModelRequest,
  call: ModelCall,
): Promise<AIMessage> {
  const { gated, seen, timeline, mark } = invocation
  const { config } = call
  checkHistory(request.state.messages, mark)
  const answers = answerTools(request, call)
  checkOffered(gated.gate, call, [...allowProviderTools, ...answers])
  await timeline.moveOn(gated, request.state.messages, mark.inputId)
  const sent = await withEditNotes(invocation, call.sent)
  const model = call.bind()
  const bedrock = isBedrock(request.model)
  const isAnswer = answers.length > 0 ? (tool: string) => answers.includes(tool) : undefined
  const system = SystemMessage.isInstance(sent[0]) ? sent[0] : undefined
  const messages = () => sent.slice(system ? 1 : 0).map(fromLangChain)
  // Callbacks feed every stream and trace. The graph emits the accepted response when its node ends.
  const options = gated.run.defines('afterModelCall') ? { ...config, callbacks: [] } : config
  const verdict = await drain(
    gated.model<AIMessage>(
      { messages, systemPrompt: system?.text, tools: seen.tools, signal: config?.signal },
      {
        ask: (edits) => model.invoke(toRequest(sent, system, edits, bedrock), options),
        stopData,
        usage,
        isAnswer,
        turn,
      },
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
  timeline.stamp(message)
  responses.add(message)
  return message
}

export async function callModel(
  setting: Setting,
  invocation: Invocation,
  request: ModelRequest,
  handler: WrapModelCallHandler,
): Promise<AIMessage | Command> {
  invocation.seen.model = request.model as BaseChatModel
  invocation.seen.tools = () => toSpecs(request.tools)
  let asked = false
  const model = intercept(request.model, (call) => {
    asked = true
    return askModel(setting, invocation, request, call).catch((error) => Promise.reject(asFinal(error)))
  })
  try {
    const response = await handler({ ...request, model })
    if (asked || !hasHandlers(invocation.gated.gate)) return response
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
