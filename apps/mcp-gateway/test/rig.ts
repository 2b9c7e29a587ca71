import { existsSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { Client } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { Client as OldClient } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport as OldTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import { ElicitRequestSchema, ListRootsRequestSchema } from '@modelcontextprotocol/sdk/types.js'
import { createGate } from '@reins/core'
import { sqliteStore } from '@reins/stores/sqlite'
import { onTestFinished, vi } from 'vitest'

export const BIN = join(import.meta.dirname, '../dist/bin.js')
/** For a gateway that does not inherit the tests' environment. */
export const CACHE = { NODE_COMPILE_CACHE: process.env.NODE_COMPILE_CACHE }
const FILESYSTEM = fileURLToPath(import.meta.resolve('@modelcontextprotocol/server-filesystem/dist/index.js'))
const FIXTURE = join(import.meta.dirname, 'fixtures/server.mjs')

// JavaScript that Node can load as it is, since starting the TypeScript compiler is a fifth of a gateway's start.
const PREAMBLE = `
import { confirm, deny, proceed, transform } from '${import.meta.resolve('@reins/core')}'
import { atMostOnce, budget, HumanInTheLoop, redact, requireProvenance } from '${import.meta.resolve('@reins/handlers')}'
import { sqliteStore } from '${import.meta.resolve('@reins/stores/sqlite')}'
import { appendFileSync, existsSync } from 'node:fs'
const here = (name) => import.meta.dirname + '/' + name
console.log('noise')`

export const ASK =
  "[{ name: 'ask', beforeToolCall: (e) => /write|slow|late|exit/.test(e.toolUse.name) ? confirm('Sure?') : proceed() }]"
export const YES = { response: true, by: 'inbox' }
export const textOf = (result) => result.content.map(({ text }) => text).join('\n')
/** Request options that give up once the tool `slow` runs. The gateway's own progress stays below that tool's. */
export function untilRunning() {
  const abort = new AbortController()
  return { signal: abort.signal, onprogress: ({ progress }) => progress >= 1 && abort.abort() }
}
export const soon = (check) => vi.waitFor(check, { timeout: 20_000, interval: 20 })

/** A folder outside any project, holding a config with these handlers. */
export function project(handlers) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'reins-mcp-')))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  const path = (name) => join(folder, name)
  writeFileSync(path('reins.config.mjs'), `${PREAMBLE}\nexport default { handlers: ${handlers} }`)
  return { folder, path, read: (name) => (existsSync(path(name)) ? readFileSync(path(name), 'utf8') : undefined) }
}

/** A real client of one protocol generation, through the gateway, to a real server. */
export async function connect(
  era,
  handlers,
  { server = 'filesystem', elicit, roots, flags = [], store = true, legacy = 'serve' } = {},
) {
  const files = project(handlers)
  const command = server === 'filesystem' ? [FILESYSTEM, files.folder] : [FIXTURE, files.path('runs'), legacy]
  const options = [...flags, ...(store ? ['--store', files.path('reins.db')] : [])]
  const args = [BIN, '--config', files.path('reins.config.mjs'), ...options, '--', process.execPath, ...command]
  const env = { GREETING: 'from the client', ...CACHE }
  const launch = { command: process.execPath, args, stderr: 'pipe', env }
  const identity = { name: 'test', version: '1' }
  const capabilities = { ...(elicit && { elicitation: {} }), ...(roots && { roots: {} }) }
  const old = era === 2025
  const client = old
    ? new OldClient(identity, { capabilities })
    : new Client(identity, { capabilities, versionNegotiation: { mode: { pin: '2026-07-28' } } })
  const onForm = ({ params }, context) => elicit(params, context.signal ?? context.mcpReq.signal)
  if (elicit) client.setRequestHandler(old ? ElicitRequestSchema : 'elicitation/create', onForm)
  if (roots) client.setRequestHandler(ListRootsRequestSchema, () => ({ roots }))
  const transport = old ? new OldTransport(launch) : new StdioClientTransport(launch)
  const logged = []
  transport.stderr.on('data', (chunk) => logged.push(chunk))
  await client.connect(transport)
  const shared = sqliteStore(files.path('reins.db'))
  onTestFinished(() => client.close().then(shared.close))
  const gate = createGate({ handlers: [], store: shared })
  return {
    ...files,
    client,
    gate,
    log: () => logged.join(''),
    call: (name, input, request) =>
      client.callTool({ name, arguments: input }, ...(old ? [undefined, request] : [request])),
    pending: () => Array.fromAsync(gate.pending()),
    asked: () =>
      soon(async () => (await Array.fromAsync(gate.pending()))[0] ?? Promise.reject(new Error('nothing is pending'))),
  }
}
