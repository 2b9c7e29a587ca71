import { createGate } from '@reins/core'
import { Hono } from 'hono'
import { describe, expect, test } from 'vitest'
import { available } from '../../../tooling/services.ts'
import { createInbox } from '../dist/index.js'
import { agents, soon, start } from './rig.ts'
import { listen, served, tab } from './tabs.ts'

describe.runIf(available('chromium'))('the page', () => {
  test('takes the token out of the address, asks for one when it has none, and says when the server is gone', async () => {
    const { path, pause } = agents()
    const { link, stop } = await start(['serve', '--create', '--store', path])
    const { page, press, sees, lists } = await tab(link)
    await pause('refund', {})
    await lists(['refund'])
    expect(page.url()).not.toContain('token')
    await press('Sign out')
    await page.getByLabel('Token').fill('wrong ✓')
    await press('Sign in')
    await sees('That token is not valid')
    await lists([])
    await page.getByLabel('Token').fill(link.split('=')[1])
    await press('Sign in')
    await lists(['refund'])
    await stop()
    await sees('cannot be reached')
  })

  test('filters history by outcome, period and words', async () => {
    let agoMs = 3 * 86_400_000
    const { page, pause, gate, view, lists, sees } = await served({ now: () => Date.now() - agoMs })
    for (const [tool, response, by] of [
      ['old', false, 'finance'],
      ['refund', true, 'legal'],
      ['mail', false, 'legal'],
    ]) {
      const call = await pause(tool, {})
      await gate.decide(call.id, { response, by })
      await call.resume()
      agoMs /= 1000
    }
    await view('History')
    await lists(['mail', 'refund', 'old'])
    await page.getByLabel('Search').fill('LEGAL')
    await lists(['mail', 'refund'])
    await page.getByLabel('Search').fill('')
    await page.getByLabel('Outcome').selectOption('Rejected')
    await lists(['mail', 'old'])
    await page.getByLabel('Period').selectOption('Last 24 hours')
    await lists(['mail'])
    await page.getByLabel('Outcome').selectOption('Expired')
    await sees('No call matches')
  })

  test("counts a period back from the server's time, when the device's clock is wrong", async () => {
    const { page, pause, gate, view, lists } = await served()
    await gate.cancel((await pause('refund', {})).id)
    await page.clock.setSystemTime(Date.now() + 5 * 3_600_000)
    await page.reload()
    await view('History')
    await page.getByLabel('Period').selectOption('Last hour')
    await page.getByLabel('Outcome').selectOption('Cancelled')
    await lists(['refund'])
  })

  test('shows markup as text, and names each invisible character', async () => {
    const { page, pause, gate, open, sees } = await served()
    const markup = '<img src=x onerror=alert(1)></bdi><script>alert(2)</script>'
    const text = `${markup}a\u202eb\u200bc\u{e0041}d\x1be\u200af\u3164g`
    const shown = `${markup}aU+202EbU+200BcU+E0041dU+001BeU+200AfU+3164g`
    const call = await pause(text, { [text]: text, 'a.b': '1', a: { b: 1 } }, text)
    await open('onerror')
    await sees(shown, 'h2')
    await sees(shown, '.fields')
    expect((await page.locator('.fields dt').allInnerTexts()).slice(1)).toEqual(['["a.b"]', 'a.b'])
    await gate.decide(call.id, { response: false, by: text, reason: text })
    await sees(`Rejected by ${shown}`)
    expect(await page.locator('main').locator('img, script').count()).toBe(0)
    expect(await page.locator('#root').textContent()).not.toMatch(/[^\n -~·…‹]/)
  })

  test('says how much of a very long call is not shown', async () => {
    const { page, pause, open, sees } = await served()
    await pause('write', { text: 'a\u200b'.repeat(50_000), rows: Array(50_000).fill(0) })
    await open('write')
    await sees('96,001 characters are not shown')
    await sees('49,801 fields are not shown')
    await sees('An approval covers that too', '.call > footer')
    await sees('50,001 FIELDS')
    expect(await page.locator('*').count()).toBeLessThan(10_000)
  })

  test('with 10,000 pending, reads and draws one page, and finds and approves the last', async () => {
    const { pause, gate: agentsGate, effects } = agents({ store: undefined })
    const calls = []
    for (let n = 0; n < 10_000; n++) calls.push(await pause('refund', { order: `no-${n}` }))
    const { store } = agentsGate
    let requests = 0
    let records = 0
    const list = (query) =>
      store.list(query).then((page) => {
        records += page.length
        return page
      })
    const counted = { get: (key) => store.get(key), put: (...write) => store.put(...write), list }
    const authenticate = () => `finance ${++requests}`
    const inbox = createInbox({ gate: createGate({ handlers: [], store: counted }), authenticate })
    const { page, press, open, sees, lists } = await tab(await listen(inbox))

    await lists(Array(50).fill('refund'))
    await press('Next')
    await sees('no-50')
    expect(await page.locator('*').count()).toBeLessThan(1000)
    expect(records).toBeLessThanOrEqual(100 * requests)

    await page.getByLabel('Search').fill('no-9999')
    // A search gives up after a second, so on a busy machine the match is on a later page.
    await soon(async () => {
      if (await page.getByText('No match so far').isVisible()) await press('Next')
      expect(await page.locator('.row').count()).toBe(1)
    })
    await open('no-9999')
    await press('Approve')
    await sees('Approved by finance')
    await calls.at(-1).resume()
    expect(effects).toEqual([{ order: 'no-9999' }])
  })

  test('works under a path of another server with its cookie, which another site cannot use', async () => {
    const { gate, pause } = agents()
    const call = await pause('refund', {})
    const authenticate = ({ headers }) => /user=(\w+)/.exec(headers.get('cookie'))?.[1]
    const inbox = createInbox({ gate, authenticate, basePath: '/ops/inbox' })
    const posts = []
    const app = new Hono().all('/ops/inbox/*', async ({ req }) => {
      const response = await inbox(req.raw)
      if (req.method === 'POST') posts.push([authenticate(req.raw), response.status])
      return response
    })
    const home = `${await listen(app.fetch)}/ops/inbox`
    const { page, open, press, sees } = await tab(home)
    await sees('Sign in to the application')
    await page.context().addCookies([{ name: 'user', value: 'legal', url: new URL(home).origin }])

    await page.goto(await listen(new Hono().get('/', (c) => c.html('Another port')).fetch))
    const init = {
      method: 'POST',
      mode: 'no-cors',
      credentials: 'include',
      body: JSON.stringify({ response: true, digest: call.digest }),
    }
    await page.evaluate((args) => fetch(...args).catch(() => {}), [`${home}/api/approvals/${call.id}/answer`, init])
    expect(posts).toEqual([['legal', 403]])

    await page.goto(home)
    await open('refund')
    await press('Approve')
    await sees('Approved by legal')
  })
})
