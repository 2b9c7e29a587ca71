import { isDeepStrictEqual } from 'node:util'
import { type RunConfig, RunContext, Runner, RunResult, type RunState, type RunToolApprovalItem } from '@openai/agents'
import { type Approval, type Gate, type Principal, ReinsError } from '@reins/core'
import { GatedInvocation } from '../lifecycle/invocation.ts'
import { runningCall } from '../shared/current-call.ts'
import { ANY, checkOptions, type FromContext, fromContext, NAMES } from '../shared/options.ts'
import { checkChildGate } from '../shared/refusals.ts'
import { adoptSubAgents, type RunMethod, runChild } from './child.ts'
import { hookAgents } from './hooks.ts'
import { checkInternals } from './internals.ts'
import { invoke } from './invocation.ts'
import { watchOtherCopies } from './other-copies.ts'
import { restoreState } from './restore.ts'
import { type AnyAgent, currentFrame, loadProgress } from './scope.ts'

export interface GatedRunnerOptions<Context = unknown> {
  /** What `new Runner()` takes. */
  readonly config?: Partial<RunConfig>
  /** The default is the id of the run's `session`. With neither, each new message is a session of its own. */
  readonly sessionId?: FromContext<Context, string> | undefined
  readonly principal?: FromContext<Context, Principal> | undefined
  /** Names of hosted, computer, shell and apply-patch tools that may run unjudged. */
  readonly allowProviderTools?: readonly string[]
}

export interface GatedRunner extends Runner {
  /** The gate's questions among a state's interruptions. Give `item` to `state.approve`, and show `approval`. */
  approvals(state: {
    getInterruptions(): RunToolApprovalItem[]
  }): Promise<{ readonly item: RunToolApprovalItem; readonly approval: Approval }[]>
  /**
   * As `RunState.fromString`, but it also loads a pause whose tool has since been removed, so that the resume can end
   * that call. A `context` takes the place of the one in the text.
   */
  restore<Context, TAgent extends Parameters<Runner['run']>[0]>(
    agent: TAgent,
    text: string,
    context?: RunContext<Context>,
  ): Promise<RunState<Context, TAgent>>
}

/**
 * A `Runner` whose runs pass through the gate, with their handoffs and sub-agents. A `context` passed to `run` does not
 * replace a state's. A run that goes on from an error's state keeps its invocation's limits. A reused call id gets a
 * suffix such as `_2`. The provider's spans carry no content under an afterModelCall handler, and a tool's span no
 * error under an afterToolCall handler. The `reins` field of a paused history has no effect in a session or a plain
 * `Runner`.
 *
 * A tool from another copy of the SDK is judged on the arguments as the model wrote them. From 0.11.8 on it does not
 * run if its schema changes them. Inside a gated tool, another copy's agent span is taken for an agent of that copy.
 *
 * `asTool` does not reveal its agent, so this wraps `Runner.prototype.run` and the trace provider's `createSpan`. It
 * also wraps each agent's `getAllTools`, `getEnabledHandoffs`, `model` and `toolUseBehavior`, the config's `model` and
 * `modelProvider`, and the context's `isToolApproved`. Outside a gated run the wrappers only pass calls on.
 *
 * It checks those methods, an agent tool's `on`, a result's `history`, a tool's namespace symbol, the key of a
 * namespaced tool's answer and, for a `Date`, `functionToolParsedInputCallback`. It cannot check that the runner reads
 * the wrapped members as it goes, that a span precedes an agent, `providerData` and `modelResponses` in a state's text,
 * an agent tool's `toolCall` and `resumeState`, two error texts, a sandbox agent's `capabilities`, that `tool()` sets
 * `customDataExtractor`, or that providers ignore an item's unknown field.
 */
export function gatedRunner<Context = unknown>(gate: Gate, options: GatedRunnerOptions<Context> = {}): GatedRunner {
  checkOptions('gatedRunner', gate, options, { sessionId: ANY, principal: ANY, allowProviderTools: NAMES, config: ANY })
  const setup = { gate, allowProviderTools: options.allowProviderTools }
  checkInternals()
  watchOtherCopies()
  const start = adoptSubAgents()
  const runner = new Runner(options.config)

  const named = (given: unknown) => {
    const context = (given instanceof RunContext ? given : new RunContext(given)).context as Context
    return { sessionId: fromContext(options.sessionId, context), principal: fromContext(options.principal, context) }
  }

  const run: RunMethod = async (agent, input, runOptions = {}) => {
    const call = runningCall()
    const frame = currentFrame()
    // The caller may be a tool of another framework. It is no tool if it is a handler or a guardrail.
    if (call && (!frame || frame.parent)) {
      checkChildGate(agent.name, gate, call.gate)
      const parent = frame?.parent?.call === call ? frame.parent : { call, setup: { ...setup, gate: call.gate } }
      const fixed = Object.fromEntries(Object.entries(options).filter(([, value]) => typeof value !== 'function'))
      return runChild(runner, agent, input, runOptions, parent, runOptions.context ? named(runOptions.context) : fixed)
    }
    return invoke({
      ...{ setup, runner, agent, input, options: runOptions },
      start: (input, options) => start.call(runner, agent, input, options),
      async open(host, context, saved) {
        const { principal, ...ids } = named(context)
        // On a resume the SDK ignores the `context` option, and uses the one in the state.
        if (saved && runOptions.context && !isDeepStrictEqual(named(runOptions.context), { principal, ...ids })) {
          throw new ReinsError('invalid_input', 'This RunState belongs to another session or principal than `context`.')
        }
        const given = ids.sessionId ?? (await runOptions.session?.getSessionId())
        const sessionId = given ?? saved?.sessionId ?? crypto.randomUUID()
        // A run can go on from the state of an error or a cancelled stream, and its limits must hold there.
        const session = { sessionId, sessionIsGenerated: given === undefined, resumable: true }
        return {
          hasSession: given !== undefined,
          gated: await GatedInvocation.open(gate, {
            ...host,
            ...session,
            invocationId: saved?.invocationId,
            principal,
          }),
        }
      },
    })
  }

  const approvals: GatedRunner['approvals'] = async (state) => {
    const asked = loadProgress(new RunResult(state as never).rawResponses)?.open.flatMap(({ items }) => items)
    const found = state.getInterruptions().map(async (item) => {
      const id = asked?.find(({ callId }) => 'callId' in item.rawItem && callId === item.rawItem.callId)?.approvalId
      const approval = id && (await gate.get(id))
      return approval ? [{ item, approval }] : []
    })
    return (await Promise.all(found)).flat()
  }
  const restore = async (agent: AnyAgent, text: string, context?: RunContext) => {
    hookAgents(agent, setup)
    return restoreState(agent, text, context)
  }
  return Object.assign(runner, { run, approvals, restore }) as unknown as GatedRunner
}
