import { confirm, createGate } from '@reins/core'

const gate = createGate({ handlers: [{ name: 'ask', beforeToolCall: () => confirm('Refund?') }] })

async function agent() {
  const run = await gate.open({ sessionId: 'chat-1', invocationId: 'message-1' })
  await run.execute({ name: 'refund', toolUseId: 'call-1', input: { amount: 250 } }, () => console.log('Refunded.'))
}

await agent() // pauses
for await (const { id, prompt, toolUse, digest } of gate.pending()) {
  console.log(prompt, toolUse.input)
  await gate.decide(id, { response: true, by: 'u-204', digest })
}
await agent() // resumes, and refunds
