import assert from 'node:assert/strict'
import { confirm, createGate, type Handler } from '@reins/core'
import { createInbox } from '@reins/inbox'
import { sqliteStore } from '@reins/stores/sqlite'
import { beside, scratch, timed, within } from '../measure.ts'

const DAY_MS = 86_400_000
const OWN = 10

/** Nearly all wait for finance, and will escalate to legal tomorrow. The few that wait for legal now are the newest. */
const rule: Handler = {
  name: 'rule',
  beforeToolCall: ({ toolUse }) =>
    confirm('Pay?', {
      approvers: { roles: [String(toolUse.input.team)], count: 2 },
      escalate: { afterMs: DAY_MS, approvers: { roles: ['legal'] } },
    }),
}

async function inboxWith(pending: number) {
  const gate = createGate({ handlers: [rule], store: sqliteStore(scratch('inbox.db')) })
  for (let n = 0; n < pending; n++) {
    const run = await gate.open({ sessionId: `session-${n}`, invocationId: 'i', principal: `customer-${n}` })
    const input = { order: String(n), amount: 250, team: n < pending - OWN ? 'finance' : 'legal' }
    await run.execute({ name: 'refund', toolUseId: 't', input }, () => assert.fail('Nobody has approved.'))
  }
  const authenticate = ({ headers }: Request) => ({ by: 'someone', roles: [headers.get('role') ?? ''] })
  return createInbox({ gate, authenticate, auditorRole: 'audit' })
}

const [large, small] = [await inboxWith(50_000), await inboxWith(500)]

/** The two requests with which the page opens. */
function opening(inbox: typeof large, role: string, query: string, rows: number) {
  const get = async (path: string) =>
    (await inbox(new Request(`http://localhost/api/${path}`, { headers: { role } }))).text()
  return timed(3, async () => {
    await get('overview')
    assert.equal(JSON.parse(await get(`approvals?${query}`)).approvals.length, rows)
  })
}

for (const [what, role, query, rows] of [
  ["An auditor's first page", 'audit', '', 50],
  ["An approver's first page", 'finance', '', 50],
  [`A person's own queue of ${OWN}`, 'legal', 'mine=true', OWN],
] as const) {
  const times = await beside(opening(large, role, query, rows), opening(small, role, query, rows), 41)
  within(`${what} with 50,000 pending calls, beside 500`, times, 2)
}
