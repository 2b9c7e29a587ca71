import { type Gate, ReinsError } from '@reins/core'
import {
  isStepCount,
  type LanguageModel,
  type ModelMessage,
  type PrepareStepFunction,
  type StepResult,
  type StopCondition,
  type ToolSet,
} from 'ai'
import { runningCall } from '../shared/current-call.ts'
import { hasHandlers } from '../shared/handlers.ts'
import { checkChildGate, checkProviderTools } from '../shared/refusals.ts'
import { sameItems } from '../shared/same.ts'
import { lastStep, settingsToRepeat } from './last-step.ts'
import { gatedModel } from './model.ts'
import { acceptingResumed } from './resumed-schema.ts'
import { checkSettings, type Prompted, type Settings, type WithGateOptions } from './settings.ts'
import { startChild, startRoot } from './start.ts'
import { canGate, checkToolSearch, gateTool } from './tools.ts'

/**
 * Gives the settings for one call of `generateText` or `streamText`, or for an agent's `prepareCall` to return, with
 * every step behind the gate. Inside a gated tool, that call is a sub-agent. Handlers see arguments after the schema's
 * coercion, and results before `toModelOutput`. A blocked invocation finishes with `content-filter`, or `interrupted`
 * under a forced `toolChoice`, and its message is left out of later calls. Parts that a handler edits lose their
 * `itemId`, since the provider's copy is unedited.
 *
 * A user message that the route added, word for word, to the request that paused is context too. A tool that pauses
 * beside a call that had already paused is asked about after the next resume. If an afterToolCall handler throws beside
 * a paused call, the result is withheld and the call returns paused. The note about an approver's edit is added to each
 * later request until its record is pruned. A result that no longer fits its `outputSchema` still reads as a success to
 * the model, unless the route's `onError` masks tool errors.
 *
 * It relies on the symbol `vercel.ai.toolSearch`, which it checks. It cannot check that `tools` is read at each step,
 * that `steps` is one array throughout, or that a call's provider metadata is copied to its result.
 */
export async function withGate<S extends Prompted>(
  gate: Gate,
  settings: S,
  options: WithGateOptions = {},
): Promise<Omit<S, 'prompt' | 'messages'> & { messages: ModelMessage[] }> {
  checkToolSearch()
  const own: Settings = settings
  const parent = runningCall()
  const history = checkSettings(gate, own, options)
  if (parent) checkChildGate(options.name ?? 'agent', gate, parent.gate)
  const ruling = parent?.gate ?? gate

  const tools: ToolSet = {}
  const wrapped = new WeakMap<object, unknown>()
  const checkAll = () => {
    const ungated = Object.keys(own.tools ?? {}).filter((name) => !canGate(own.tools?.[name]))
    if (hasHandlers(ruling)) checkProviderTools(ungated, options.allowProviderTools)
  }
  checkAll()
  const {
    gated,
    calls,
    messages,
    blocked,
    child,
    resumed = [],
  } = parent ? await startChild(parent, own, options, history) : await startRoot(gate, own, options, history)
  const { run } = gated
  const bare = { ...settings, prompt: undefined, messages }
  if (child?.saved?.last) return { ...bare, ...settingsToRepeat(own, child.saved.last) }

  // The SDK reads its tools at every step, so an application may add some as it goes.
  const wrapTools = () => {
    for (const name of Object.keys(tools)) if (!own.tools?.[name]) delete tools[name]
    for (const [name, tool] of Object.entries(own.tools ?? {})) {
      if (tools[name] && wrapped.get(tools[name]) === tool) continue
      const behindGate = canGate(tool) ? gateTool(name, tool, calls.execute, !run.defines('afterToolCall')) : tool
      wrapped.set(behindGate, tool)
      tools[name] = behindGate as ToolSet[string]
    }
  }
  wrapTools()
  // These serve until the first step, which wraps the tools anew.
  for (const [name, tool] of Object.entries(tools)) {
    if (!own.experimental_refineToolInput?.[name])
      tools[name] = acceptingResumed(name, tool, resumed) as ToolSet[string]
  }

  /** The SDK adds to one array throughout a call. */
  let taken: StepResult<ToolSet>[] | undefined
  const prepareStep: PrepareStepFunction<ToolSet> = async (step) => {
    const { steps, initialMessages, responseMessages } = step
    if (taken ? taken !== steps : !sameItems(initialMessages, messages)) {
      const problem = 'These settings have been used, or their messages replaced.'
      throw new ReinsError('invalid_config', `${problem} Call withGate for each call, and in an agent's prepareCall.`)
    }
    taken = steps
    gated.throwIfFailed()
    if (step.experimental_steeringMessages && run.defines('beforeInvocation'))
      throw new ReinsError('unsupported', 'A steering message would skip beforeInvocation. Send it as a new call.')
    if (child) {
      const before = {
        messages: [...initialMessages, ...responseMessages],
        turn: calls.turn,
        waiting: [...calls.waiting],
      }
      const pauses = step.stepNumber > 0 && calls.waiting.length > 0
      await child.keep(() => ({ ...before, last: lastStep(steps.at(-1), false) }), pauses)
      // Returning would let the parent's tool go on with an empty answer.
      if (pauses || (parent?.ended && parent.subAgents?.paused))
        throw new Error('The sub-agent has paused for an approval. Its tool will start again.')
    }
    const prepared =
      calls.waiting.length > 0
        ? { toolChoice: 'auto' as const, activeTools: Object.keys(tools) }
        : await own.prepareStep?.(step)
    checkAll()
    wrapTools()
    return {
      ...prepared,
      model: gatedModel((prepared as { model?: LanguageModel })?.model ?? step.model, gated, calls, blocked),
    }
  }

  const conditions = [own.stopWhen ?? isStepCount(1)].flat()
  const stopWhen: StopCondition<ToolSet> = async ({ steps }) => {
    if (gated.failure || calls.waiting.length > 0) return false
    // A step that only repeated calls is not the model's, and does not count.
    const real = steps.filter((step) => !step.toolCalls[0]?.providerMetadata?.reins?.again)
    const stopped = real.length > 0 && (await Promise.all(conditions.map((met) => met({ steps: real })))).some(Boolean)
    if (stopped && child)
      await child.keep(() => ({ messages, turn: 0, waiting: [], last: lastStep(steps.at(-1), true) }))
    return stopped
  }

  return { ...bare, prepareStep, stopWhen, toolApproval: calls.approve, ...(own.tools && { tools }) }
}
