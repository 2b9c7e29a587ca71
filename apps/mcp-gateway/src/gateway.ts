// Serves the one client on standard input.
import { setTimeout as sleep } from 'node:timers/promises'
import { isInitializeRequest, isJSONRPCRequest } from '@modelcontextprotocol/server'
import { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio'
import { type Hello, helloFrom } from './capabilities.ts'
import { GRACE_MS, type Link, openLink, type Settings } from './link.ts'
import { log, logError, messageOf } from './log.ts'
import type { Wire } from './stdio.ts'
import { nameOf } from './upstream.ts'

/** A 2025 client that skips the handshake. */
const ANONYMOUS: Hello = { modern: false, capabilities: {}, clientInfo: { name: 'unknown', version: '0' } }

/** Resolves to the exit code once the client leaves, the server ends or `stopped` resolves. */
export async function serve(settings: Settings, { input, output }: Wire, stopped: Promise<void>): Promise<number> {
  const ended = Promise.withResolvers<number>()
  const leaving = new AbortController()
  const fail = (why: string): void => {
    if (leaving.signal.aborted) return
    log(`${nameOf(settings.upstream)}: ${why}`)
    ended.resolve(1)
  }
  let handshake: Hello | undefined
  let firstRequest: unknown
  let linked: Promise<Link> | undefined
  const unlink = async (): Promise<void> => (await linked?.catch(() => undefined))?.close()
  const transport = new StdioServerTransport(input, output)
  serveStdio(
    async ({ era }) => {
      // A client may probe for 2026 and then settle on 2025.
      linked = unlink().then(() => {
        const hello = era === 'legacy' ? (handshake ?? ANONYMOUS) : helloFrom(firstRequest)
        return openLink(settings, hello, { signal: leaving.signal, onServerExit: () => fail('the server ended.') })
      })
      linked.catch((error: unknown) => fail(messageOf(error)))
      return (await linked).front
    },
    { transport, onerror: logError },
  )
  const { onmessage, onclose } = transport
  transport.onmessage = (message) => {
    if (isInitializeRequest(message)) handshake ??= helloFrom(message)
    else if (isJSONRPCRequest(message)) firstRequest ??= message
    onmessage?.(message)
    // The SDK starts the link for a first message a moment after it takes it.
    if ('method' in message && message.method === 'subscriptions/listen') {
      setImmediate(() => linked?.then((link) => link.subscribe(message.params), logError))
    }
  }
  transport.onclose = () => {
    onclose?.()
    ended.resolve(0)
  }
  const code = await Promise.race([ended.promise, stopped.then(() => 0)])
  leaving.abort()
  await unlink()
  await Promise.race([new Promise((resolve) => setImmediate(() => output.write('', resolve))), sleep(GRACE_MS)])
  return code
}
