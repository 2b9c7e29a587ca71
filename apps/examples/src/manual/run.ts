import { createGate, type ToolUse } from '@reins/core'
import { requireApproval } from '@reins/handlers'

const gate = createGate({ handlers: [requireApproval({ tools: 'refund' })] })

async function runTurn(turn: number, calls: ToolUse[]) {
  const run = await gate.open({ sessionId: 'chat-1', invocationId: 'message-1' })
  for (const call of calls) {
    const outcome = await run.execute(call, () => console.log('Ran', call.name), { turn })
    if (outcome.kind === 'paused') return outcome.approval
  }
}

const calls = ['lookup', 'refund'].map((name) => ({ name, toolUseId: name, input: {} }))
const approval = await runTurn(1, calls) // Ran lookup
if (approval) await gate.decide(approval.id, { response: true, by: 'u-204' })
await runTurn(1, calls) // Ran refund
