// What an auditor reads: the timeline, the search and the text itself.
import { transform } from '@reins/core'
import { describe, expect, test } from 'vitest'
import { available } from '../../../tooling/services.ts'
import { desk, orders } from './desk.ts'
import { soon } from './rig.ts'
import { SCREENS } from './tabs.ts'

describe.runIf(available('chromium'))('the record', () => {
  test('the timeline has every step with its person, reason, values and zone, and nothing that was redacted', async () => {
    const redact = {
      name: 'mask',
      beforeToolCall: () => transform((event) => Object.assign(event.toolUse.input, { note: '***' })),
    }
    const screen = { timezoneId: 'Asia/Tokyo', locale: 'en-US' }
    const { refund, signIn, api } = await desk({ handlers: [redact], screen })
    const call = await refund({ order: '7', amount: 9000, currency: 'USD', note: 'card 4111' })
    await call.decide('controller', { reason: 'Looks right' })
    const { id } = await call.decide('treasurer', {
      input: { ...call.toolUse.input, amount: 1800 },
      reason: 'One item',
    })
    await call.decide('controller', {}, id)
    await call.resume()
    const { page, sees } = await signIn('auditor', `view=history&call=${id}`)
    await sees('Receipt R-1', '.result')
    const steps = await page.locator('.timeline > li').allInnerTexts()
    const time = /\n\w+ \d+, \d{4}, \d+:\d\d:\d\d\s[AP]M GMT\+9/
    expect(steps.filter((step) => !time.test(step))).toEqual([])
    expect(steps.map((step) => step.replace(time, '').replaceAll(/\n+/g, ' | '))).toEqual([
      'Proposed by the model',
      'Changed by the rule mask | note',
      'Changed by the rule refund-cap | amount',
      'Asked by refund-policy | So much?',
      'Approved by controller (finance) | Reason: Looks right',
      'Edited and approved by treasurer (finance) | Reason: One item | Changed amount from 5000 to 1800',
      expect.stringMatching(/^Asked by refund-policy \| .*So much\?$/),
      'Approved by controller (finance)',
      'Started by the process worker-1',
      'The call ran.',
    ])
    expect(await (await api('auditor', `approvals/${id}/report`)).text()).not.toContain('card 4111')
  })

  test('a tool that threw shows as failed, with its error', async () => {
    const { refund, signIn } = await desk()
    const calls = [await refund({ order: 'bad', amount: 5 }), await refund({ order: 'good', amount: 5 })]
    for (const call of calls) await call.decide('controller')
    await calls[0].resume(() => Promise.reject(Error('The card was declined')))
    await calls[1].resume()
    const person = await signIn('auditor', 'view=history&outcome=failed')
    await soon(async () => expect(await orders(person)).toEqual(['bad']))
    await person.sees('Failed', '.row')
    await person.open('bad')
    await person.sees('The card was declined', '.result')
  })

  test('a call in doubt names its process, the model reads both the finding and the note, and the row credits both people', async () => {
    const { refund, signIn } = await desk()
    const call = await refund({ order: '7', amount: 5 })
    await call.strand()
    const { page, press, sees, view } = await signIn('auditor', `view=in-doubt&call=${call.id}`)
    await sees('The process worker-1 started this call', '.doubt')
    await page.getByLabel('What you found').fill('See receipt 88')
    await page.getByLabel('The process is gone').check()
    await press('It ran')
    await sees('Reconciled by auditor: it ran', '.call > footer')
    expect((await call.resume()).result).toMatch(/the call ran\..* See receipt 88$/)
    await view('History')
    await sees('decided by controller · reconciled by auditor', '.row')
  })

  test('a result after "It did not run" is flagged in the list and in the call', async () => {
    const { refund, signIn, gate } = await desk()
    const call = await refund({ order: '7', amount: 5 })
    const finish = await call.strand()
    await gate.reconcile(call.id, { by: 'auditor', ran: false })
    await finish('Paid late')
    const { sees } = await signIn('auditor', `view=history&call=${call.id}`)
    await sees('Ran after all', '.row')
    await sees('reconciled as not run, but it did run', '.call > footer')
    await sees('Paid late', '.result')
  })

  test('a call that its host ran with other arguments, or unapproved, is flagged in the list and in the call', async () => {
    const { signIn, gate } = await desk()
    const run = await gate.open({ sessionId: 's', invocationId: 'i', principal: 'customer' })
    const ask = async (toolUseId) =>
      (await run.claim({ name: 'refund', toolUseId, input: { order: toolUseId, amount: 5 } })).approval
    const [swapped, waiting] = [await ask('a'), await ask('b')]
    await gate.decide(swapped.id, { response: true, by: 'controller' })
    await run.claim(swapped.toolUse)
    await run.settle(swapped.id, { kind: 'returned', result: 'Paid', input: { order: 'a', amount: 500 } })
    await run.settle(waiting.id, { kind: 'returned', result: 'Paid' })
    const { sees } = await signIn('auditor', `view=history&call=${swapped.id}`)
    await sees('Ran with other arguments', '.row[aria-current=true]')
    await sees('Ran without permission', '.row[aria-current=false]')
    await sees('They differ at amount', '.call > footer')
  })

  test("a question at the host's own prompt is not said to have started", async () => {
    const { signIn, gate } = await desk()
    const run = await gate.open({ sessionId: 's', invocationId: 'i', principal: 'customer' })
    const call = { name: 'refund', toolUseId: 't', input: { order: '7', amount: 5 } }
    const { id } = await run.claim(call, { canPrompt: true })
    const { sees } = await signIn('auditor', `view=in-doubt&call=${id}`)
    await sees('no answer is recorded', '.doubt')
  })

  test('one search finds what people can see in every view, marks it, and stays out of ids', async () => {
    const { refund, signIn, gate, api } = await desk()
    const ids = { sessionId: '0a77b2c4-1d77-4e77-8f77-77aa77bb77cc' }
    const plain = await refund({ order: 'plain', amount: 5, note: 'ref 9f77ac01be77d2' }, ids)
    await plain.decide('controller', { response: 'trust' })
    await plain.resume()
    const doubt = await refund({ order: 'doubt', amount: 77 })
    await doubt.strand()
    await gate.reconcile(doubt.id, { by: 'auditor', ran: false, reason: 'Bank shows nothing' })
    const team = await refund({ order: 'team', amount: 9000 })
    await team.decide('treasurer')
    const { id } = await team.decide('controller', { input: { order: 'team', amount: 1500 } })
    await team.decide('controller', { response: false }, id)

    const person = await signIn('auditor', 'view=history')
    const { page, view, sees } = person
    await sees('plain')
    const copied = await page.locator('.row', { hasText: 'doubt' }).innerText()
    for (const [words, order, mark] of [
      ['77', 'doubt', '77'],
      ['REFUND-CAP', 'team', 'refund-cap'],
      [copied.replaceAll('\n', ' '), 'doubt', 'Cancelled'],
      ['treasurer', 'team', 'treasurer'],
      ['bank nothing', 'doubt', 'Bank'],
      [plain.id.slice(0, 8), 'plain', plain.id.slice(0, 8)],
    ]) {
      await page.getByLabel('Search').fill(words)
      await soon(async () => {
        expect(await orders(person), words).toEqual([order])
        expect(await page.locator('.row mark').allInnerTexts()).toContain(mark)
      })
    }
    await page.getByLabel('Search').fill('controller refund')
    await view('Trust')
    await sees('Trusted by controller')
    expect(await page.locator('.trusted mark').allInnerTexts()).toEqual(['refund', 'controller', 'refund'])
    expect((await (await api('auditor', 'trust?search=77')).json()).trust).toEqual([])
  })

  test.each([
    ['Arabic', 'استرداد 500 USD للطلب رقم 1042'],
    ['Hebrew', 'החזר 500 USD עבור הזמנה 1042'],
    ['Arabic after a Latin name', 'ACME استرداد 500 USD للطلب رقم 1042'],
  ])('%s reads from right to left, in the call and in its row', async (_, note) => {
    const { refund, signIn } = await desk({ screen: { viewport: { width: 1600, height: 700 } } })
    const call = await refund({ note, order: '7', amount: 5 })
    const { page, sees } = await signIn('controller', `call=${call.id}`)
    await sees('1042', '.arguments')
    await sees('1042', '.row')
    for (const within of ['.arguments', '.row']) {
      const lefts = await page.locator(`${within} bdi`, { hasText: '1042' }).evaluate(({ firstChild: text }) =>
        text.data.split(' ').map((word) => {
          const range = new Range()
          range.setStart(text, text.data.indexOf(word))
          range.setEnd(text, text.data.indexOf(word) + word.length)
          return range.getBoundingClientRect().left
        }),
      )
      expect(lefts).toEqual(lefts.toSorted((a, b) => b - a))
    }
  })

  test('each line of a text has its own direction', async () => {
    const { refund, signIn } = await desk()
    const call = await refund({
      order: '7',
      amount: 5,
      note: 'Hello,\r\nيرجى رد 250 دولار للطلب رقم 1042 اليوم.\n250 USD for order 1042.',
    })
    const { page, sees } = await signIn('controller', `call=${call.id}`)
    await sees('250 USD', '.arguments')
    const lines = page.locator('.arguments bdi bdi')
    expect(await lines.evaluateAll((all) => all.map((line) => getComputedStyle(line).direction))).toEqual([
      'ltr',
      'rtl',
      'ltr',
    ])
  })

  test('ordinary joiners, spaces, emoji and CRLF get no badge, and a look-alike in an address does', async () => {
    const { refund, signIn } = await desk()
    const note = 'می\u200cخواهم 1\u00a0200\u202f€ 👨\u200d👩\u200d👧 ❤\ufe0f\r\n\tСпасибо, billing@p\u0430ypal.com'
    const call = await refund({ order: '7', amount: 5, note })
    const { page, sees } = await signIn('controller', `call=${call.id}`)
    await sees('Спасибо', '.arguments')
    expect(await page.locator('.call .unseen').allInnerTexts()).toEqual(['\u0430 U+0430'])
  })

  test('a store that holds nothing at all is pointed out', async () => {
    const { refund, signIn } = await desk()
    const { page, sees } = await signIn('controller')
    await sees('This store holds nothing at all.')
    await refund({ order: '7', amount: 5 })
    await soon(async () => expect(await page.locator('.banner').count()).toBe(0))
  })
})

describe.runIf(available('chromium')).each(Object.entries(SCREENS))('on a %s screen', (_, screen) => {
  test('each view has no serious finding of axe and no overflow, and a form leaves the call in sight', {
    timeout: 180_000,
  }, async () => {
    const { refund, signIn, origin } = await desk({ screen })
    const failed = await refund({ order: 'failed', amount: 5 }, { sessionId: 'chat' })
    await failed.decide('controller', { response: 'trust', reason: 'Regular' })
    await failed.resume(() => Promise.reject(Error('Declined')))
    const team = await refund({ order: 'team', amount: 9000, note: 'a@p\u0430y.com\u202e' })
    await team.decide('treasurer')
    const doubt = await refund({ order: 'doubt', amount: 5 })
    await doubt.strand()
    const { page, press, sees, accessible, armed } = await signIn('controller')
    async function check(text) {
      await sees(text)
      await accessible()
      const boxes = page.locator('html, .scroll, .body, .call > footer')
      expect(await boxes.evaluateAll((all) => all.filter((box) => box.scrollWidth > box.clientWidth).length)).toBe(0)
    }
    const inSight = (locator) =>
      locator.evaluate((element) => {
        const { x, y, height } = element.getBoundingClientRect()
        return element.contains(document.elementFromPoint(x + 2, y + height / 2))
      })

    await page.getByLabel('order: "team"').check()
    await check('1 selected')
    await press('Approve selected…')
    await armed('Approve 1 call')
    await check('Approve 1 call?')
    await press('Cancel')
    await page.goto(`${origin}/#call=${team.id}`)
    await armed('Approve')
    await check('Escalates to')
    await press('Edit…')
    await page.getByLabel('amount', { exact: true }).fill('-1')
    await check('must be more than 0')
    expect(await inSight(page.getByText('must be more than 0'))).toBe(true)
    await page.goto(`${origin}/#view=in-doubt&call=${doubt.id}`)
    await check('has not reported back')
    expect(await inSight(page.locator('.arguments .literal'))).toBe(true)
    await page.goto(`${origin}/#view=history&search=regular`)
    await check('Reason: Regular')
    await page.locator('.row').click()
    await check('Declined')
    await page.goto(`${origin}/#view=trust`)
    await armed('Revoke')
    await check('Trusted by')
  })
})
