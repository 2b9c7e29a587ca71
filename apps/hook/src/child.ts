// The process that runs the config. It does one task, reports to its parent and exits.
import { enableCompileCache } from 'node:module'
import { join } from 'node:path'
import type { Report, Request } from './supervise.ts'

// Node runs what it finds in this cache in place of the gate and the config. So it lies inside the install, where only
// those who could change the hook itself can write. In a read-only install, Node goes without.
enableCompileCache(join(import.meta.dirname, '../node_modules/.cache/reins-hook'))
// The cache serves only what is loaded after it.
const { visible } = await import('@reins/core')
const { closeStore, isSetUp, stopping, tasks } = await import('./tasks.ts')

/** How long work that nobody awaits, such as an observer's last write, may go on after the task. */
const LINGER_MS = 500
const STOP_MS = 1500
const ALIVE_MS = 250

const send = process.send?.bind(process)
// A library that finds `process.send` may use it, to tell a process manager that it is ready.
process.send = undefined

let outcome: Report = { problem: 'The config or a handler awaits a promise that nothing will settle.' }

function finish(): void {
  send?.(outcome, () => process.exit())
}

/** Gives the adapter a moment to withdraw a question that it waits on, so that nobody answers it in vain. */
function stop(): void {
  stopping.abort()
  setTimeout(() => process.exit(1), STOP_MS).unref()
}

function fail(error: unknown): void {
  const { message, code } = Object(error)
  // Sent at once, since the parent keeps the first problem whatever follows.
  send?.({ problem: visible(String(message || code || error)) }, stop)
}

process.on('uncaughtException', fail).on('unhandledRejection', fail).once('beforeExit', finish)
for (const cause of ['SIGTERM', 'SIGINT', 'SIGHUP', 'disconnect']) process.on(cause, stop)

setInterval(() => isSetUp() && send?.('alive', () => {}), ALIVE_MS).unref()

process.once('message', async ({ task, args }: Request) => {
  process.channel?.unref()
  const result: unknown = await Reflect.apply(tasks[task], undefined, args)
  await closeStore()
  outcome = { result }
  setTimeout(finish, LINGER_MS).unref()
})
