// What crosses the gateway besides a call and its content, and what must not.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, writeFileSync } from 'node:fs'
import { text } from 'node:stream/consumers'
import { pathToFileURL } from 'node:url'
import { expect, test } from 'vitest'
import { BIN, connect, project, soon, textOf } from './rig.ts'

const fixture = { server: 'fixture' }

test.each([2025, 2026])('what no handler can read is left out once results are judged, for %i', async (era) => {
  const parts = async (handlers) => {
    const g = await connect(era, handlers, fixture)
    const { code, data } = await g.call('refuse', {}).catch((error) => error)
    const results = [await g.call('aside', {}), await g.call('contact', {}), data]
    return [code, ...results.map((result) => JSON.stringify(result ?? '').includes('kim@'))]
  }
  expect(await parts('[]')).toEqual([-32050, true, true, true])
  expect(await parts('[redact()]')).toEqual([-32050, false, false, false])
})

test("a file's withheld content reaches no part of the result", async () => {
  const g = await connect(2025, "[{ name: 'no', afterToolCall: () => deny('private') }]")
  writeFileSync(g.path('a.txt'), 'swordfish')
  await g.client.listTools()
  const result = await g.call('read_text_file', { path: g.path('a.txt') })
  expect(JSON.stringify(result)).toMatch(/^(?!.*swordfish).*DENIED: private/)
})

test.each(['serve', 'reject'])('a server gets its environment, its log and its own form: %s', async (legacy) => {
  const elicit = () => ({ action: 'accept', content: { name: 'Kim' } })
  const g = await connect(2025, '[]', { ...fixture, legacy, elicit })
  expect([textOf(await g.call('env', {})), textOf(await g.call('who', {}))]).toEqual(['from the client', 'Kim'])
  await soon(() => expect(g.log()).toContain('a line from the server'))
})

test("the filesystem server gets the client's roots", async () => {
  const { folder } = project('[]')
  const g = await connect(2025, '[]', { roots: [{ uri: pathToFileURL(folder).href }] })
  await soon(async () => expect(textOf(await g.call('list_allowed_directories', {}))).toContain(folder))
})

test('a config can neither write to the protocol nor read from it', async () => {
  const noisy = "{ name: 'noisy', beforeToolCall: () => (process.stdout.write('judging... '), proceed()) }"
  const g = await connect(2025, `[${noisy}, new HumanInTheLoop({ ask: 'stdio' })]`, fixture)
  expect(textOf(await g.call('slow', { ms: 1 }, { timeout: 10_000 }))).toMatch(/^CONFIRMATION_FAILED/)
  await soon(() => expect(g.log()).toContain('judging... '))
})

test("the simulator's config loads, with its project's packages, and a missing server is named", async () => {
  const { path } = project('[]')
  mkdirSync(path('node_modules/@reins/simulator'), { recursive: true })
  writeFileSync(path('node_modules/@reins/simulator/index.js'), 'exports.rule = {}')
  const config =
    "import { rule } from '@reins/simulator'\nexport default { handlers: 'ask', tools: [], invariants: [rule.fromProject] }"
  writeFileSync(path('reins.config.ts'), config)
  const gateway = spawn(process.execPath, [BIN, '--config', path('reins.config.ts'), '--', 'no-such-server'])
  gateway.stdin.write('{"jsonrpc":"2.0","id":1,"method":"ping"}\n')
  const [[code], log] = await Promise.all([once(gateway, 'exit'), text(gateway.stderr)])
  expect([code, log]).toEqual([1, expect.stringMatching(/no-such-server: .*no such command/)])
})

test("a TypeScript config outside any project gets the gateway's packages, and its rules hold", async () => {
  const { path } = project('[]')
  const config = `import { deny, type Handler } from '@reins/core'
import { HumanInTheLoop } from '@reins/handlers'
import { sqliteStore } from '@reins/stores/sqlite'
console.log('noise')
const closed: Handler = { name: 'closed', beforeToolCall: () => deny('Closed.') }
export default { handlers: [closed, new HumanInTheLoop()], store: sqliteStore(import.meta.dirname + '/own.db') }`
  writeFileSync(path('reins.config.ts'), config)
  const g = await connect(2025, '[]', { ...fixture, flags: ['--config', path('reins.config.ts')] })
  expect(textOf(await g.call('slow', { ms: 1 }))).toBe('DENIED: Closed.')
  await soon(() => expect(g.log()).toContain('noise'))
})
