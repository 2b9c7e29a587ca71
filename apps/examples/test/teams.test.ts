import { createGate, memoryStore } from '@reins/core'
import { expect, test } from 'vitest'
import { approve, largeRefunds } from '../src/teams.ts'

test('a large refund needs two people in finance, neither of them the requester', async () => {
  const gate = createGate({ handlers: [largeRefunds], store: memoryStore() })
  const run = await gate.open({ sessionId: 's', invocationId: 'i', principal: 'u1' })
  const call = { name: 'refund', toolUseId: 't', input: { amount: 20_000 } }
  const { approval } = await run.execute(call, expect.unreachable)
  const as = (id) => approve(gate, approval, { id, roles: ['finance'] })
  await expect(as('u1')).rejects.toMatchObject({ code: 'not_allowed' })
  expect([await as('u2'), await as('u3')]).toEqual(['It still needs 1 more person with the role finance.', 'Approved.'])
})
