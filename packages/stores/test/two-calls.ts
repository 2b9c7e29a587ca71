// What every backend's fixture holds, and how a later release must go on from it.
import { confirm, createGate } from '@reins/core'
import { expect } from 'vitest'

function shopOn(store) {
  const handlers = [{ name: 'ask', beforeToolCall: () => confirm('Refund?') }]
  const gate = createGate({ store, handlers, now: () => Date.UTC(2026, 0, 1), processName: 'web-1' })
  const paid = []
  async function refund(order) {
    const run = await gate.open({ sessionId: 's', invocationId: 'first' })
    const call = { name: 'refund', toolUseId: order, input: { order, note: `it's "5 €"` } }
    return run.execute(call, (input) => paid.push(input) && `Refunded ${order}.`, { turn: order })
  }
  return { gate, paid, refund, approve: ({ id }) => gate.decide(id, { response: true, by: 'approver' }) }
}

export async function leaveCalls(store) {
  const { refund, approve } = shopOn(store)
  await approve((await refund('done')).approval)
  await refund('done')
  await refund('waiting')
}

export async function carryOn(store) {
  const { gate, paid, refund, approve } = shopOn(store)
  expect((await refund('done')).result).toBe('Refunded done.')
  const waiting = await Array.fromAsync(gate.pending())
  expect(waiting).toMatchObject([{ toolUse: { toolUseId: 'waiting' } }])
  await approve(waiting[0])
  for (const _ of [1, 2]) await refund('waiting')
  expect(paid).toEqual([{ order: 'waiting', note: `it's "5 €"` }])
  expect(await Array.fromAsync(gate.pending())).toEqual([])
  expect((await gate.list({ status: 'ended' })).approvals).toHaveLength(2)
}
