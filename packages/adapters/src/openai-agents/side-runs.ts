// Small runs of the adapter's own, which are neither gated nor traced.
import { Agent, assistant, type Model, Runner, RunResult, Usage } from '@openai/agents'
import type { Judge } from '@reins/core'
import { eventsOf } from './model.ts'
import type { State } from './restore.ts'
import { type Result, type Scope, ungated } from './scope.ts'

/** A provider's model works only inside a run. */
export function askModel({ agent, runner }: Scope, { system, prompt, signal }: Parameters<Judge>[0]): Promise<string> {
  return ungated(async () => {
    const { model, modelProvider } = runner.config
    const judge = new Agent({ name: 'judge', instructions: system, model: agent.model || model })
    const side = new Runner({ modelProvider, tracingDisabled: true })
    return (await side.run(judge, prompt, { signal, maxTurns: 1 })).finalOutput ?? ''
  })
}

/** The result of a sub-agent that had finished when its tool paused. The SDK refuses to run such a state. */
export async function endedResult(state: State, stream: boolean | undefined): Promise<Result> {
  const result = new RunResult(state)
  if (!stream) return result
  const { finalOutput } = result
  const output = [assistant(typeof finalOutput === 'string' ? finalOutput : JSON.stringify(finalOutput))]
  const model = {
    async *getStreamedResponse() {
      yield* eventsOf({ usage: new Usage(), output })
    },
  } as unknown as Model
  const agent = new Agent({ name: result.lastAgent?.name ?? 'agent', model })
  const streamed = await ungated(() => new Runner({ tracingDisabled: true }).run(agent, [], { stream }))
  await streamed.completed
  return Object.assign(streamed, { state }) as unknown as Result
}
