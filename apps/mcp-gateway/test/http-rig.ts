// Real MCP servers, gateways and clients, all on loopback.
import { spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { getRequestListener } from '@hono/node-server'
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { Client as OldClient } from '@modelcontextprotocol/sdk/client/index.js'
import { StreamableHTTPClientTransport as OldTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js'
import { ElicitRequestSchema } from '@modelcontextprotocol/sdk/types.js'
import {
  createMcpHandler,
  fromJsonSchema,
  hostHeaderValidationResponse,
  isLegacyRequest,
  localhostAllowedHostnames,
  McpServer,
  WebStandardStreamableHTTPServerTransport,
} from '@modelcontextprotocol/server'
import { createGate } from '@reins/core'
import { sqliteStore } from '@reins/stores/sqlite'
import { onTestFinished } from 'vitest'
import { BIN, CACHE, project, soon } from './rig.ts'

export const TOKENS = { ann: 'ann-0123456789abcdef', bob: 'bob-0123456789abcdef' }
export const ASK_TO_PAY =
  "[{ name: 'ask', beforeToolCall: (e) => e.toolUse.name === 'pay' ? confirm('Pay?') : proceed() }]"
export const say = (text) => ({ content: [{ type: 'text', text }] })
export const fixtureCommand = (runs) => [process.execPath, join(import.meta.dirname, 'fixtures/server.mjs'), runs]

/** Lets a server close a stream and have the client take it up again. */
function eventLog() {
  const events = []
  return {
    storeEvent: async (stream, message) => String(events.push({ stream, message }) - 1),
    async replayEventsAfter(last, { send }) {
      const { stream } = events[last]
      for (const [id, event] of events.entries())
        if (id > Number(last) && event.stream === stream) await send(String(id), event.message)
      return stream
    },
  }
}

/**
 * A 2025 server has sessions, and a 2026 one refuses 2025 clients. `default` is the SDK's handler as it comes, which
 * serves them without a session, and `both` gives them one. `intercept` may answer in its place.
 */
export async function httpServer(era, build, { resumable = false } = {}) {
  const sessions = new Map()
  const modern = createMcpHandler(build, era === 'default' ? {} : { legacy: 'reject' })
  async function answer(request) {
    const parsedBody = request.method === 'POST' ? await request.json() : undefined
    remote.seen.push({ verb: request.method, headers: Object.fromEntries(request.headers), ...parsedBody })
    const refusal = hostHeaderValidationResponse(request, localhostAllowedHostnames())
    const early = refusal ?? (await remote.intercept?.(parsedBody ?? {}, request))
    if (early) return early
    const isModern = era === 'both' ? !(await isLegacyRequest(request, parsedBody)) : era !== 2025
    if (isModern) return modern.fetch(request, { parsedBody })
    const id = request.headers.get('mcp-session-id')
    if (id) return sessions.get(id)?.handleRequest(request, { parsedBody }) ?? new Response('', { status: remote.gone })
    const transport = new WebStandardStreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (id) => void sessions.set(id, transport),
      onsessionclosed: (id) => void sessions.delete(id),
      ...(resumable && { eventStore: eventLog(), retryInterval: 20 }),
    })
    await build().connect(transport)
    return transport.handleRequest(request, { parsedBody })
  }
  const server = createServer(getRequestListener(answer, { overrideGlobalObjects: false }))
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const { port } = server.address()
  const remote = {
    url: `http://127.0.0.1:${port}/mcp`,
    sessions,
    seen: [],
    gone: 404,
    intercept: undefined,
    notify: modern.notify,
    count: (method) => remote.seen.filter((request) => request.method === method).length,
    start: () => once(server.listen(port, '127.0.0.1'), 'listening'),
    async stop() {
      sessions.clear()
      server.close()
      server.closeAllConnections()
    },
  }
  onTestFinished(remote.stop)
  return remote
}

/** `paid` holds each run of `pay`, whose result says which run it was. */
export async function bank(era) {
  const paid = []
  const properties = { to: { type: 'string', 'x-mcp-header': 'Payee' }, ms: { type: 'number' } }
  const remote = await httpServer(era, () => {
    const server = new McpServer({ name: 'bank', version: '1' }, { capabilities: { logging: {} } })
    server.registerTool('pay', { inputSchema: fromJsonSchema({ type: 'object', properties }) }, async ({ to, ms }) => {
      const run = paid.push(to)
      await sleep(ms ?? 0, undefined, { ref: false })
      return say(`payment ${run}`)
    })
    server.registerTool('balance', {}, () => say('plenty'))
    return server
  })
  return Object.assign(remote, { paid })
}

/** The gateway's files, its arguments, and its store as this process sees it. */
function setUp(handlers, flags, server) {
  const files = project(handlers)
  const store = sqliteStore(files.path('reins.db'))
  onTestFinished(store.close)
  const gate = createGate({ handlers: [], store })
  const own = ['--config', files.path('reins.config.mjs'), '--store', files.path('reins.db')]
  const pending = () => Array.fromAsync(gate.pending())
  const asked = (count = 1) =>
    soon(async () => {
      const approvals = await pending()
      if (approvals.length !== count) throw new Error(`${approvals.length} calls are pending`)
      return approvals
    })
  return { ...files, gate, pending, asked, args: [BIN, ...own, ...flags, '--', ...[server].flat()] }
}

/** A gateway that listens. It takes `TOKENS` unless `flags` has `--no-auth`. */
export async function listening(handlers, server, flags = []) {
  const tokens = project('[]').path('tokens.json')
  writeFileSync(tokens, JSON.stringify(TOKENS))
  const auth = flags.includes('--no-auth') ? [] : ['--tokens', tokens]
  const gateway = setUp(handlers, ['--listen', '0', ...auth, ...flags], server)
  const child = spawn(process.execPath, gateway.args, { env: { SERVER_KEY: 'the-key-of-the-gateway', ...CACHE } })
  const exited = once(child, 'exit')
  const stop = async () => {
    child.kill()
    return (await exited)[0]
  }
  onTestFinished(stop)
  let log = ''
  child.stderr.on('data', (chunk) => (log += chunk))
  const url = await soon(() => /listening at (\S+)/.exec(log)?.[1] ?? Promise.reject(new Error(log)))
  return { ...gateway, url, stop, log: () => log }
}

/** A client on standard input, through the gateway, to a URL. */
export async function overStdio(handlers, url, { flags = [], env = {} } = {}) {
  const gateway = setUp(handlers, flags, url)
  const launch = { command: process.execPath, args: gateway.args, env: { ...env, ...CACHE } }
  const transport = new StdioClientTransport({ ...launch, stderr: 'pipe' })
  let log = ''
  transport.stderr.on('data', (chunk) => (log += chunk))
  const client = new Client({ name: 'test', version: '1' })
  onTestFinished(() => client.close())
  await client.connect(transport)
  return { ...gateway, client, log: () => log, call: (name, input) => client.callTool({ name, arguments: input }) }
}

export async function httpClient(era, url, token, { elicit, capabilities: others, fetch } = {}) {
  const identity = { name: 'test', version: '1' }
  const capabilities = { ...others, ...(elicit && { elicitation: {} }) }
  const old = era === 2025
  const client = old
    ? new OldClient(identity, { capabilities })
    : new Client(identity, { capabilities, versionNegotiation: { mode: { pin: '2026-07-28' } } })
  if (elicit) client.setRequestHandler(old ? ElicitRequestSchema : 'elicitation/create', ({ params }) => elicit(params))
  const options = { requestInit: { headers: { authorization: `Bearer ${token}` } }, fetch }
  const transport = new (old ? OldTransport : StreamableHTTPClientTransport)(new URL(url), options)
  onTestFinished(() => client.close())
  await client.connect(transport)
  const call = (name, input, request) =>
    client.callTool({ name, arguments: input }, ...(old ? [undefined, request] : [request]))
  return { client, transport, call }
}
