import { serve } from '@hono/node-server'
import { createGate } from '@reins/core'
import axe from 'axe-core'
import { expect, onTestFinished } from 'vitest'
import { launchBrowser, launchFirefox } from '../../../tooling/browser.ts'
import { createInbox } from '../dist/index.js'
import { agents, soon, TOKENS } from './rig.ts'

const DESKTOP = { viewport: { width: 1280, height: 720 }, reducedMotion: 'reduce' }
const PHONE = { viewport: { width: 375, height: 667 }, isMobile: true, hasTouch: true, reducedMotion: 'reduce' }

/** Options for `tab`, by name. */
export const SCREENS = {
  'desktop, light': { ...DESKTOP, colorScheme: 'light' },
  'desktop, dark': { ...DESKTOP, colorScheme: 'dark' },
  'phone, light': { ...PHONE, colorScheme: 'light' },
  'phone, dark': { ...PHONE, colorScheme: 'dark' },
}

const browsers = new Map()

export async function closeBrowsers() {
  const open = [...browsers.values()]
  browsers.clear()
  await Promise.all(open.map(async (browser) => (await browser).close()))
}

/** Tabs share a browser, except that Firefox needs a process for each set of media options. */
function sharedBrowser(name, { colorScheme = 'light', reducedMotion = 'no-preference', hasTouch = false }) {
  const media = { colorScheme, reducedMotion, hasTouch }
  const launch = { chromium: launchBrowser, firefox: () => launchFirefox(media) }[name]
  const key = name === 'firefox' ? JSON.stringify(media) : name
  if (!browsers.has(key)) browsers.set(key, launch())
  return browsers.get(key)
}

/** In Firefox, Playwright's `fill` assigns `value`, which React takes for its own write. This edits as a paste does. */
function insertTextNatively() {
  const insert = (text) => void document.execCommand('insertText', false, text)
  Object.defineProperty(window, '__pw_bidiInsertText', { get: () => insert, set() {} })
}

export function listen(fetch) {
  return new Promise((resolve) => {
    const server = serve({ fetch, hostname: '127.0.0.1', port: 0 }, ({ port }) => resolve(`http://127.0.0.1:${port}`))
    onTestFinished(() => server.close().closeAllConnections())
  })
}

/** Fails on any serious or critical finding of axe in the page as it stands. */
async function accessible(page) {
  // The content security policy would refuse a script element.
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(`${axe.source}; undefined`)
  // A button that is still fading in has too little contrast. Long and endless animations are not waited for.
  await page.evaluate(() => {
    const ending = document.getAnimations().filter(({ effect }) => effect.getComputedTiming().endTime <= 2000)
    return Promise.allSettled(ending.map(({ finished }) => finished)).then(() => {})
  })
  // Preloading fetches the style sheets again, and serves only rules that are off or concern audio.
  const { violations } = await page.evaluate(() => window.axe.run({ preload: false, resultTypes: ['violations'] }))
  const findings = violations.flatMap(({ id, nodes }) =>
    nodes
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .map(({ impact, target, failureSummary }) => `${id} (${impact}) at ${target.join(' ')}\n${failureSummary}`),
  )
  if (findings.length) expect.fail(`axe found:\n\n${findings.join('\n\n')}`)
}

/**
 * A tab that fails its test on a script error or a breach of the content security policy. It takes the options of
 * Playwright's `newPage`, and `browser: 'firefox'`.
 */
export async function tab(link, { browser = 'chromium', ...options } = {}) {
  const page = await (await sharedBrowser(browser, options)).newPage(options)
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
  if (browser === 'firefox') await page.addInitScript(insertTextNatively)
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
    accessible: () => accessible(page),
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
