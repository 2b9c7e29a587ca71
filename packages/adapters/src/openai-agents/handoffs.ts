// A handoff is a tool call, so the gate judges it. The agent that takes over runs under a child of the run.
import {
  type AgentOutputType,
  type Handoff,
  type HandoffInputData,
  type RunContext,
  RunHandoffOutputItem,
} from '@openai/agents'
import { ReinsError } from '@reins/core'
import { neverRuns, waitsInBackground } from '../shared/calls.ts'
import { parseArguments } from '../shared/json.ts'
import { type AnyAgent, currentScope, type Scope, unasked } from './scope.ts'

type AnyHandoff = Handoff<unknown, AgentOutputType>

const CANNOT_WAIT = 'DENIED: this handoff needs approval, and a handoff cannot wait for one.'
const BUSY = 'The handoff was not made, because another call was waiting for a person. Ask for it again.'

/** `adopt` puts the gate on the agent that takes over. */
export function gateHandoff(handoff: AnyHandoff, adopt: (agent: AnyAgent, scope: Scope) => void): AnyHandoff {
  let refusal: string | undefined
  return handoff.clone({
    async onInvokeHandoff(context, text) {
      const scope = currentScope()
      if (!scope) throw new ReinsError('invalid_input', 'This RunState is under a gate. Resume it with gatedRunner().')
      const next = await judge(scope, handoff, context, text).catch((error: unknown) => {
        if (!(error instanceof ReinsError)) throw error
        return scope.gated.fail(error).message
      })
      refusal = typeof next === 'string' ? next : undefined
      // The SDK cannot refuse a handoff, so the agent hands over to itself.
      if (typeof next === 'string') return scope.agent
      adopt(next, scope)
      scope.agent = next
      scope.gated.run = scope.gated.run.child(next.name, scope.host)
      scope.progress.handoffs.push(next.name)
      return next
    },
    inputFilter(data: HandoffInputData) {
      if (refusal === undefined) {
        return (handoff.inputFilter ?? currentScope()?.runner.config.handoffInputFilter)?.(data) ?? data
      }
      const item = data.newItems.findLast((item) => item instanceof RunHandoffOutputItem)
      if (item) item.rawItem.output = { type: 'text', text: refusal }
      return data
    },
  })
}

/** The next agent, or what the model reads instead. */
async function judge(scope: Scope, handoff: AnyHandoff, context: RunContext, text: string): Promise<AnyAgent | string> {
  const { gated, progress, batch } = scope
  const { toolName: name } = handoff
  const toolUseId = batch.proposed.find((call) => call.name === name && !call.namespace)?.callId ?? name
  const use = { name, toolUseId, input: parseArguments(text) ?? {} }
  const proposal = JSON.stringify(use.input)
  const options = { turn: progress.turn, invalid: unasked(progress).length > 0 ? BUSY : undefined }
  let next: AnyAgent | undefined
  const outcome = await gated.call(
    use,
    async (input) => {
      const json = JSON.stringify(input)
      next = (await handoff.onInvokeHandoff(context, json === proposal ? text : json)) as AnyAgent
      return { assistant: next.name }
    },
    options,
  )
  if (outcome.kind === 'paused' || waitsInBackground(outcome)) {
    await gated.gate.cancel(outcome.approval.id, { reason: 'a handoff cannot wait for an answer.' })
    if (outcome.kind === 'paused') await gated.call(use, neverRuns, { ...options, resume: outcome.approval.id })
    return CANNOT_WAIT
  }
  if (outcome.kind !== 'done') return outcome.message
  if (!outcome.isError) return next ?? (handoff.agent as AnyAgent)
  if (outcome.error !== undefined) throw outcome.error
  return outcome.result
}
