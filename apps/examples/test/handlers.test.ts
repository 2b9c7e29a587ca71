import { createGate } from '@reins/core'
import { expect, test } from 'vitest'
import { auditedGate, firstHundred, runTurn } from '../src/handlers.ts'

function rig(amounts) {
  const log = []
  const paid = []
  const gate = auditedGate((line) => log.push(line))
  const calls = amounts.map((amount, i) => ({ name: 'refund', toolUseId: `t${i}`, input: { amount } }))
  const pay = async (_, input) => paid.push(input) && `Paid ${input.amount} ${input.currency}.`
  return { gate, log, paid, play: () => runTurn(gate, { sessionId: 's', invocationId: 'i', turn: 1, calls }, pay) }
}

test('each action reaches the model, and a guided attempt counts where a denied one does not', async () => {
  const { play, log } = rig(['ten', 5000, 1, 2, 3])
  expect((await play()).results).toEqual([
    'GUIDANCE: [refund-rules] Give the amount as a number of euros.',
    'DENIED: Refunds over 1,000 euros go through finance.',
    'Paid 1 EUR.',
    'Paid 2 EUR.',
    'DENIED: This session has had three tries at a refund.',
  ])
  expect(log.toSorted()).toEqual([...Array(3).fill('refund: blocked'), ...Array(2).fill('refund: done')])
})

test('playing a paused turn again runs only the approved call', async () => {
  const { gate, play, paid } = rig([20, 500])
  const { waiting } = await play()
  await gate.decide(waiting[0].id, { response: true, by: 'lead' })
  expect((await play()).results).toEqual(['Paid 20 EUR.', 'Paid 500 EUR.'])
  expect(paid.map(({ amount }) => amount)).toEqual([20, 500])
})

test('a hundred vouchers go to 120 sessions that ask at once', async () => {
  const gate = createGate({ handlers: [firstHundred] })
  let given = 0
  const ask = async (_, i) => {
    const run = await gate.open({ sessionId: `s${i}`, invocationId: 'i' })
    await run.execute({ name: 'give_voucher', toolUseId: 't', input: {} }, () => given++)
  }
  await Promise.all(Array.from({ length: 120 }, ask))
  expect(given).toBe(100)
})
