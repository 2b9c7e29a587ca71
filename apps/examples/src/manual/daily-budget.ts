import { createGate } from '@reins/core'
import { budget } from '@reins/handlers'
import { sqliteStore } from '@reins/stores/sqlite'

const daily = budget({
  name: 'daily-refunds',
  tools: 'refund',
  amount: 'amount',
  max: 500,
  windowMs: 24 * 60 * 60 * 1000,
  per: 'principal',
})
const gate = createGate({ handlers: [daily], store: sqliteStore('reins.db') })

const run = await gate.open({ sessionId: crypto.randomUUID(), invocationId: 'message-1', principal: 'customer-7' })
const call = { name: 'refund', toolUseId: 'call-1', input: { amount: 200 } }
const outcome = await run.execute(call, ({ amount }) => console.log(`Paying ${amount}`))
if (outcome.kind === 'blocked') console.log(outcome.message)
