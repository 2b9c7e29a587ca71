// One `Runner.run` under a gate: a new user message, or a resume.
import {
  type AgentInputItem,
  AgentsError,
  type NonStreamRunOptions,
  RunContext,
  type Runner,
  RunResult,
  RunState,
  StreamedRunResult,
} from '@openai/agents'
import { type HostContext, ReinsError } from '@reins/core'
import type { GatedInvocation } from '../lifecycle/invocation.ts'
import { FORMAT } from '../shared/format.ts'
import { Batch } from './batch.ts'
import { begin, isTopLevelAndJudged } from './begin.ts'
import { hookAgents, hookContext, hookRunner } from './hooks.ts'
import { fullNameOf } from './internals.ts'
import { toMessages } from './items.ts'
import { forgetUnsavedCalls, markHistory, noteUnsavedCalls } from './omitted-calls.ts'
import type { State } from './restore.ts'
import { gatedStates, resume } from './resume.ts'
import {
  type AnyAgent,
  loadProgress,
  type Progress,
  type Result,
  type Scope,
  type Setup,
  saveProgress,
  ungated,
  within,
} from './scope.ts'
import { askModel, endedResult } from './side-runs.ts'
import { withoutStandIns } from './stand-ins.ts'

export type Input = string | AgentInputItem[] | State
export type Options = Omit<NonStreamRunOptions<unknown, AnyAgent>, 'stream'> & { readonly stream?: boolean }

export interface Request {
  readonly setup: Setup
  readonly runner: Runner
  readonly agent: AnyAgent
  readonly input: Input
  readonly options: Options
  /** The SDK's own `run`. */
  start(input: Input, options: Options): Promise<Result>
  /** `state` takes the place of the input. */
  open(
    host: HostContext,
    context: RunContext,
    saved: Progress | undefined,
  ): Promise<{ gated: GatedInvocation; hasSession?: boolean; state?: State }>
  /** A sub-agent has finished, or has paused. */
  onStop?(state: State, paused: boolean): Promise<void>
}

export async function invoke(request: Request): Promise<Result> {
  const { options, onStop } = request
  if (options.conversationId || options.previousResponseId) {
    const problem = 'A gate cannot keep withheld content out of a conversation that the provider stores.'
    throw new ReinsError('unsupported', `${problem} Use a session in place of conversationId or previousResponseId.`)
  }
  const { scope, input } = await openScope(request)
  if (input instanceof RunState && input !== request.input && input.getInterruptions().length === 0) {
    return endedResult(input, options.stream)
  }
  const ready =
    input instanceof RunState
      ? { input: await resume(scope, request.agent, input), session: options.session }
      : await ungated(() => begin(scope, input, options.session))
  const { session } = options
  const isNoted =
    input instanceof RunState && session && isTopLevelAndJudged(scope) && (await noteUnsavedCalls(scope, session))

  const publish = (result: Result, resumable: boolean) => {
    gatedStates.add(result.state)
    if (scope.progress.open.length > 0 && !onStop) markHistory(result, scope)
    if (resumable) saveProgress(result.rawResponses, scope.progress)
    if (scope.blocked === undefined || result.inputGuardrailResults.at(-1)?.guardrail.name === 'reins') return
    const output = { tripwireTriggered: true, outputInfo: scope.blocked }
    result.inputGuardrailResults.push({ guardrail: { type: 'input', name: 'reins' }, output })
  }
  const settle = (result: Result, failed = false) =>
    publish(result, failed || onStop !== undefined || input instanceof RunState || result.interruptions.length > 0)
  const stop = async (result: Result) => {
    const waits = result.interruptions.length > 0
    if (isNoted && !waits) await forgetUnsavedCalls(scope)
    // The SDK itself carries a pause that is not the gate's.
    if (!waits || scope.progress.open.length > 0) await onStop?.(result.state, waits)
  }

  const { modelRefusal = options.errorHandlers?.default } = options.errorHandlers ?? {}
  const gatedOptions: Options = {
    ...options,
    context: scope.context,
    session: ready.session,
    errorHandlers: {
      ...options.errorHandlers,
      modelRefusal: (event) => {
        if (scope.blocked === undefined) return modelRefusal?.(event)
        // The message would not fit a structured output, so there the refusal stands.
        if (scope.agent.outputType === 'text') return { finalOutput: scope.blocked, includeInHistory: false }
        return undefined
      },
    },
  }
  const result = await within({ scope }, () => request.start(ready.input, gatedOptions)).catch((error: unknown) => {
    // A state that was given has moved on in place, and may be run again.
    const state = (error instanceof AgentsError && error.state) || ready.input
    if (state instanceof RunState) settle(new RunResult(state as State), true)
    throw scope.gated.failure?.error ?? error
  })
  if (result instanceof StreamedRunResult) {
    scope.publish = () => publish(result, scope.blocked === undefined)
    settle(result)
    const finished = result.completed.then(
      () => {
        settle(result, result.cancelled)
        return result.cancelled ? undefined : stop(result)
      },
      () => settle(result, true),
    )
    // The parent's call saves a sub-agent again when it pauses, and fails if it cannot.
    finished.catch(() => undefined)
    return result
  }
  scope.gated.throwIfFailed()
  settle(result)
  await stop(result)
  return result
}

async function openScope({ setup, runner, agent, input: given, options, open }: Request) {
  const sent = given instanceof RunState ? new RunResult(given) : undefined
  const carried = sent && loadProgress(sent.rawResponses)
  if (sent && !carried) {
    throw new ReinsError('invalid_input', 'This RunState does not come from a gated run. Send a new message instead.')
  }
  const own = sent?.runContext ?? options.context
  const context = own instanceof RunContext ? own : new RunContext(own)
  hookAgents(agent, setup)
  hookRunner(runner)
  hookContext(context)

  const host: HostContext = {
    signal: options.signal,
    invocationState: typeof context.context === 'object' && context.context ? context.context : undefined,
    judge: (question) => askModel(scope, question),
    messages: () => toMessages(scope.history()),
    tools: () =>
      scope.tools.map((tool) =>
        tool.type === 'function'
          ? { name: fullNameOf(tool), description: tool.description, inputSchema: tool.parameters }
          : { name: tool.name },
      ),
  }
  const { gated, hasSession = false, state } = await open(host, context, carried)
  const paused = state ? new RunResult(state) : sent
  const current = paused?.state.currentAgent ?? agent
  if (current !== agent) hookAgents(current, setup)
  const { sessionId, invocationId, agentPath } = gated.run
  const ids = { sessionId, invocationId, name: agentPath.at(-1) }
  const fresh = { format: FORMAT, ...ids, turn: 0, handoffs: [], callIds: [], open: [] }
  const progress: Progress = (state && paused ? loadProgress(paused.rawResponses) : carried) ?? fresh
  for (const name of progress.handoffs) gated.run = gated.run.child(name, host)
  const scope: Scope = {
    ...{ setup, gated, hasSession, runner, context, progress, agent: current, tools: current.tools },
    history: () => withoutStandIns(paused?.history ?? []),
    batch: new Batch(lastTurnCalls(paused), true),
    host,
  }
  return { scope, input: state ?? given }
}

/** The calls of the model's last turn, and of the stand-ins after it. */
function lastTurnCalls(paused: Result | undefined): Batch['proposed'] {
  const responses = paused?.rawResponses ?? []
  const last = responses.findLastIndex(({ output }) => withoutStandIns(output).length > 0)
  return responses.slice(last).flatMap(({ output }) => output.filter((item) => item.type === 'function_call'))
}
