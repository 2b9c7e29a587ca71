// The official MCP conformance suite, on a server alone and on the same server behind the gateway.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readdirSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { expect, test } from 'vitest'
import { conformanceServer } from './conformance-server.ts'
import { httpServer, listening } from './http-rig.ts'
import { project } from './rig.ts'

const SUITE = fileURLToPath(import.meta.resolve('@modelcontextprotocol/conformance/dist/index.js'))

/** The details of these hold ports, session ids or the wording of a refusal. */
const ABOUT_HTTP = /^(server-sse|dns-rebinding|server-initialize)/
const TRAFFIC = /^(outgoing-request|incoming-response|incoming-sse-event|stream-closed)$/

async function checksOf(url) {
  const { path, read } = project('[]')
  const args = [SUITE, 'server', '--url', url, '--suite', 'all', '--output-dir', path('results')]
  await once(spawn(process.execPath, args, { env: {}, stdio: 'ignore' }), 'exit')
  return readdirSync(path('results')).flatMap((folder) => {
    const scenario = folder.replace(/^server-|-\d{4}-\d\d-\d\dT.*$/g, '')
    return JSON.parse(read(`results/${folder}/checks.json`))
      .filter(({ id, status }) => status !== 'INFO' || !TRAFFIC.test(id))
      .map(({ id, status, errorMessage, details }) => {
        return { scenario, id, status, errorMessage, details: ABOUT_HTTP.test(scenario) ? undefined : details }
      })
  })
}

test('the conformance suite finds the same, check by check, with and without the gateway', async () => {
  const remote = await httpServer(2025, conformanceServer, { resumable: true })
  const judging = `[{
    name: 'both',
    beforeToolCall: (e) => (appendFileSync(here('judged'), e.toolUse.name + '\\n'), proceed()),
    afterToolCall: () => proceed(),
  }]`
  const gateway = await listening(judging, remote.url, ['--no-auth'])
  const direct = await checksOf(remote.url)
  const callsWithout = remote.count('tools/call')
  expect(await checksOf(gateway.url)).toEqual(direct)

  expect(new Set(direct.map(({ scenario }) => scenario)).size).toBe(32)
  expect(direct.filter(({ status }) => status === 'SUCCESS')).toHaveLength(44)
  // The suite makes this request as a client of 2025-03-26, to which the SDK offers no resuming.
  expect(direct.filter(({ status }) => status !== 'SUCCESS').map(({ id, status }) => [id, status])).toEqual([
    ['server-sse-priming-event', 'WARNING'],
    ['server-sse-retry-field', 'WARNING'],
    ['server-sse-disconnect-resume', 'INFO'],
  ])
  expect(gateway.read('judged').trim().split('\n')).toHaveLength(callsWithout)
  expect(remote.count('tools/call')).toBe(2 * callsWithout)
}, 180_000)
