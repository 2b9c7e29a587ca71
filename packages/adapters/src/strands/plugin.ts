import { type Gate, ReinsError } from '@reins/core'
import * as Strands from '@strands-agents/sdk'
import { currentCall, runningCall } from '../shared/current-call.ts'
import { hasHandlers } from '../shared/handlers.ts'
import { checkInternal } from '../shared/versions.ts'
import { checkAnswers } from './answers.ts'
import { Child, parentCalls } from './child.ts'
import { ARGUMENT_READER, checkInternals, watchArguments } from './internals.ts'
import { warnOfUngatedHandlers } from './interventions.ts'
import { Invocation } from './invocation.ts'
import { readOptions, type Setting, type StrandsPluginOptions } from './options.ts'
import { readPause } from './pause.ts'
import { checkAgent, checkChild, checkModel } from './refusals.ts'
import { carrierIn, sessionOf } from './session.ts'

/**
 * Puts `gate` on an agent and its sub-agents: `new Agent({ plugins: [strandsPlugin(gate)] })`. `beforeInvocation` runs
 * once for each message of a list. A blocked invocation's reason is not stored: its input leaves the history if no
 * response was accepted, and otherwise the history ends with `(blocked)`. In `agentPath`, a second use of a sub-agent's
 * name gets `#2`, and one that starts afresh after a pause `#again`. A sub-agent that had answered has its input judged
 * again, and repeats its answer if the verdict is the same.
 *
 * Without a store, the session keeps under `reins:records` the approvals of its last two invocations that had any, and
 * any that wait, are in doubt or were reconciled. The gate can list and decide them after `agent.initialize()`, and the
 * next invocation saves that.
 *
 * It relies on these internals, and checks them: `Agent._extractInterruptResponses`, a Zod tool's `_inputSchema` and
 * `_callback`, the `interrupts` of a snapshot and an `InterruptError`, the `hook:` prefix of interrupt ids, an agent
 * tool's `agent`, and the names of Strands' own tools. It cannot check the fields of `pendingToolExecution`, the
 * `tool:` and `middleware:` prefixes, a Graph's `[node: id]` label, or that nodes share one `invocationState`. To warn
 * of a Reins handler that is left in `interventions`, it reads `Agent._interventionRegistry` if that exists.
 */
export function strandsPlugin(gate: Gate, options: StrandsPluginOptions = {}): Strands.Plugin {
  const setting = readOptions(gate, options)
  return {
    name: 'reins',
    initAgent(agent) {
      attach(agent).own = setting
      return checkInternals(agent.model)
    },
  }
}

const FIRST = { order: -Infinity }
const LAST = { order: Infinity }

const attachments = new WeakMap<Strands.LocalAgent, Attachment>()

function attach(agent: Strands.LocalAgent): Attachment {
  // Strands finds hooks by class, so on an agent from another copy none would ever fire.
  if (!(agent instanceof Strands.Agent)) {
    const problem = 'This agent comes from a different copy of @strands-agents/sdk than the one that Reins imports.'
    throw new ReinsError('invalid_config', `${problem} Keep one copy, for example with npm dedupe.`)
  }
  const attachment = attachments.get(agent) ?? new Attachment(agent)
  attachments.set(agent, attachment)
  return attachment
}

/** The hooks on one agent. They pass each event to the invocation in progress. */
class Attachment {
  /** Absent on a sub-agent without the plugin, which is gated only while a gated agent calls it. */
  own: Setting | undefined
  readonly #agent: Strands.Agent
  #current: Invocation | undefined
  /** The arguments of the invocation that is about to begin. */
  #coming: { readonly args: Strands.InvokeArgs } | undefined
  #removeMiddleware: (() => void)[] = []

  constructor(agent: Strands.Agent) {
    this.#agent = agent
    warnOfUngatedHandlers(agent)
    watchArguments(agent, (args) => this.#arrive(args))
    agent.addHook(Strands.InitializedEvent, () => this.#initialized(), LAST)
    agent.addHook(Strands.BeforeInvocationEvent, (event) => this.#begin(event), LAST)
    agent.addHook(Strands.MessageAddedEvent, (event) => this.#invoking?.messageAdded(event), FIRST)
    agent.addHook(Strands.BeforeModelCallEvent, () => this.#current?.beforeModel(), FIRST)
    agent.addHook(Strands.BeforeToolsEvent, (event) => this.#current?.beforeTools(event), FIRST)
    agent.addHook(Strands.AfterToolsEvent, () => this.#current?.afterTools(), FIRST)
    agent.addHook(Strands.AfterInvocationEvent, () => this.#current?.close(), FIRST)
    agent.addHook(Strands.AfterInvocationEvent, () => this.#end(), LAST)
  }

  /** A direct tool call adds messages too. */
  get #invoking(): Invocation | undefined {
    return this.#agent.isInvoking ? this.#current : undefined
  }

  /** Opening brings a restored session's approvals into the gate, for `gate.pending`, `decide` and `reconcile`. */
  async #initialized(): Promise<void> {
    const record = readPause(this.#agent)
    const carrier = carrierIn(this.#agent)
    if (!this.own || (!record && !carrier.load())) return
    const { sessionId } = record ?? sessionOf(this.#agent, this.own)
    const { invocationId = crypto.randomUUID(), principal } = record ?? {}
    await this.own.gate.open({ sessionId, invocationId, principal, carrier })
  }

  #arrive(args: Strands.InvokeArgs): void {
    this.#coming = { args }
    if (this.own && !runningCall()) checkAnswers(this.#agent, args, hasHandlers(this.own.gate))
  }

  #begin({ invocationState }: Strands.BeforeInvocationEvent): void {
    const agent = this.#agent
    this.#current = undefined
    for (const remove of this.#removeMiddleware.splice(0)) remove()
    // An agent without the plugin has no gate but that of the call which started it, even once that call has ended.
    const parent = this.own ? runningCall() : currentCall.getStore()
    const call = parent && parentCalls.get(parent.context)
    const setting = parent ? { ...call?.setting, ...this.own, gate: parent.gate } : this.own
    if (!setting) return
    const coming = this.#coming
    try {
      checkInternal('strands', ARGUMENT_READER, coming)
      if (parent && this.own) checkChild(this.own, agent, invocationState, parent)
      checkAgent(setting, agent)
      checkModel(setting, agent.model)
    } catch (error) {
      call?.fail(error)
      throw error
    }
    const { args } = coming
    const child = parent && new Child(parent, agent, args)
    const invocation = new Invocation({ agent, args, setting, invocationState, child, adopt: attach })
    this.#current = invocation
    // Added anew for each invocation: the last one added is innermost, where nothing can alter what has been judged.
    this.#removeMiddleware = [
      agent.addMiddleware(Strands.InvokeModelStage, (request, next) => invocation.model(request, next)),
      agent.addMiddleware(Strands.ExecuteToolStage, (request, next) => invocation.tool(request, next)),
    ]
  }

  /** Last, so that the session has been saved. */
  #end(): void {
    const failure = this.#current?.failure
    this.#current = undefined
    this.#coming = undefined
    if (failure) throw failure.error
  }
}
