import { once } from 'node:events'
import { createServer } from 'node:http'
import { type AddressInfo, isIPv6 } from 'node:net'
import { getRequestListener } from '@hono/node-server'
import { ReinsError } from '@reins/core'
import { type Demo, inboxApp } from './app.ts'
import type { InboxOptions } from './options.ts'

interface Address {
  readonly host: string
  readonly port: number
}

/** Serves until the process is told to stop. */
export async function listen(
  { host, port }: Address,
  options: InboxOptions,
  ready: (url: string) => void,
  demo?: Demo,
): Promise<void> {
  const name = ['0.0.0.0', '::'].includes(host) ? 'localhost' : isIPv6(host) ? `[${host}]` : host
  const handler = inboxApp({ ...options, hosts: [name, ...(options.hosts ?? [])] }, demo)
  const server = createServer(getRequestListener(handler, { overrideGlobalObjects: false }))
  await once(server.listen(port, host), 'listening').catch((cause: NodeJS.ErrnoException) => {
    const advice =
      cause.code === 'EADDRINUSE' ? 'Give another --port, or 0 for a free one.' : 'Check --host and --port.'
    throw new ReinsError('invalid_config', `Cannot serve (${cause.message}). ${advice}`)
  })
  const stopped = Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')])
  ready(`http://${name}:${(server.address() as AddressInfo).port}/`)
  await stopped
  // Answers under way get a moment to finish.
  setTimeout(() => server.closeAllConnections(), 1000).unref()
  await once(server.close(), 'close')
}
