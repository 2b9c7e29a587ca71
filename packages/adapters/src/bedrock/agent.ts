import { randomUUID } from 'node:crypto'
import type { Message } from '@aws-sdk/client-bedrock-runtime'
import { type HostContext, ReinsError } from '@reins/core'
import { GatedInvocation } from '../lifecycle/invocation.ts'
import { drain } from '../shared/drain.ts'
import { ANY, badOptions, checkOptions, FLAG, TEXT } from '../shared/options.ts'
import { checkChildGate } from '../shared/refusals.ts'
import { samePrincipal } from '../shared/same.ts'
import { NO_USAGE } from '../shared/usage.ts'
import type {
  AgentEvent,
  AgentInput,
  AgentResult,
  BedrockAgentOptions,
  BedrockTool,
  BedrockToolContext,
  InvokeOptions,
} from './api.ts'
import { closeOpenCalls, saveCalls } from './calls.ts'
import { Conversation, type PageCache } from './conversation.ts'
import { readInput, recordAnswers } from './input.ts'
import { Invocation, PARENT, type Parent, type Setting } from './invocation.ts'
import { fromBedrock } from './messages.ts'
import { modelJudge } from './model.ts'
import { conflict } from './results.ts'
import { type CheckedTool, checkTool } from './tools.ts'

const OPTIONS = {
  gate: ANY,
  client: ANY,
  modelId: TEXT,
  systemPrompt: ANY,
  tools: ['an array', Array.isArray],
  sessionId: TEXT,
  principal: ANY,
  streaming: FLAG,
  inferenceConfig: ANY,
  maxTurns: ['a whole number above 0', (value: unknown) => Number.isInteger(value) && Number(value) > 0],
} as const

const TASK_SCHEMA = {
  type: 'object',
  properties: { input: { type: 'string', pattern: '\\S', description: 'The task, with all that is needed to do it.' } },
  required: ['input'],
}

/** An agent on Bedrock's Converse API whose every step passes through a gate. Its state is all in the gate's store. */
export class BedrockAgent {
  readonly sessionId: string
  readonly #options: BedrockAgentOptions
  readonly #tools = new Map<string, CheckedTool>()
  readonly #cache: PageCache = {}

  constructor(options: BedrockAgentOptions) {
    checkOptions('BedrockAgent', options?.gate, options, OPTIONS)
    const { client, modelId, sessionId = randomUUID(), tools = [] } = options
    if (typeof client?.send !== 'function') throw badOptions('BedrockAgent', 'needs client, a BedrockRuntimeClient.')
    if (!modelId) throw badOptions('BedrockAgent', 'needs modelId, the id of a model or an inference profile.')
    this.sessionId = sessionId
    this.#options = { ...options }
    for (const tool of tools) this.addTool(tool)
  }

  /** The tool is offered from the next model request on, even in the middle of an invocation. */
  addTool(tool: BedrockTool | BedrockTool<never>): void {
    const checked = checkTool(tool as BedrockTool)
    if (this.#tools.has(tool.name)) {
      throw new ReinsError('invalid_config', `Two tools are named "${tool.name}". Rename one of them.`)
    }
    this.#tools.set(tool.name, checked)
  }

  /**
   * The stored history, in Converse's format. During a pause it ends with the calls that wait. Dropped responses, and
   * edits and feedback at beforeModelCall, are not stored. Past 4 KB, older messages move to pages that are written
   * once, which makes it format 2.
   */
  async messages(): Promise<Message[]> {
    const conversation = await new Conversation(this.#options.gate, this.sessionId, { cache: this.#cache }).load()
    return [...conversation.state.messages]
  }

  /** Rejects on bad input, a refused answer, and a failure of a handler or the store. All else is a result. */
  invoke(input: AgentInput, options?: InvokeOptions): Promise<AgentResult> {
    return drain(this.stream(input, options))
  }

  /**
   * As `invoke`, with events on the way. The last event holds the result. A consumer that stops reading starts no
   * further tool, and the response that it was reading is not stored.
   */
  stream(input: AgentInput, options: InvokeOptions = {}): AsyncGenerator<AgentEvent, AgentResult> {
    const left = new AbortController()
    const signal = options.signal ? AbortSignal.any([options.signal, left.signal]) : left.signal
    const events = withResult(this.#steps(input, signal, options.invocationState ?? {}))
    // A generator queues return() behind a pending next(), and a tool could start in between.
    const close = events.return.bind(events)
    events.return = (value) => {
      left.abort()
      return close(value)
    }
    return events
  }

  /** Offers this agent to another as a tool. Each call is a new conversation under the caller's gate and principal. */
  asTool({ name, description }: { name: string; description?: string }): BedrockTool<{ input: string }> {
    const run = async ({ input }: { input: string }, context: BedrockToolContext & { [PARENT]?: Parent }) => {
      const parent = context[PARENT]
      if (!parent) throw new ReinsError('unsupported', `Sub-agent "${name}" can only be a tool of a BedrockAgent.`)
      const { stopReason, text } = await this.#runAsChild(name, input, context, parent).catch((error) => {
        parent.fail(error)
        // The gate keeps a paused call open if it is the store that failed.
        const message = `Sub-agent "${name}" failed.`
        throw error instanceof ReinsError ? new ReinsError(error.code, message) : new Error(message)
      })
      // The gate has seen the child's pause, and pauses this call whatever it returns.
      if (stopReason === 'endTurn' || stopReason === 'stopSequence' || stopReason === 'interrupt') return text
      throw new Error(`Sub-agent "${name}" stopped (${stopReason}): ${text}`)
    }
    return { name, description, inputSchema: TASK_SCHEMA, run }
  }

  async *#steps(
    input: AgentInput,
    signal: AbortSignal,
    invocationState: Record<string, unknown>,
  ): AsyncGenerator<AgentEvent, AgentResult> {
    const request = readInput(input)
    const { sessionId } = this
    const { gate, principal } = this.#options
    const conversation = await new Conversation(gate, sessionId, { signal, cache: this.#cache }).load()
    const setting = { options: this.#options, tools: this.#tools, conversation, signal, invocationState }
    const ids = { sessionId, principal, sessionIsGenerated: this.#options.sessionId === undefined }
    const open = (invocationId?: string) =>
      GatedInvocation.open(gate, { ...ids, invocationId, resumable: true, ...hostContext(setting) })
    const last = conversation.state.invocation

    if ('answers' in request) {
      const session = `Session ${JSON.stringify(sessionId)}`
      if (!last) throw new ReinsError('not_found', `${session} has nothing to resume. Check sessionId and the store.`)
      if (!samePrincipal(last.principal, principal)) {
        throw new ReinsError('not_found', `${session} has nothing to resume for this principal.`)
      }
      const gated = await open(last.id)
      await recordAnswers(gated, request.answers, last.ended !== undefined)
      return yield* new Invocation(setting, gated, last).resume()
    }

    if (last?.calls && signal.aborted) {
      return { stopReason: 'cancelled', text: 'Nothing was sent.', interrupts: [], usage: NO_USAGE }
    }
    const gated = await open()
    if (last?.calls) {
      const left = { invocationId: last.id, principal: last.principal }
      const calls = await closeOpenCalls(conversation, last.calls, (calls) => gated.close(left, calls))
      const ended = { stopReason: 'cancelled', answered: false }
      if (!(await saveCalls(conversation, { ...last, ended }, calls))) return conflict(sessionId, NO_USAGE)
    }
    const state = { id: gated.run.invocationId, principal, turn: 0, usage: NO_USAGE }
    return yield* new Invocation(setting, gated, state).start(request.message)
  }

  async #runAsChild(name: string, task: string, context: BedrockToolContext, parent: Parent): Promise<AgentResult> {
    checkChildGate(name, this.#options.gate, parent.gate)
    const { sessionId, idempotencyKey, principal, signal, invocationState } = context
    const conversation = await new Conversation(parent.gate, sessionId, { signal, callKey: idempotencyKey }).load()
    const options = { ...this.#options, gate: parent.gate }
    const setting = { options, tools: this.#tools, conversation, signal, invocationState, parent }
    const run = context.child(name, hostContext(setting))
    const last = conversation.state.invocation
    const gated = GatedInvocation.inside({ gate: parent.gate, principal }, run)
    const invocation = new Invocation(
      setting,
      gated,
      last ?? { id: run.invocationId, principal, turn: 0, usage: NO_USAGE },
    )
    return drain(last ? invocation.resume() : invocation.start({ role: 'user', content: [{ text: task }] }))
  }
}

function hostContext({ options, tools, conversation, signal, invocationState }: Setting): HostContext {
  return {
    messages: () => conversation.state.messages.map(fromBedrock),
    tools: () => [...tools.values()].map(({ spec }) => spec),
    judge: modelJudge(options),
    invocationState,
    signal,
  }
}

async function* withResult(steps: AsyncGenerator<AgentEvent, AgentResult>): AsyncGenerator<AgentEvent, AgentResult> {
  const result = yield* steps
  yield { type: 'result', result }
  return result
}
