import { createGate } from '@reins/core'
import { HumanInTheLoop } from '@reins/handlers'
import { expect, test } from 'vitest'
import { backOffice } from '../src/inbox.ts'

const USERS = {
  'sid=1': { email: 'ana@example.com', roles: ['approver'] },
  'sid=2': { email: 'ben@example.com', roles: [] },
}

test('only an approver can answer in the mounted inbox, under their own name', async () => {
  const gate = createGate({ handlers: [new HumanInTheLoop()] })
  let refunds = 0
  const refund = async () => {
    const run = await gate.open({ sessionId: 's', invocationId: 'i' })
    return run.execute({ name: 'refund', toolUseId: 't', input: {} }, () => ++refunds)
  }
  const { id, digest } = (await refund()).approval
  const app = backOffice(gate.store, async ({ headers }) => USERS[headers.get('cookie')])
  const approve = (cookie) =>
    app.request(`https://office.example.com/inbox/api/approvals/${id}/answer`, {
      method: 'POST',
      headers: { cookie, 'content-type': 'application/json' },
      body: JSON.stringify({ response: true, digest }),
    })

  expect(await (await app.request('/inbox/')).text()).toContain('<title>Reins inbox</title>')
  expect([(await approve('')).status, (await approve('sid=2')).status]).toEqual([401, 401])
  expect((await refund()).kind).toBe('paused')
  expect((await (await approve('sid=1')).json()).answer.by).toBe('ana@example.com')
  await refund()
  expect(refunds).toBe(1)
})
