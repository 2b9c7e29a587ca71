// Slack's side of the wire: the two methods that the notifier calls, with Slack's limits, and signed clicks.
import { createHmac } from 'node:crypto'
import { slack } from '../../src/index.ts'
import { serve } from './loopback.ts'

export const SIGNING_SECRET = 'test-signing-secret'

const buttonsIn = (blocks) => blocks.flatMap((block) => (block.type === 'actions' ? block.elements : []))

const fits = (blocks) =>
  blocks.length <= 50 &&
  blocks.every(({ text }) => !text || (text.text.length > 0 && text.text.length <= 3000)) &&
  buttonsIn(blocks).every(({ value = '' }) => value.length <= 2000)

function readMessage(form) {
  const blocks = JSON.parse(form.blocks)
  const shows = blocks.flatMap(({ text }) => text?.text ?? []).join('\n')
  const buttons = Object.fromEntries(buttonsIn(blocks).map((button) => [button.text.text, button]))
  return { ...form, blocks, shows, buttons }
}

export async function slackMock() {
  const mock = { messages: [], replies: [], told: [], intercept: () => undefined }
  let posts = 0

  function answer(method, message) {
    if (!fits(message.blocks)) return { ok: false, error: 'invalid_blocks' }
    if (method === 'chat.postMessage') {
      const place = { channel: 'C1', ts: `1700000000.${++posts}00` }
      mock[message.thread_ts ? 'replies' : 'messages'].push({ ...message, ...place })
      return { ok: true, ...place }
    }
    const index = mock.messages.findIndex(({ channel, ts }) => channel === message.channel && ts === message.ts)
    if (index < 0) return { ok: false, error: 'message_not_found' }
    mock.messages[index] = message
    return { ok: true }
  }

  const { url, requests } = await serve(async ({ path, headers, body }) => {
    if (path === '/response') {
      mock.told.push(JSON.parse(body))
      return {}
    }
    if (headers.authorization !== 'Bearer xoxb-test') return { json: { ok: false, error: 'invalid_auth' } }
    const message = readMessage(Object.fromEntries(new URLSearchParams(body)))
    return (await mock.intercept(message)) ?? { json: answer(path.replace('/api/', ''), message) }
  })

  const slackApiUrl = `${url}/api/`

  /** Each call stands for another process. */
  const notifier = (more) => slack({ token: 'xoxb-test', channel: '#refunds', slackApiUrl, postIntervalMs: 0, ...more })

  function click({ action_id, value }, user, signing) {
    const payload = { type: 'block_actions', user: { id: user, team_id: 'T0123' }, response_url: `${url}/response` }
    return signed(JSON.stringify({ ...payload, actions: [{ action_id, value }] }), signing)
  }

  function signed(payload, { secret = SIGNING_SECRET, ageSeconds = 0, alter = (body) => body } = {}) {
    const body = String(new URLSearchParams({ payload }))
    const timestamp = String(Math.floor(Date.now() / 1000) - ageSeconds)
    const signature = `v0=${createHmac('sha256', secret).update(`v0:${timestamp}:${body}`).digest('hex')}`
    const headers = { 'x-slack-request-timestamp': timestamp, 'x-slack-signature': signature }
    return new Request(`${url}/actions`, { method: 'POST', headers, body: alter(body) })
  }

  return Object.assign(mock, { requests, slackApiUrl, notifier, click, signed })
}
