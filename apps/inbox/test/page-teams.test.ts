import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { available } from '../../../tooling/services.ts'
import { desk, HOUR, orders } from './desk.ts'
import { soon } from './rig.ts'

const lists = (person, expected) => soon(async () => expect(await orders(person)).toEqual(expected))

describe.runIf(available('chromium'))('a team', () => {
  test('a call under a rule is in no list, count, search or link of someone whom it does not concern', async () => {
    const { refund, signIn, api, clock } = await desk()
    const large = await refund({ order: 'large', amount: 2000 }, { sessionId: 'chat' })
    await large.decide('controller')
    await large.decide('treasurer')
    await large.resume()
    const waiting = await refund({ order: 'waiting', amount: 3000 })
    const small = await refund({ order: 'small', amount: 5 }, { sessionId: 'chat' })

    const intern = await signIn('intern', `call=${waiting.id}`)
    await intern.sees('one that you may not see', '.call')
    await lists(intern, ['small'])
    await intern.sees('Pending1', 'nav')
    const seen = async (name, route) => (await api(name, route)).text()
    for (const route of [
      'approvals?search=3000',
      'approvals?status=ended',
      'history.csv',
      `approvals/${small.id}/before`,
    ]) {
      expect(await seen('intern', route), route).not.toMatch(/large|waiting/)
      for (const name of ['controller', 'customer', 'auditor']) expect(await seen(name, route)).toMatch(/large|waiting/)
    }
    const yes = { response: true, digest: waiting.digest }
    for (const [route, body] of [[''], ['/report'], ['/answer', yes], ['/reconcile', { ran: true }]]) {
      expect((await api('intern', `approvals/${waiting.id}${route}`, body)).status).toBe(404)
    }

    const manager = await signIn('duty-manager')
    await lists(manager, ['small'])
    clock.aheadMs = HOUR + 1000
    await lists(manager, ['small', 'waiting'])
    await manager.open('waiting')
    await manager.sees('Escalated to the role on-call', '.timeline')
    await manager.press('Approve')
    await manager.sees('You have approved.')
  })

  test('it shows votes, whom it needs, when it escalates, details and earlier calls, and an auditor only reads', async () => {
    const { refund, signIn } = await desk()
    const first = await refund({ order: 'first', amount: 5 }, { sessionId: 'chat' })
    await first.decide('intern', { response: false })
    const call = await refund({ order: 'second', amount: 2000 }, { sessionId: 'chat' })
    await call.decide('treasurer', { reason: 'Ledger checked' })
    const { page, sees, button } = await signIn('auditor', `call=${call.id}`)
    await sees('Approved so far by treasurer. It waits for 1 more person with the role finance.')
    await sees('Escalates to the role on-call in 59 min')
    await sees('Ledger checked', '.vote')
    await sees('refundsThisYear', '.context')
    await sees('decided by intern', '.earlier')
    for (const key of 'are') await page.keyboard.press(key)
    expect([await button('Approve').count(), await page.locator('.call input').count()]).toEqual([0, 0])
    await page.locator('.earlier-row').click()
    await sees('Rejected by intern', '.call > footer')
  })

  test('their own queue leaves out what they have approved, and the requester can only withdraw', async () => {
    const { refund, signIn } = await desk()
    const [voted] = [await refund({ order: 'voted', amount: 2000 }), await refund({ order: 'fresh', amount: 2000 })]
    await voted.decide('controller')
    const controller = await signIn('controller')
    await lists(controller, ['voted', 'fresh'])
    await controller.page.getByLabel('Only calls that wait for me').check()
    await lists(controller, ['fresh'])

    const { open, press, button, sees } = await signIn('customer')
    await open('voted')
    await press('Withdraw…')
    expect(await button('Approve').count()).toBe(0)
    await press('Withdraw call')
    await sees('Withdrawn by customer', '.call > footer')
  })

  test('an edit voids the votes, and other open pages say who made it', async () => {
    const { refund, signIn, paid } = await desk()
    const call = await refund({ order: '7', amount: 2000 })
    const controller = await signIn('controller', `call=${call.id}`)
    await controller.press('Approve')
    await controller.sees('You have approved. It waits for 1 more person with the role finance.')

    const treasurer = await signIn('treasurer', `call=${call.id}`)
    await treasurer.press('Edit…')
    await treasurer.page.getByLabel('amount', { exact: true }).fill('1800')
    await treasurer.press('Approve edited call')
    await treasurer.sees('You have approved.')

    await controller.sees('Edited and approved by treasurer (finance). An edit voids the approvals given before it.')
    await controller.press('Open the new question')
    await controller.sees('1800', '.arguments')
    await controller.press('Approve')
    await treasurer.sees('Approved by controller')
    await call.resume()
    expect(paid).toEqual([{ order: '7', amount: 1800, currency: 'USD' }])
  })

  test('reconciling and revoking can be limited to a role', async () => {
    const { refund, signIn, api, gate } = await desk({
      inbox: { reconcileRole: 'OPS', revokeRole: ['ops', 'security'] },
    })
    const trusted = await refund({ order: '1', amount: 5 })
    await trusted.decide('controller', { response: 'trust' })
    await trusted.resume()
    const [grant] = await Array.fromAsync(gate.trusted())
    const call = await refund({ order: '2', amount: 5 })
    await call.strand()

    const { sees, view, button } = await signIn('controller', `view=in-doubt&call=${call.id}`)
    await sees('Only people with the role OPS may reconcile.')
    await view('Trust')
    await sees('Trusted by controller')
    await sees('Only people with the role ops or security may revoke it.')
    expect(await button('Revoke').count()).toBe(0)
    const tries = async (name) => [
      (await api(name, `approvals/${call.id}/reconcile`, { ran: false })).status,
      (await api(name, `trust/${grant.id}`, undefined, 'DELETE')).status,
      (await gate.get(call.id)).status,
      (await Array.fromAsync(gate.trusted())).length,
    ]
    expect(await tries('controller')).toEqual([403, 403, 'running', 1])
    expect(await tries('auditor')).toEqual([200, 200, 'cancelled', 0])
  })

  test('several calls are answered after one confirmation, and one that has changed meanwhile is not', async () => {
    const { refund, signIn, gate, paid } = await desk()
    const calls = []
    for (const [order, amount] of Object.entries({ a: 5, b: 6, edited: 2000, large: 3000, unticked: 7 })) {
      calls.push(await refund({ order, amount }))
    }
    const { page, press, sees } = await signIn('controller')
    for (const order of ['a', 'b', 'edited', 'large']) await page.getByLabel(`order: "${order}"`).check()
    await press('Approve selected…')
    await sees('Approve 4 calls?')
    expect(await page.locator('.batch .arguments .literal').allInnerTexts()).toEqual(['5', '6', '2000', '3000'])

    await calls[1].decide('intern', { response: false })
    const edited = await calls[2].decide('treasurer', { input: { order: 'edited', amount: 4000, currency: 'USD' } })
    await page.getByLabel('Reason').fill('Month end')
    await press('Approve 4 calls')
    await sees('2 of 4 answers confirmed')
    await sees('intern already gave a different answer', '.batch')
    await sees('The arguments have changed', '.batch')
    await sees('You have approved. It waits for 1 more person', '.batch')
    await press('Close')
    expect(await page.locator('.tick :checked').count()).toBe(0)
    for (const call of calls) await call.resume()
    expect(paid.map(({ order }) => order)).toEqual(['a'])
    expect((await gate.get(calls[0].id)).answer.reason).toBe('Month end')
    expect((await gate.get(edited.id)).votes.map(({ by }) => by)).toEqual(['treasurer'])
  })

  test('several answers stop at a lost reply, tell its true outcome, and can go on', async () => {
    const { refund, signIn, gate } = await desk()
    const calls = [await refund({ order: 'a', amount: 5 }), await refund({ order: 'b', amount: 5 })]
    const { page, press, sees } = await signIn('controller')
    await sees('order: "b"')
    await page.keyboard.type('jxjx', { delay: 100 })
    await press('Reject selected…')
    await page.route('**/answer', (route) => route.fetch().then(() => route.abort()), { times: 1 })
    await press('Reject 2 calls')
    await sees('Rejected by controller', '.batch')
    expect((await gate.get(calls[1].id)).status).toBe('pending')
    await press('Reject 1 call')
    await soon(async () => expect((await gate.get(calls[1].id)).status).toBe('rejected'))
  })

  test('a lost rejection of a call that they had approved stays open to another try, whatever Esc does', async () => {
    const { refund, signIn, gate } = await desk()
    const call = await refund({ order: 'a', amount: 2000 })
    await call.decide('controller')
    const { page, press, sees } = await signIn('controller')
    await page.getByLabel('order: "a"').check()
    await press('Reject selected…')
    const held = Promise.withResolvers()
    await page.route('**/answer', held.resolve, { times: 1 })
    await press('Reject 1 call')
    for (let n = 0; n < 3; n++) await page.keyboard.press('Escape', { delay: 50 })
    await (await held.promise).abort()
    await sees('This may yet be recorded', '.batch')
    await press('Reject 1 call')
    await sees('Rejected by controller', '.batch')
    expect((await gate.get(call.id)).status).toBe('rejected')
  })

  test('History exports what its filters show, and a formula stays text', async () => {
    const { refund, signIn } = await desk()
    await (await refund({ order: 'kept', amount: 5 })).decide('intern', { response: false, reason: '=1+1' })
    await (await refund({ order: 'other', amount: 5 })).decide('controller', { response: false })
    const { page, press } = await signIn('auditor', 'view=history&search=intern')
    const [download] = await Promise.all([page.waitForEvent('download'), press('Export CSV')])
    const csv = readFileSync(await download.path(), 'utf8')
    expect([
      download.suggestedFilename(),
      csv.includes(`"'=1+1"`),
      csv.includes('kept'),
      csv.includes('other'),
    ]).toEqual(['reins-history.csv', true, true, false])
  })
})
