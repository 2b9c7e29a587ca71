// An agent that runs inside a gated tool.
import { Runner } from '@openai/agents'
import { GatedInvocation } from '../lifecycle/invocation.ts'
import { type Named, type SubAgent, subAgentsOf } from '../shared/sub-agents.ts'
import { type Input, invoke, type Options } from './invocation.ts'
import { withoutMarks } from './omitted-calls.ts'
import { restoreState, type State } from './restore.ts'
import { type AnyAgent, currentFrame, type ParentCall, type Result, ungated } from './scope.ts'

export type RunMethod = (this: Runner, agent: AnyAgent, input: Input, options?: Options) => Promise<Result>

let sdkRun: RunMethod | undefined

/**
 * `asTool` makes a Runner of its own and does not reveal its agent, so `Runner.prototype.run` is the one place where a
 * sub-agent can be met. The wrapper gates only inside a tool that a gate is running. Returns the SDK's own method.
 */
export function adoptSubAgents(): RunMethod {
  if (sdkRun) return sdkRun
  const original = Runner.prototype.run as RunMethod
  const run: RunMethod = function (agent, input, options) {
    const frame = currentFrame()
    if (frame?.parent && !frame.parent.call.ended) return runChild(this, agent, input, options ?? {}, frame.parent)
    const start = () => original.call(this, agent, Array.isArray(input) ? withoutMarks(input) : input, options)
    // An agent that a guardrail or a handler runs is no part of the gated run.
    return frame?.scope ? ungated(start) : start()
  }
  Runner.prototype.run = run as Runner['run']
  sdkRun = original
  return original
}

/** A tool that paused starts again from the top, and its sub-agent goes on from where it stopped. */
export function runChild(
  runner: Runner,
  agent: AnyAgent,
  input: Input,
  options: Options,
  parent: ParentCall,
  named: Named = {},
): Promise<Result> {
  const { call, setup, onPause } = parent
  const siblings = subAgentsOf(call)
  let child: SubAgent<string>
  return invoke({
    ...{ setup, runner, agent, input, options },
    start: (input, options) => adoptSubAgents().call(runner, agent, input, options),
    async open(host, context, progress) {
      child = await siblings.open(
        { agent: agent.name, input: progress ? null : input, name: progress?.name },
        host,
        named,
      )
      const { run, saved } = child
      const state = saved ? await restoreState(agent, saved, context) : undefined
      return {
        gated: GatedInvocation.inside({ gate: call.gate, principal: call.principal ?? named.principal }, run),
        state,
      }
    },
    onStop(state, paused) {
      if (paused) onPause?.()
      return child.keep(() => withoutContext(state), paused)
    },
  }).catch((error: unknown) => Promise.reject(siblings.noteFailure(error)))
}

/** The application's context stays out of the store. A resume brings its own. */
function withoutContext(state: State): string {
  const json = state.toJSON()
  return JSON.stringify({ ...json, context: { ...json.context, context: {} } })
}
