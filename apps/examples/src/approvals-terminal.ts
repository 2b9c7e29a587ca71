import { createGate } from '@reins/core'
import { HumanInTheLoop } from '@reins/handlers'

const human = new HumanInTheLoop({
  ask: 'stdio',
  allowedTools: ['get_*', '!get_secret'],
  classifier: ({ toolUse }) => ({
    requiresHumanInTheLoop: toolUse.name !== 'refund' || !(Number(toolUse.input.amount) <= 100),
    reason: 'not a small refund',
  }),
})
const run = await createGate({ handlers: [human] }).open({ sessionId: 'terminal', invocationId: crypto.randomUUID() })

for (const amount of [20, 500, 900]) {
  const call = { name: 'refund', toolUseId: `refund-${amount}`, input: { amount } }
  await run.execute(call, (input) => console.log(`Refunded ${input.amount}.`))
}
