// What the probes share: a gate that denies large refunds, and a model that asks for a small and a large one.
import assert from 'node:assert/strict'
import { confirm, createGate, deny, proceed } from '@reins/core'

export const CALLS = [5, 500].map((amount) => ({ id: `call-${amount}`, name: 'refund', input: { amount } }))

const limit = {
  name: 'limit',
  beforeToolCall: ({ toolUse }) => (toolUse.input.amount > 100 ? deny('Too much.') : proceed()),
}

export function refunds(options = {}) {
  const paid = []
  return {
    gate: createGate({ handlers: [limit], ...options }),
    spec: { name: 'refund', description: 'Refunds an amount.' },
    pay: ({ amount }) => `Refund ${paid.push(amount)} is paid.`,
    check: () => assert.deepEqual(paid, [5]),
  }
}

/** Runs both calls with no framework. */
export async function paysOnlyTheSmallOne(options) {
  const { gate, pay, check } = refunds(options)
  const run = await gate.open({ sessionId: 's', invocationId: 'i', principal: 'customer' })
  for (const { id, name, input } of CALLS) await run.execute({ toolUseId: id, name, input }, pay)
  check()
}

/** Pauses a call, approves it and resumes it twice. */
export async function keepsAnApproval(store) {
  const { gate, pay, check } = refunds({ store, handlers: [{ name: 'ask', beforeToolCall: () => confirm('Pay?') }] })
  const ids = { sessionId: crypto.randomUUID(), invocationId: 'i' }
  const attempt = async () =>
    (await gate.open(ids)).execute({ toolUseId: 't', name: 'refund', input: { amount: 5 } }, pay)
  await gate.decide((await attempt()).approval.id, { response: true, by: 'lead' })
  await attempt()
  await attempt()
  check()
  await store.close?.()
}
