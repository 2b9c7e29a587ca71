import { describe, expect, test } from 'vitest'
import { available } from '../../../tooling/services.ts'
import { soon, start } from './rig.ts'
import { tab } from './tabs.ts'

async function demo() {
  const opened = await tab((await start(['demo'], { AWS_ACCESS_KEY_ID: '', AWS_SECRET_ACCESS_KEY: '' })).link)
  const { page, sees } = opened
  const click = (scope, name) => scope.getByRole('button', { name, exact: true }).click()
  const chat = page.getByRole('complementary', { name: 'Demo chat' })
  const field = chat.getByLabel('Message')
  const say = (text) => field.fill(text).then(() => field.press('Enter'))
  return {
    ...opened,
    field,
    say,
    reads: (text) => sees(text, '.chat .log'),
    inChat: (name) => click(chat, name),
    inInbox: (name) => click(page.getByRole('main'), name),
    /** Asks the tool's own list, and not the transcript. */
    async paid(order, list) {
      await say(`Look up order ${order}`)
      await soon(async () => expect(await chat.locator('.line').last().innerText()).toContain(`so far: ${list}.`))
    },
  }
}

const cuts = {
  before: (route) => route.abort(),
  after: (route) => route.fetch().then(() => route.abort()),
}

describe.runIf(available('chromium'))('the demo', () => {
  test('runs a look-up at once, and asks in a dialog about the rest', async () => {
    const { say, inChat, reads, lists } = await demo()
    await inChat('Look up order 1042')
    await reads('has been delivered')
    await say('Refund $900 for order 7')
    await reads('over the $50 limit')
    await lists(['issue_refund'])
    await inChat('Approve')
    await reads('Refunded $249 for order 7.')
    await inChat('Delete account 77')
    await inChat('Reject')
    await reads('I could not do that')
    await lists([])
  })

  test('goes on by itself after an edit in the inbox beside it', async () => {
    const { page, press, open, reads } = await demo()
    await press('Delete account 77')
    await open('delete_account')
    await press('Edit…')
    await page.getByLabel('account', { exact: true }).fill('78')
    await press('Approve edited call')
    await reads('Deleted account 78.')
    await soon(async () => expect(await page.locator('.chat dialog').count()).toBe(0))
  })

  test('pays a large refund once two people approve, while the chat goes on', async () => {
    const { page, open, inChat, inInbox, reads, sees, paid } = await demo()
    await inChat('Refund $2,400 for order 2077')
    await reads('It needs two people in finance')
    await open('issue_refund')
    await sees('$4,800', 'main')
    await inInbox('Approve')
    await reads('Now choose treasurer')
    await paid(2077, 'none')
    await page.getByLabel('Act as').selectOption('treasurer')
    await page.reload()
    await reads('controller has approved')
    await open('issue_refund')
    await inInbox('Approve')
    await reads('controller and treasurer approved. Refunded $2,400 for order 2077.')
    await paid(2077, '$2,400')
  })

  test('asks for what is missing, and pays nothing meanwhile', async () => {
    const { say, reads, paid } = await demo()
    await say('refund 1042')
    await reads('Which order is it?')
    await say('1042')
    await reads('How much should I refund')
    await say('12.50')
    await paid(1042, '$12.50')
  })

  test('keeps the transcript, the waiting call, a queued message and the draft over a reload', async () => {
    const { page, field, say, inChat, reads, paid } = await demo()
    await say('a refund of 200 for order 1042')
    await say('Look up order 7')
    await reads('Queued until the call is answered')
    await field.fill('half a thought')
    await page.reload()
    await reads('a refund of 200 for order 1042')
    expect(await field.inputValue()).toBe('half a thought')
    await inChat('Approve')
    await page.reload()
    await reads('Refunded $200 for order 1042.')
    await reads('Order 7 came to')
    await paid(1042, '$200')
  })

  test('keeps messages that are sent while another is on its way, in order', async () => {
    const { page, say, reads, paid } = await demo()
    const { promise: held, resolve: release } = Promise.withResolvers()
    await page.route('**/demo/messages', (route) => held.then(() => route.continue()))
    for (const amount of [1, 2, 3]) await say(`Refund $${amount} for order 1042`)
    await reads('Refund $3 for order 1042')
    release()
    await paid(1042, '$1 and $2 and $3')
  })

  test.each(['before', 'after'])(
    'pays once when a message is cut %s it arrives, and the page reloads',
    async (when) => {
      const { page, say, reads, paid } = await demo()
      await page.route('**/demo/chat', cuts.before)
      await page.route('**/demo/messages', cuts[when])
      await say('Refund $20 for order 1042')
      await reads('Not sent yet')
      await page.reload()
      await reads('Refund $20 for order 1042')
      await reads('Not sent yet')
      await page.unrouteAll({ behavior: 'wait' })
      await paid(1042, '$20')
    },
  )

  test.each(['before', 'after'])('pays once when an answer is cut %s it arrives, and is given again', async (when) => {
    const { page, say, inChat, reads, paid } = await demo()
    await say('Refund $200 for order 1042')
    await reads('over the $50 limit')
    await page.route('**/demo/chat', cuts.before)
    await page.route('**/demo/answers', cuts[when], { times: 1 })
    await inChat('Approve')
    await reads('answer it again')
    await Promise.all([page.waitForResponse('**/demo/answers'), inChat('Approve')])
    await page.unrouteAll()
    await reads('Refunded $200 for order 1042.')
    await paid(1042, '$200')
  })

  test('catches up after being offline while someone else approved', async () => {
    const { page, say, reads, sees, paid } = await demo()
    await say('Refund $200 for order 1042')
    await reads('over the $50 limit')
    const token = await page.evaluate(() => sessionStorage.getItem('reins-inbox-token'))
    await page.context().setOffline(true)
    await say('Look up order 7')
    await sees('reconnecting', '.chat')
    const other = await tab(`${page.url()}#token=${token}`)
    await other.open('issue_refund')
    await other.page.getByRole('main').getByRole('button', { name: 'Approve', exact: true }).click()
    await other.sees('Refunded $200', '.chat')
    await page.context().setOffline(false)
    await reads('Refunded $200 for order 1042.')
    await reads('Order 7 came to')
    await paid(1042, '$200')
  })
})
