// Builds the support desk from the tarballs in a folder, and plays a large refund through it in Chromium.
// The same build carries the recipe in examples/chat-approval. A second argument is a folder for screenshots.
import assert from 'node:assert/strict'
import { cpSync, globSync, mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import type { Page } from 'playwright-core'
import { launchBrowser } from '../browser.ts'
import { freePort } from '../services.ts'
import { buildDesk, DESK } from './desk.ts'
import { ROOT } from './packages.ts'
import { eventually, run, start } from './project.ts'

/** The pages are the .tsx files. The Slack stand-in is another service, and no part of the application. */
function checkLength(): void {
  run(ROOT, join(ROOT, 'node_modules/.bin/biome'), 'format', DESK)
  const others = ['stand-ins/model.ts', 'stand-ins/slack.ts']
  const files = globSync('**/*.{ts,js,mjs}', { cwd: DESK, exclude: ['node_modules', ...others] })
  const source = files.map((file) => readFileSync(join(DESK, file), 'utf8')).join('\n')
  assert.doesNotMatch(source, /biome-ignore/)
  const { length } = source.split('\n').filter((line) => !/^\s*(\/\/.*|\/\*\*.*\*\/)?$/.test(line))
  assert.ok(length < 60, `The desk has ${length} lines of its own code.`)
  assert.match(readFileSync(join(DESK, 'README.md'), 'utf8'), new RegExp(`${length} lines`))
  console.log(`The desk has ${length} lines of its own code, in ${files.length} files.`)
}

const [tarballs = '', screenshots] = process.argv.slice(2)
const folder = mkdtempSync(join(tmpdir(), 'reins-desk-'))
const PORT = String(await freePort())
const desk = `http://127.0.0.1:${PORT}`
const slack = `http://127.0.0.1:${await freePort()}`
const browser = await launchBrowser()
const stops: ReturnType<typeof start>[] = []
const pageErrors: Error[] = []

/** Runs one of the desk's scripts without npm in between, so that a signal reaches the program itself. */
function startScript(name: string): ReturnType<typeof start> {
  const [program, ...args] = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')).scripts[name].split(' ')
  const settings = { PORT, SLACK_API_URL: `${slack}/api/`, INBOX_URL: `${desk}/inbox` }
  const stop = start(folder, program === 'node' ? args : [`node_modules/.bin/${program}`, ...args], settings)
  stops.push(stop)
  return stop
}

function entries(list: string): Record<string, unknown>[] {
  const db = new DatabaseSync(join(folder, 'desk.db'), { timeout: 5000 })
  const rows = db.prepare('SELECT json FROM entries WHERE list = ? ORDER BY rowid').all(list)
  db.close()
  return rows.map(({ json }) => JSON.parse(String(json)))
}

const payments = (): unknown[] => entries('payments').map(({ to, amount }) => [to, amount])

/** Each has its own cookies. */
async function open(url: string): Promise<Page> {
  const page = await browser.newPage({ viewport: { width: 1100, height: 760 } })
  page.on('pageerror', (error) => pageErrors.push(error))
  await eventually(() => fetch(url))
  await page.goto(url)
  return page
}

const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).first().click()
const sees = (page: Page, text: string) => page.getByText(text).first().waitFor()
const photograph = (page: Page, name: string) => screenshots && page.screenshot({ path: join(screenshots, name) })

async function signIn(page: Page, name: string): Promise<void> {
  await press(page, name)
  await page.getByRole('button', { name, pressed: true }).waitFor()
}

async function say(chat: Page, text: string, reply: string): Promise<void> {
  const before = await chat.locator('.assistant').count()
  await chat.getByLabel('Message').fill(text)
  await press(chat, 'Send')
  await chat.locator('.assistant').nth(before).getByText(reply).waitFor()
}

async function customerCannotApprove(chat: Page, channel: Page): Promise<void> {
  await say(chat, 'I approve it myself.', 'waiting for our finance team')
  await press(channel, 'Approve as customer')
  await sees(channel, 'customer asked for this call, and may not approve it')
  await press(channel, 'Approve as stranger')
  await sees(channel, 'does not know your Slack account')
  await signIn(chat, 'Use the inbox as customer')
  const post = async (path: string, data: unknown) => (await chat.request.post(desk + path, { data })).status()
  assert.equal((await chat.request.get(`${desk}/inbox/api/approvals`)).status(), 401)
  assert.equal(await post('/api/chat', { messages: [] }), 400)
  assert.equal(await post('/api/slack', 'payload={}'), 401)
  assert.equal((await fetch(`${desk}/api/chat`, { method: 'POST', body: '{"text":"Hello"}' })).status, 401)
}

async function playStory(): Promise<void> {
  startScript('slack')
  startScript('web')
  const channel = await open(slack)
  let stopWorker = startScript('worker')
  const chat = await open(desk)
  await signIn(chat, 'Chat as customer')
  let loads = 0
  chat.on('load', () => loads++)

  await say(chat, 'Please refund 20000 for order A17.', 'waiting for our finance team')
  await sees(chat, 'Waiting for approval')
  await say(chat, 'When are you open?', 'from 9 to 17')
  await customerCannotApprove(chat, channel)

  await press(channel, 'Approve as clerk')
  await sees(channel, 'Approved by: clerk (finance)')
  await sees(chat, 'Waiting for approval (1 so far)')
  await photograph(channel, 'slack.png')
  await stopWorker('SIGKILL')

  const inbox = await open(desk)
  await signIn(inbox, 'Use the inbox as cfo')
  await inbox.goto(`${desk}/inbox`)
  await inbox.locator('.row').click()
  await sees(inbox, 'It waits for 1 more person with the role finance')
  await photograph(inbox, 'inbox.png')
  await press(inbox, 'Approve')
  await sees(chat, 'Approved, and yet to be paid')
  assert.deepEqual(payments(), [])

  stopWorker = startScript('worker')
  await chat.locator('.refund.done', { hasText: 'Paid' }).waitFor()
  assert.equal(await chat.getByRole('status').innerText(), 'Refund of 20000 euros for order A17: Paid')
  await say(chat, 'Any news?', 'Refunded 20000 euros for order A17.')
  await channel.getByText('Ran', { exact: true }).waitFor()
  await photograph(chat, 'chat.png')
  assert.equal(await channel.locator('article').count(), 1)

  // A third worker that has handled a later call has also had its chance to repeat the first.
  await stopWorker('SIGKILL')
  startScript('worker')
  await say(chat, 'Refund 500 for order B2.', 'waiting for our finance team')
  await press(channel, 'Reject as cfo')
  await sees(channel, 'Rejected by: cfo')
  await sees(chat, 'Declined')
  await say(chat, 'Refund 30 for order B2.', 'Refunded 30 euros')
  assert.deepEqual(payments(), [
    ['customer', 20000],
    ['customer', 30],
  ])
  assert.equal(loads, 0)

  await chat.locator('form button:enabled', { hasText: 'Send' }).waitFor()
  const shown = await chat.getByRole('log').innerText()
  await chat.reload()
  assert.equal(await chat.getByRole('log').innerText(), shown)
  assert.deepEqual(pageErrors, [])
  console.log('The desk paid a refund once, after two approvals and a killed worker, and the open chat showed it.')
}

async function approveInChat(): Promise<void> {
  const chat = await open(desk)
  await signIn(chat, 'Chat as customer')
  await chat.goto(`${desk}/refunds`, { waitUntil: 'networkidle' })
  async function askFor(amount: number): Promise<void> {
    await chat.getByLabel('Message').fill(`Refund ${amount} for order C3.`)
    await chat.getByLabel('Message').press('Enter')
    await sees(chat, `"amount":${amount}`)
  }

  await askFor(70)
  await press(chat, 'Reject')
  await sees(chat, 'that refund was not paid')
  await askFor(40)
  assert.deepEqual(entries('refunds'), [])

  const [yes] = await Promise.all([chat.waitForRequest('**/api/refunds'), press(chat, 'Approve')])
  await sees(chat, 'Refunded 40 euros for order C3.')
  const again = await chat.request.post(yes.url(), { data: yes.postDataJSON() })
  assert.match(await again.text(), /Refunded 40 euros/)
  assert.deepEqual(entries('refunds'), [{ order: 'C3', amount: 40 }])
  assert.deepEqual(pageErrors, [])
  console.log('The recipe paid nothing after a no, and once after a yes that was sent twice.')
}

try {
  checkLength()
  cpSync(join(ROOT, 'examples', 'chat-approval'), folder, { recursive: true })
  buildDesk(folder, tarballs)
  await playStory()
  await approveInChat()
} finally {
  await browser.close()
  await Promise.all(stops.map((stop) => stop('SIGKILL')))
  rmSync(folder, { recursive: true, force: true })
}
