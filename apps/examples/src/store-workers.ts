// node store-workers.ts [ask | approve | work]. With no argument it does all three.
import { confirm, createGate, type ToolInput } from '@reins/core'
import { openStore } from '@reins/stores'

const store = await openStore(process.env.REINS_STORE ?? 'reins.db')
const gate = createGate({ store, handlers: [{ name: 'ask', beforeToolCall: () => confirm('Refund?') }] })

const refund = (input: object): void => console.log(`refunded ${JSON.stringify(input)}`)
const validate = ({ amount }: ToolInput): boolean => typeof amount === 'number' && amount > 0

async function ask(): Promise<void> {
  const run = await gate.open({ sessionId: 'customer-7', invocationId: crypto.randomUUID() })
  const call = { name: 'refund', toolUseId: 'call-1', input: { amount: 250 } }
  console.log((await run.execute(call, refund, { validate })).kind)
}

async function approve(): Promise<void> {
  for await (const { id, digest } of gate.pending()) await gate.decide(id, { response: true, by: 'support', digest })
}

// A resume must present the call as the model proposed it. The approval's `toolUse` serves here only because no
// handler changes the arguments or asks twice, and there are no sub-agents.
async function work(): Promise<void> {
  const { approvals } = await gate.list({ status: 'answered' })
  for (const { id, sessionId, invocationId, principal, toolUse, turn } of approvals) {
    const run = await gate.open({ sessionId, invocationId, principal })
    const outcome = await run.execute(toolUse, refund, { resume: id, turn, validate })
    if (outcome.kind === 'blocked') console.log(outcome.message)
    if (outcome.kind === 'in-doubt') console.log(`${id} was claimed by another worker`)
  }
}

for (const [name, step] of Object.entries({ ask, approve, work })) {
  if ((process.argv[2] ?? name) === name) await step()
}
