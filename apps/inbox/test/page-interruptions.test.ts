// Other people, the network and the browser's own buttons, in the middle of an answer.
import { describe, expect, test } from 'vitest'
import { available } from '../../../tooling/services.ts'
import { desk, orders } from './desk.ts'
import { soon } from './rig.ts'

async function opened(amount = 5) {
  const side = await desk()
  const calls = [await side.refund({ order: 'mine', amount }), await side.refund({ order: 'neighbour', amount: 5 })]
  const person = await side.signIn('controller', `call=${calls[0].id}`)
  const posts = []
  person.page.on('request', (request) => request.method() === 'POST' && posts.push(request.url()))
  await person.armed('Approve')
  await person.sees('neighbour')
  return { ...side, ...person, calls, posts }
}

/** Slowly enough for the next call to open and its button to arm. */
async function typeSlowly(page, keys) {
  for (const key of keys) {
    await page.keyboard.press(key)
    await page.waitForTimeout(key === 'j' ? 1700 : 30)
  }
}

describe.runIf(available('chromium'))('keys answer only the chosen call', () => {
  test.each([
    ['approves', 5, {}, 'Approved by treasurer'],
    ['edits', 2000, { input: { order: 'mine', amount: 1500 } }, 'Edited and approved by treasurer'],
  ])('someone else %s the call while a reason is being typed', async (_, amount, answer, told) => {
    const { page, calls, posts, sees } = await opened(amount)
    await page.keyboard.type('rNot this one, ')
    await calls[0].decide('treasurer', answer)
    await sees(told, '.call')
    await sees('your answer was not sent. You had typed: Not this one,', '[role=alert]')
    await typeSlowly(page, ['j', 'a', 'Space', 'a', 'Enter', 'r', 'x', 'Enter'])
    await sees('Shortcuts are off')
    expect([posts, page.url().includes(calls[0].id)]).toEqual([[], true])

    await page.keyboard.press('Escape')
    await page.keyboard.press('j')
    await soon(() => expect(page.url().endsWith(calls[0].id)).toBe(false))
  })

  test('r is pressed just after someone else has decided', async () => {
    const { page, calls, posts, sees } = await opened()
    await calls[0].decide('treasurer')
    await sees('Approved by treasurer', '.call > footer')
    await typeSlowly(page, ['r', 'j', 'a', 'Enter'])
    await sees('Shortcuts are off')
    expect([posts, page.url().endsWith(calls[0].id)]).toEqual([[], true])
  })

  test('the field that goes is a drop-down', async () => {
    const { page, calls, posts, press, sees } = await opened()
    await press('Edit…')
    await page.getByLabel('currency', { exact: true }).focus()
    await calls[0].decide('treasurer')
    await sees('your answer was not sent')
    await typeSlowly(page, ['j', 'a', 'Enter'])
    expect([posts, page.url().endsWith(calls[0].id)]).toEqual([[], true])
  })

  test('more words after a search’s Enter do not reject the call that was open', async () => {
    const { page, posts, sees } = await opened()
    await page.keyboard.type('/mine\nrefund 1042\n', { delay: 20 })
    await sees('Open a call to see')
    expect(posts).toEqual([])
  })

  test('a sentence typed with no field to take it answers nothing', async () => {
    const { page, posts, armed, calls } = await opened()
    await page.keyboard.type('a parcel was damaged in january, a refund is fair\n', { delay: 20 })
    await armed('Approve')
    expect([posts, page.url().endsWith(calls[0].id), await page.getByLabel('Reason').count()]).toEqual([[], true, 0])
  })
})

describe.runIf(available('chromium'))('an answer whose request fails', () => {
  test('one that hangs says so, times out, and can be sent again', async () => {
    const { page, press, button, sees } = await opened()
    await page.route('**/answer', () => {}, { times: 1 })
    await press('Approve')
    await sees('Sending…', '.call')
    expect(await button('Approve').isDisabled()).toBe(true)
    await sees('did not reply in time. So far this has not been recorded.', '.call')
    await press('Approve')
    await sees('Approved by controller', '.call > footer')
    expect(await page.getByRole('alert').count()).toBe(0)
  })

  test('one that was lost is still told after someone else decides', async () => {
    const { page, calls, sees } = await opened()
    await page.route('**/answer', (route) => route.abort())
    await page.keyboard.type('rFraud\n')
    await sees('So far this has not been recorded.')
    await calls[0].decide('treasurer')
    await sees('Approved by treasurer', '.call > footer')
    await sees('What you sent was not recorded', '.sending')
  })

  test('a note is kept on screen when the call stops being in doubt', async () => {
    const { page, calls, sees } = await opened()
    const finish = await calls[0].strand()
    await page.getByLabel('What you found').fill('Rang the bank')
    await finish('Paid')
    await sees('your note was not sent. You had typed: Rang the bank')
  })

  test('one that is refused after the person has moved on is reported all the same', async () => {
    const { page, calls, press, sees } = await opened()
    const held = Promise.withResolvers()
    await page.route('**/answer', held.resolve)
    await page.keyboard.type('rNo\nj')
    await sees('neighbour', '.arguments')
    await calls[0].decide('treasurer')
    await (await held.promise).continue()
    await sees('about refund was refused. treasurer already gave a different answer', '.banner')
    await press('Look at it')
    await sees('Approved by treasurer', '.call > footer')
    expect(await page.locator('.banner').count()).toBe(0)
  })

  test.each([
    ['an answer', 5, 'Approved by controller'],
    ['a vote', 2000, 'You have approved.'],
  ])('%s that landed shows as such, and its error goes', async (_, amount, outcome) => {
    const { page, press, sees } = await opened(amount)
    await page.route('**/report', (route) => route.abort())
    await page.route('**/answer', (route) => route.fetch().then(() => route.abort()))
    await press('Approve')
    await sees('It is not known whether this was recorded.')
    await page.unroute('**/report')
    await sees(outcome, '.call > footer')
    expect(await page.getByRole('alert').count()).toBe(0)
  })
})

describe.runIf(available('chromium'))('the address', () => {
  test('holds the view, the filters and the call through a reload, Back and a pasted link', async () => {
    const { page, calls, view, open, sees, origin } = await opened()
    await calls[0].decide('intern', { response: false })
    await view('History')
    await page.getByLabel('Search').fill('intern')
    await sees('intern', '.row mark')
    await page.getByLabel('Outcome').selectOption('Rejected')
    await page.getByLabel('Period').selectOption('Last hour')
    await open('mine')
    const state = async () => [
      await page.locator('nav [aria-current=true]').innerText(),
      ...(await page.locator('.filters :is(input, select)').evaluateAll((all) => all.map(({ value }) => value))),
      await page.locator('article').count(),
    ]
    await page.reload()
    await sees('Rejected by intern', '.call > footer')
    expect(await state()).toEqual(['History', 'intern', 'rejected', '1', 1])

    await view('Trust')
    await page.reload()
    await sees('Nothing matches', '.trusted')
    await page.goBack()
    await soon(async () => expect(await state()).toEqual(['History', 'intern', 'rejected', '1', 1]))
    await page.goBack()
    await soon(async () => expect(await state()).toEqual(['History', 'intern', 'rejected', '1', 0]))

    await view('Trust')
    await page.goto(`${origin}/#call=${calls[1].id}`)
    await sees('neighbour', '.arguments')
  })

  test('drafts survive a change of view', async () => {
    const { page, view, open, press } = await opened()
    await press('Edit…')
    await page.getByLabel('amount', { exact: true }).fill('4')
    await open('neighbour')
    await press('Reject…')
    await page.getByLabel('Reason').fill('Half a thought')
    await view('Trust')
    await view('Pending')
    await open('neighbour')
    expect(await page.getByLabel('Reason').inputValue()).toBe('Half a thought')
    await open('mine')
    expect(await page.getByLabel('amount', { exact: true }).inputValue()).toBe('4')
  })

  test('j and k go on past the end of a page, which a reload keeps', async () => {
    const { refund, signIn } = await desk()
    const calls = []
    for (let n = 1; n <= 52; n++) calls.push(await refund({ order: `no-${n}`, amount: 5 }))
    const person = await signIn('controller', `call=${calls[49].id}`)
    const { page, sees } = person
    await sees('Page 1')
    await page.keyboard.press('j')
    await sees('no-51', '.arguments')
    await page.reload()
    await sees('Page 2')
    await soon(async () => expect(await orders(person)).toEqual(['no-51', 'no-52']))
    await page.keyboard.press('k')
    await sees('no-50', '.arguments')
  })
})
