import assert from 'node:assert/strict'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { sqliteStore } from '@reins/stores/sqlite'
import { slack, webhook } from '@reins/worker'
import { paysInTheBackground } from '../background.js'

export async function probe() {
  const paths = new Set()
  const server = createServer((request, response) => {
    paths.add(request.url)
    response.end('{"ok":true,"channel":"C1","ts":"1.1"}')
  }).listen(0, '127.0.0.1')
  await once(server, 'listening')
  const origin = `http://127.0.0.1:${server.address().port}`
  const notify = [
    webhook({ url: `${origin}/hook`, secret: `whsec_${btoa('a secret of 24 bytes or more')}` }),
    slack({ token: 'xoxb-probe', channel: 'C1', slackApiUrl: `${origin}/`, postIntervalMs: 0 }),
  ]
  await paysInTheBackground(sqliteStore(`${crypto.randomUUID()}.db`), { notify }).finally(() => server.close())
  assert.ok(paths.has('/hook') && paths.has('/chat.postMessage'), [...paths].join())
}
