// A server that is slow to start must not outlive the client that asked for it.
import { spawn } from 'node:child_process'
import { expect, onTestFinished, test } from 'vitest'
import { listening, TOKENS } from './http-rig.ts'
import { BIN, project, soon } from './rig.ts'

const params = { protocolVersion: '2025-11-25', capabilities: {}, clientInfo: { name: 'raw', version: '1' } }
const HELLO = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'initialize', params })

function isAlive(pid) {
  try {
    return process.kill(pid, 0)
  } catch {
    return false
  }
}

/** It never answers, and stays when its input ends. */
function stuckServer() {
  const { path, read } = project('[]')
  const script = 'fs.appendFileSync(process.argv[1], process.pid + "\\n"); setTimeout(() => {}, 60_000)'
  const alive = () => (read('pids')?.match(/\d+/g) ?? []).map(Number).filter(isAlive)
  onTestFinished(() => {
    for (const pid of alive()) process.kill(pid)
  })
  const running = (count) => soon(() => expect(alive()).toHaveLength(count))
  return { command: [process.execPath, '-e', script, path('pids')], alive, running }
}

test('over HTTP it is stopped when its handshake is abandoned, or the gateway stops', async () => {
  const server = stuckServer()
  const g = await listening('[]', server.command)
  const headers = { authorization: `Bearer ${TOKENS.ann}`, 'content-type': 'application/json' }
  const greet = (signal) => fetch(g.url, { method: 'POST', headers, body: HELLO, signal }).catch(() => {})
  const leave = new AbortController()
  greet(leave.signal)
  greet()
  await server.running(2)
  leave.abort()
  await server.running(1)
  expect([await g.stop(), server.alive()]).toEqual([0, []])
})

test('over stdio it is stopped on a signal', async () => {
  const server = stuckServer()
  const gateway = spawn(process.execPath, [BIN, '-c', project('[]').path('reins.config.mjs'), '--', ...server.command])
  gateway.stdin.write(`${HELLO}\n`)
  await server.running(1)
  gateway.kill()
  await soon(() => expect(gateway.exitCode).toBe(0))
  expect(server.alive()).toEqual([])
})
