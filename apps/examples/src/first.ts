import { confirm, createGate, proceed } from '@reins/core'

const gate = createGate({
  handlers: [
    {
      name: 'refund-limit',
      beforeToolCall: ({ toolUse }) => (Number(toolUse.input.amount) > 100 ? confirm('Refund over 100?') : proceed()),
    },
  ],
})

async function worker(): Promise<string> {
  const run = await gate.open({ sessionId: 'chat-1', invocationId: 'message-1' })
  const call = { name: 'refund', toolUseId: 'call-1', input: { amount: 250 } }
  const outcome = await run.execute(call, ({ amount }) => console.log(`Refunded ${amount}`))
  return outcome.kind
}

console.log(await worker()) // paused
for await (const { id } of gate.pending()) await gate.decide(id, { response: 'yes', by: 'finance' })
await Promise.all([worker(), worker()]) // two workers resume it, and "Refunded 250" prints once
