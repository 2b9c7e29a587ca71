import type { Message } from '@aws-sdk/client-bedrock-runtime'
import type { Gate, ToolContext, Usage } from '@reins/core'
import type { GatedInvocation } from '../lifecycle/invocation.ts'
import { contentOf, errorContent, UNFINISHED, waitingOn } from '../shared/calls.ts'
import { addUsage } from '../shared/usage.ts'
import type { AgentEvent, AgentResult, BedrockAgentOptions, BedrockToolContext } from './api.ts'
import { type CallOutcome, closeOpenCalls, prepareCall, saveCalls } from './calls.ts'
import type { CallState, Conversation, InvocationState } from './conversation.ts'
import { dialect } from './input.ts'
import { alternate, textOf, toolUsesOf } from './messages.ts'
import { askForReply, type Reply } from './reply.ts'
import { conflict, unsettled } from './results.ts'
import type { CheckedTool } from './tools.ts'

export const PARENT = Symbol('reins.bedrock.parent')

/** What a sub-agent needs from the invocation that called it. It travels on the tool's context. */
export interface Parent {
  readonly gate: Gate
  spend(usage: Usage): void
  /** Fails the invocation. A tool's own throw would be read out to the model. */
  fail(error: unknown): void
}

export interface Setting {
  readonly options: BedrockAgentOptions
  readonly tools: ReadonlyMap<string, CheckedTool>
  readonly conversation: Conversation
  readonly signal: AbortSignal
  readonly invocationState: Record<string, unknown>
  readonly parent?: Parent
}

type Steps<T> = AsyncGenerator<AgentEvent, T>

const CANCELLED = 'The invocation was cancelled.'

/** The agent loop, from one user message or one resume to the next stop. */
export class Invocation {
  readonly #setting: Setting
  readonly #gated: GatedInvocation
  #state: InvocationState
  /** The user's message waits here until a response to it is accepted, so that denied input is never stored. */
  #unsaved: readonly Message[] = []

  constructor(setting: Setting, gated: GatedInvocation, state: InvocationState) {
    this.#setting = setting
    this.#gated = gated
    // The conversation alone tracks open calls, since other resumers change them.
    this.#state = { ...state, calls: undefined }
  }

  async *start(message: Message): Steps<AgentResult> {
    if (this.#setting.signal.aborted) return this.#end('cancelled', CANCELLED)
    const arrival = { earlier: this.#setting.conversation.state.messages, input: [message], isOnlyCopy: true }
    const { input, blocked } = await this.#gated.admit(dialect, arrival)
    if (blocked !== undefined) return this.#stop(blocked)
    this.#unsaved = input
    return yield* this.resume()
  }

  async *resume(): Steps<AgentResult> {
    const { conversation, signal, options } = this.#setting
    const { maxTurns = 100 } = options
    if (this.#state.ended) {
      const { stopReason, answered } = this.#state.ended
      const text = answered ? textOf(conversation.state.messages.at(-1)) : 'The invocation has already ended.'
      return this.#result(stopReason, text)
    }
    for (;;) {
      const stopped = conversation.state.invocation?.calls && (yield* this.#runCalls())
      if (stopped) return stopped
      if (signal.aborted) return this.#end('cancelled', CANCELLED)
      if (this.#state.turn >= maxTurns)
        return this.#end('maxTurns', `Stopped after ${maxTurns} model turns (maxTurns).`)

      const reply = yield* this.#ask()
      if (!('message' in reply)) return reply
      const { message, stopReason, invalid } = reply
      const toolUses = toolUsesOf(message)
      // Before the save: a consumer that leaves here leaves no call open.
      for (const toolUse of toolUses) yield { type: 'toolUse', toolUse: structuredClone(toolUse) }
      if (signal.aborted) return this.#end('cancelled', CANCELLED)

      const messages = alternate([...conversation.state.messages, ...this.#unsaved, message])
      this.#unsaved = []
      this.#state = { ...this.#state, turn: this.#state.turn + 1 }
      if (toolUses.length === 0) {
        return this.#end(stopReason === 'toolUse' ? 'endTurn' : stopReason, textOf(message), messages)
      }
      const calls = toolUses.map(({ toolUseId }) => ({ invalid: invalid.get(toolUseId) }))
      if (!(await conversation.save({ messages, invocation: { ...this.#state, calls } }))) return this.#conflict()
    }
  }

  async *#ask(): Steps<Reply | AgentResult> {
    const { options, conversation, tools, signal } = this.#setting
    const history = [...conversation.state.messages, ...this.#unsaved]
    const specs = () => [...tools.values()].map(({ spec }) => spec)
    const spend = (usage: Usage) => this.#spend(usage)
    const reply = yield* askForReply(this.#gated, options, { history, tools: specs, signal, spend })
    if ('blocked' in reply) return this.#stop(reply.blocked)
    if ('error' in reply) return signal.aborted ? this.#end('cancelled', CANCELLED) : this.#modelFailed(reply.error)
    return reply
  }

  /** Runs the open calls. Nothing is yielded meanwhile, so no tool runs behind a consumer that has stopped reading. */
  async *#runCalls(): Steps<AgentResult | undefined> {
    const { conversation, signal } = this.#setting
    const before = conversation.state.invocation?.calls ?? []
    const toolUses = toolUsesOf(conversation.state.messages.at(-1))
    const outcomes = await this.#execute(before)
    let calls = outcomes.map((outcome, index): CallState => {
      if (outcome?.kind === 'paused' || outcome?.kind === 'in-doubt') {
        return { approvalId: outcome.approval.id }
      }
      return outcome && outcome.kind !== 'failed' ? { result: contentOf(outcome) } : (before[index] ?? {})
    })

    if (this.#gated.failure) {
      // A turn that people have been asked about stays open, so that a passing fault does not cost their answers.
      if (!before.some((call) => call.approvalId)) {
        await Promise.allSettled(outcomes.flatMap(waitingOn).map(({ id }) => this.#setting.options.gate.cancel(id)))
        calls = calls.map(({ result = errorContent(UNFINISHED) }) => ({ result }))
      }
      const ended = { stopReason: 'error', answered: false }
      await Promise.allSettled([saveCalls(conversation, { ...this.#state, ended }, calls)])
      this.#gated.throwIfFailed()
    }

    const cancelled = signal.aborted
    if (cancelled) calls = await closeOpenCalls(conversation, calls, (open) => this.#gated.abort(open))
    const ended = cancelled ? { stopReason: 'cancelled', answered: false } : undefined
    if (!(await saveCalls(conversation, { ...this.#state, ended }, calls))) return this.#conflict()
    const open = conversation.state.invocation?.calls
    for (const [index, toolUse] of toolUses.entries()) {
      const result = before[index]?.result ? undefined : calls[index]?.result
      if (result) yield { type: 'toolResult', ...structuredClone({ toolUse, result }) }
    }
    if (cancelled) return this.#result('cancelled', CANCELLED)
    if (!open) return undefined

    return unsettled(
      outcomes.filter((_, index) => !open[index]?.result),
      this.#state.usage,
    )
  }

  /** An outcome for each call, or nothing where it had a result already. */
  async #execute(calls: readonly CallState[]): Promise<(CallOutcome | undefined)[]> {
    const { conversation, tools } = this.#setting
    const starts = await Promise.all(
      toolUsesOf(conversation.state.messages.at(-1)).map((call, index) => {
        const state = { ...calls[index], turn: this.#state.turn }
        if (state.result) return undefined
        return prepareCall(this.#gated, call, state, tools, (context) => this.#toolContext(context, call.toolUseId))
      }),
    )
    const start = (index: number) => starts[index]?.()
    const outcomes = await Promise.all(starts.map((_, index) => start(index)))
    if (!outcomes.some((outcome) => outcome?.kind === 'done')) return outcomes
    // Racing resumers may have claimed one call each. With a second look, the last to finish has every result.
    return Promise.all(outcomes.map((outcome, index) => (outcome?.kind === 'in-doubt' ? start(index) : outcome)))
  }

  #toolContext(context: ToolContext, toolUseId: string): BedrockToolContext & { [PARENT]: Parent } {
    const { invocationState, options } = this.#setting
    return {
      idempotencyKey: context.idempotencyKey,
      signal: context.signal,
      interrupt: (request) => context.interrupt(request),
      child: (name, host) => context.child(name, host),
      sessionId: this.#gated.run.sessionId,
      principal: this.#state.principal,
      toolUseId,
      invocationState,
      [PARENT]: { gate: options.gate, spend: (usage) => this.#spend(usage), fail: (error) => this.#gated.fail(error) },
    }
  }

  #spend(more: Usage): void {
    this.#state = { ...this.#state, usage: addUsage(this.#state.usage, more) }
    this.#setting.parent?.spend(more)
  }

  /** After a tool has run the invocation stays open, so that `invoke([])` can ask the model again. */
  async #modelFailed(error: Error): Promise<AgentResult> {
    const text = `The model request failed (${error.name}): ${error.message}`
    return { error, ...(this.#state.turn === 0 ? await this.#end('error', text) : this.#result('error', text)) }
  }

  #stop(message: string): Promise<AgentResult> {
    return this.#setting.signal.aborted ? this.#end('cancelled', CANCELLED) : this.#end('blocked', message)
  }

  /** `text` is not stored, since a handler's reason may quote what it denied. */
  async #end(stopReason: string, text: string, answer?: readonly Message[]): Promise<AgentResult> {
    const { conversation } = this.#setting
    const invocation = { ...this.#state, ended: { stopReason, answered: answer?.at(-1)?.role === 'assistant' } }
    const saved = await conversation.save({ messages: answer ?? conversation.state.messages, invocation })
    return saved ? this.#result(stopReason, text) : this.#conflict()
  }

  #conflict(): AgentResult {
    return conflict(this.#gated.run.sessionId, this.#state.usage)
  }

  #result(stopReason: string, text: string): AgentResult {
    return { stopReason, text, interrupts: [], usage: this.#state.usage }
  }
}
