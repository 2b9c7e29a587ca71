import { expect, test } from 'vitest'
import { asking, inbox, openDesk, propose } from './desk.ts'

test('a call is paid once, after the second yes, and each step is told in order', async () => {
  const desk = openDesk({ handlers: [asking({ background: true, approvers: { count: 2 } })] })
  const finance = inbox('finance')
  const worker = await desk.start({ notify: [finance] })
  const id = await propose(desk.gate, { amount: 20_000 })
  await desk.approve(id, 'ana')
  await worker.drain()
  expect(desk.paid).toEqual([])

  await desk.approve(id, 'ben')
  await worker.drain()
  await worker.drain()
  expect(desk.paid).toEqual([20_000])
  expect(finance.types()).toEqual(['asked', 'voted', 'answered', 'ended'])
  expect(await Array.fromAsync(desk.gate.outbox.calls())).toEqual([])
  expect(desk.errors).toEqual([])
})
