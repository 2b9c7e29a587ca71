import { describe, expect, test } from 'vitest'
import { available } from '../../../tooling/services.ts'
import { askWhere, capRefunds, soon } from './rig.ts'
import { served, tab } from './tabs.ts'

describe.runIf(available('chromium'))('answering in the page', () => {
  test('a call arrives live with all its facts, and the approval carries the digest that was shown', async () => {
    const { page, pause, open, press, sees, effects } = await served({
      handlers: [capRefunds],
      approvalTtlMs: 7_100_000,
    })
    await sees('Nothing is waiting')
    const call = await pause('refund', { amount: 900, items: [{ sku: 'A1' }] })
    await open('refund')
    for (const fact of [
      'customer-7',
      'Approve "refund"?',
      `Asked by ${call.questions[0].handler}`,
      '1 h left',
      'items[0].sku',
    ]) {
      await sees(fact, '.call')
    }
    expect(await page.locator('.changed > *').allInnerTexts()).toEqual(['amount', '500', 'changed'])

    const [sent] = await Promise.all([page.waitForRequest('**/answer'), press('Approve')])
    expect(sent.postDataJSON()).toEqual({ response: true, digest: call.digest })
    await sees('Approved by finance')
    await call.resume()
    await sees('The call ran.')
    expect(effects).toEqual([{ amount: 500, items: [{ sku: 'A1' }] }])
  })

  test('reject with a reason', async () => {
    const { page, pause, open, press, sees, effects } = await served()
    const call = await pause('refund', {})
    await open('refund')
    await press('Reject…')
    await page.getByLabel('Reason').fill('Wrong order')
    await press('Reject call')
    await sees('Rejected by finance')
    expect((await call.resume()).message).toContain('Wrong order')
    expect(effects).toEqual([])
  })

  test('edit the arguments; a broken edit cannot be sent, and a cancelled one is not', async () => {
    const { page, pause, open, press, button, sees, effects } = await served()
    const [edited, kept] = [await pause('refund', { amount: 90 }), await pause('mail', { to: 'a' })]
    await open('refund')
    await press('Edit…')
    await page.getByLabel('Arguments as JSON').fill('[40]')
    await sees('must be a JSON object')
    expect(await button('Approve edited call').isDisabled()).toBe(true)
    await page.getByLabel('Arguments as JSON').fill('{ "account": 9007199254740993 }')
    await sees('would become 9007199254740992')
    expect(await button('Approve edited call').isDisabled()).toBe(true)
    await page.getByLabel('Arguments as JSON').fill('{ "amount": 40 }')
    await press('Approve edited call')
    await sees('Edited and approved by finance')

    await press('Next call')
    await press('Edit…')
    await page.getByLabel('Arguments as JSON').fill('{ "to": "b" }')
    await press('Cancel')
    await press('Approve')
    await sees('Approved by finance')
    await edited.resume()
    await kept.resume()
    expect(effects).toEqual([{ amount: 40 }, { to: 'a' }])
  })

  test.each([
    ['text', 'to savings', 'to savings'],
    ['JSON', '{"iban":"DE1"}', { iban: 'DE1' }],
  ])('a custom answer as %s', async (kind, typed, response) => {
    const { page, pause, open, press, sees, gate } = await served({ handlers: [askWhere] })
    const call = await pause('close', {})
    await open('close')
    await sees('Where should the balance go?')
    await page.getByRole('textbox', { name: 'Answer' }).fill(typed)
    await page.getByLabel('Send as JSON').setChecked(kind === 'JSON')
    await press('Send answer')
    await sees('Answered by finance')
    expect((await gate.get(call.id)).answer.response).toEqual(response)
    expect((await call.resume()).kind).toBe('done')
  })

  test('trust lets later calls run until it is revoked, and is offered only where the rule allows', async () => {
    const { pause, open, press, button, view, sees, effects } = await served()
    await pause('wipe', {})
    await open('wipe')
    await button('Approve').waitFor()
    expect(await button('Trust…').count()).toBe(0)

    const call = await pause('mail', { n: 1 }, 'chat')
    await open('mail')
    await press('Trust…')
    await press('Approve and trust')
    await sees('Approved and trusted by finance')
    await call.resume()
    await pause('mail', { n: 2 }, 'chat')
    await view('History')
    await open('on trust')
    await sees('since the tool had been trusted', '.timeline')
    await view('Trust')
    await press('Revoke')
    await button('Ended').waitFor()
    expect((await pause('mail', { n: 3 }, 'chat')).status).toBe('pending')
    expect(effects).toEqual([{ n: 1 }, { n: 2 }])
  })

  test.each([
    ['It ran', 'done'],
    ['It did not run', 'blocked'],
  ])('reconcile a call in doubt: %s', async (finding, kind) => {
    const { page, pause, strand, open, press, button, view, sees, effects } = await served()
    const call = await pause('refund', {})
    await strand(call)
    await view('In doubt')
    await open('refund')
    await page.getByLabel('What you found').fill('See receipt 88')
    expect(await button(finding).isDisabled()).toBe(true)
    await page.getByLabel('The process is gone').check()
    await press(finding)
    await sees('Reconciled by finance')
    const outcome = await call.resume()
    expect([outcome.kind, JSON.stringify(outcome)]).toEqual([kind, expect.stringContaining('See receipt 88')])
    expect(effects).toEqual([])
  })

  /** Holds each tab's answer until both have sent one. */
  async function race(first, second) {
    const one = await served()
    const tabs = [one, await tab(one.link)]
    const call = await one.pause('refund', { amount: 5 })
    const held = []
    for (const { page, open } of tabs) {
      await page.route('**/answer', (route) => held.push(route) === 2 && held.map((each) => each.continue()))
      await open('refund')
    }
    const statuses = tabs.map(({ page }) => page.waitForResponse('**/answer').then((response) => response.status()))
    await Promise.all([first(tabs[0]), second(tabs[1])])
    return { ...one, tabs, call, statuses: await Promise.all(statuses) }
  }
  const approve = ({ press }) => press('Approve')

  test('two tabs approve at once, and the tool runs once', async () => {
    const { tabs, call, statuses, effects } = await race(approve, approve)
    expect(statuses).toEqual([200, 200])
    await Promise.all([call.resume(), call.resume()])
    for (const { sees } of tabs) await sees('The call ran.')
    expect(effects).toEqual([{ amount: 5 }])
  })

  test('when two tabs disagree, the loser is told who decided', async () => {
    const { tabs, statuses } = await race(approve, ({ press }) => press('Reject…').then(() => press('Reject call')))
    expect(statuses.toSorted()).toEqual([200, 409])
    await tabs[statuses.indexOf(409)].sees('finance already gave a different answer')
    for (const { sees } of tabs) await sees(statuses[0] === 200 ? 'Approved by finance' : 'Rejected by finance')
  })

  test('the open call stays open when someone else answers it', async () => {
    const { pause, gate, open, button, sees } = await served()
    const call = await pause('refund', {})
    await pause('wipe', {})
    await open('refund')
    await gate.decide(call.id, { response: false, by: 'legal' })
    await sees('Rejected by legal', '.call')
    expect(await button('Approve').count()).toBe(0)
  })

  test('by keyboard alone: search, read to the end, approve, reject and change view', async () => {
    const { page, pause, armed, sees, lists, effects } = await served()
    const calls = [await pause('refund', { note: 'line\n'.repeat(200) }), await pause('mail', {})]
    const { keyboard } = page
    await lists(['refund', 'mail'])
    await keyboard.type('/refund\n')
    await lists(['refund'])
    await keyboard.press('j')
    await armed('Approve')
    await keyboard.press('PageDown')
    await soon(async () => expect(await page.locator('.body').evaluate((body) => body.scrollTop)).toBeGreaterThan(0))
    await keyboard.press('Tab')
    await keyboard.press('Enter')
    await sees('Approved by finance')

    await keyboard.press('/')
    await keyboard.press('ControlOrMeta+a')
    await keyboard.type('mail\n')
    await lists(['mail'])
    await keyboard.press('j')
    await armed('Approve')
    await keyboard.type('rnot a friend\n')
    await sees('Rejected by finance')
    await calls[0].resume()
    expect((await calls[1].resume()).message).toMatch(/Reason: not a friend$/)
    expect(effects).toHaveLength(1)

    for (const key of ['/', 'ControlOrMeta+a', 'Delete', 'Shift+Tab', 'Shift+Tab', 'Shift+Tab', 'Enter'])
      await keyboard.press(key)
    await lists(['refund', 'mail'])
  })

  test('at phone width nothing overflows, and the buttons stay in view', async () => {
    const phone = { viewport: { width: 320, height: 640 }, isMobile: true, hasTouch: true }
    const { page, pause, open, press, button, sees } = await served({}, phone)
    const wide = () =>
      page.evaluate(
        () =>
          [...document.querySelectorAll('html, .scroll, .body, .call > footer')].filter((box) => box.scrollWidth > 320)
            .length,
      )
    await pause('refund'.repeat(12), { ['k'.repeat(200)]: 'v'.repeat(500), a: 1, b: 2, c: 3 })
    await sees('refund')
    expect(await wide()).toBe(0)
    await open('refund')
    for (const name of ['Edit…', 'Approve edited call']) {
      const { x, y, width, height } = await button(name).boundingBox()
      expect([x + width <= 320, y + height <= 640, height >= 44, await wide()]).toEqual([true, true, true, 0])
      await press(name)
    }
    await sees('Approved by finance')
    await press('‹ List')
    await sees('Nothing is waiting')
  })
})
