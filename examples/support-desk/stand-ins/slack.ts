// A stand-in for Slack's side of the wire: the two API methods that the notifier calls, and a page that shows the
// channel and sends signed clicks. It runs as a process of its own, and the application imports nothing from it.
import { createHmac } from 'node:crypto'
import { serve } from '@hono/node-server'
import { Hono } from 'hono'
import { html } from 'hono/html'

interface Block {
  readonly text?: { readonly text: string }
  readonly elements?: readonly { action_id?: string; value?: string; text: { text: string } }[]
}

const { SLACK_API_URL = '', SLACK_TOKEN, SLACK_SIGNING_SECRET = '', INBOX_URL } = process.env
const { origin, port } = new URL(SLACK_API_URL)
const USERS = ['clerk', 'cfo', 'customer', 'stranger']

const messages = new Map<string, Block[]>()
/** What Slack would show only to the person who clicked. */
let notice = ''

async function click(user: string, action: object): Promise<Response> {
  const sender = { user: { id: user, team_id: 'T0STANDIN' }, response_url: `${origin}/response` }
  const payload = JSON.stringify({ type: 'block_actions', ...sender, actions: [action] })
  const body = new URLSearchParams({ payload })
  const timestamp = String(Math.floor(Date.now() / 1000))
  const signature = createHmac('sha256', SLACK_SIGNING_SECRET).update(`v0:${timestamp}:${body}`).digest('hex')
  const headers = { 'x-slack-request-timestamp': timestamp, 'x-slack-signature': `v0=${signature}` }
  return fetch(new URL('/api/slack', INBOX_URL), { method: 'POST', headers, body })
}

function show({ text, elements = [] }: Block) {
  const buttons = elements.filter(({ value }) => value)
  const row = (user: string) => html`<form method="post" action="/click">
    <input type="hidden" name="user" value="${user}">
    <input type="hidden" name="value" value="${buttons[0]?.value}">
    ${buttons.map((button) => html`<button name="action_id" value="${button.action_id}">${button.text.text} as ${user}</button> `)}
  </form>`
  return buttons.length > 0 ? USERS.map(row) : text && html`<pre>${text.text}</pre>`
}

const page = () => html`<!doctype html>
  <html lang="en"><title>Slack stand-in</title><meta http-equiv="refresh" content="2">
  <style>
    body { max-width: 40rem; margin: 2rem auto; font: 15px system-ui }
    article { margin: 1rem 0; padding: 0 1rem; border-left: 4px solid #999 }
    pre { font: inherit; white-space: pre-wrap } form { margin: 0.4rem 0 } [role=status] { color: #b3261e }
  </style>
  <h1>Slack stand-in</h1>
  <p role="status">${notice}</p>
  ${[...messages.values()].reverse().map((blocks) => html`<article>${blocks.map(show)}</article>`)}
  </html>`

const app = new Hono()
  .get('/', (c) => c.html(page()))
  .post('/api/:method{chat\\.(postMessage|update)}', async (c) => {
    if (c.req.header('authorization') !== `Bearer ${SLACK_TOKEN}`) return c.json({ ok: false, error: 'invalid_auth' })
    const { channel, blocks, ts = (Date.now() / 1000).toFixed(6) } = await c.req.parseBody<Record<string, string>>()
    messages.set(ts, JSON.parse(blocks))
    return c.json({ ok: true, channel, ts })
  })
  .post('/click', async (c) => {
    const { user, action_id, value } = await c.req.parseBody<Record<string, string>>()
    notice = ''
    const response = await click(user, { action_id, value })
    if (!response.ok) notice = `The desk answered ${response.status}.`
    return c.redirect('/', 303)
  })
  .post('/response', async (c) => {
    notice = (await c.req.json<{ text: string }>()).text
    return c.text('ok')
  })

serve({ fetch: app.fetch, hostname: '127.0.0.1', port: Number(port) }, () => console.log(`Listening at ${origin}`))
