import { serve } from '@hono/node-server'
import { createGate } from '@reins/core'
import { afterAll, expect, onTestFinished } from 'vitest'
import { launchBrowser } from '../../../tooling/browser.ts'
import { createInbox } from '../dist/index.js'
import { agents, soon, TOKENS } from './rig.ts'

let browser: ReturnType<typeof launchBrowser> | undefined
afterAll(async () => (await browser)?.close())

export function listen(fetch) {
  return new Promise((resolve) => {
    const server = serve({ fetch, hostname: '127.0.0.1', port: 0 }, ({ port }) => resolve(`http://127.0.0.1:${port}`))
    onTestFinished(() => server.close().closeAllConnections())
  })
}

/** A tab that fails its test on a script error or a breach of the content security policy. */
export async function tab(link, options = {}) {
  browser ??= launchBrowser()
  const page = await (await browser).newPage(options)
  const errors = []
  page.on('pageerror', (error) => errors.push(error.message))
  page.on(
    'console',
    (line) => line.type() === 'error' && !/Failed to load/.test(line.text()) && errors.push(line.text()),
  )
  onTestFinished(async () => {
    await page.close()
    expect(errors).toEqual([])
  })
  page.setDefaultTimeout(20_000)
  await page.goto(link)
  const button = (name) => page.getByRole('button', { name, exact: true })
  const armed = (name) => soon(async () => expect(await button(name).isEnabled()).toBe(true))
  return {
    page,
    button,
    // Playwright's own wait for a button to arm backs off to half a second.
    press: (name) => armed(name).then(() => button(name).click()),
    armed,
    view: (name) => page.getByRole('navigation', { name: 'Views' }).getByRole('button', { name }).click(),
    open: (text) => page.locator('.row', { hasText: text }).click(),
    sees: (text, within = 'body') => soon(async () => expect(await page.locator(within).innerText()).toContain(text)),
    lists: (tools) => soon(async () => expect(await page.locator('.row strong').allInnerTexts()).toEqual(tools)),
  }
}

/** Agents, an inbox over their store, and a tab signed in as finance. */
export async function served(options = {}, tabOptions = {}) {
  const side = agents(options)
  const gate = createGate({ handlers: [], store: side.gate.store })
  const link = `${await listen(createInbox({ gate, tokens: { finance: TOKENS.lead } }))}/#token=${TOKENS.lead}`
  return { ...side, link, ...(await tab(link, tabOptions)) }
}
