import type { RunToolApprovalItem } from '@openai/agents'
import { ReinsError } from '@reins/core'
import type { IdentifiedAnswer } from '../lifecycle/answers.ts'
import { answerKey } from './internals.ts'
import { nameOf } from './items.ts'
import { restoreState, type State } from './restore.ts'
import { type AnyAgent, openCallOf, type Scope, ungated } from './scope.ts'

/** States whose tools are the gated ones. `RunState.fromString` finds the agent's own. */
export const gatedStates = new WeakSet<State>()

/** Records the answers given with `state.approve` and `state.reject`, and gives the state to run. */
export async function resume(scope: Scope, agent: AnyAgent, given: State): Promise<State> {
  const { gated, context, progress, setup } = scope
  if (given.pendingInput.length > 0) {
    throw new ReinsError('unsupported', 'A gate cannot judge input from state.addInput(). Send it as a new message.')
  }
  const state = gatedStates.has(given) ? given : await restoreState(agent, given.toString(), context, scope)

  const isPending = async (id: string) => {
    const approval = await setup.gate.get(id)
    return approval?.id === id && approval.status === 'pending'
  }
  const answers: IdentifiedAnswer[] = []
  const decided: RunToolApprovalItem[] = []
  for (const item of state.getInterruptions()) {
    if (item.rawItem.type !== 'function_call') continue
    const { callId } = item.rawItem
    const asked = openCallOf(progress, callId)?.items.find((each) => each.callId === callId)
    if (!asked) continue
    const toolName = answerKey(item)
    const flag = (callId: string) => ungated(() => context.isToolApproved({ toolName, callId }))
    const response = flag(callId)
    if (response === false || (response && !flag(crypto.randomUUID()))) {
      answers.push({ id: asked.approvalId, response, reason: context.getRejectionMessage(toolName, callId) })
    } else if (await isPending(asked.approvalId)) {
      const advice = 'Approve each item, or answer with gate.decide().'
      const name = nameOf(item.rawItem)
      if (response) throw new ReinsError('unsupported', `alwaysApprove on "${name}" answers unseen. ${advice}`)
      scope.batch.undecided.add(callId)
      continue
    }
    decided.push(item)
  }
  await gated.answer(answers)
  // The ledger has the answers, which this flag can no longer change. If a call gets a result without the flag, even
  // a refusal, and the run pauses again, the SDK writes a state that it cannot load.
  for (const item of decided) state.approve(item)
  return state
}
