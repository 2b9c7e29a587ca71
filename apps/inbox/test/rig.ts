import { execFile, spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { createGate, proceed, transform } from '@reins/core'
import { HumanInTheLoop } from '@reins/handlers'
import { postgresStore } from '@reins/stores/postgres'
import { sqliteStore } from '@reins/stores/sqlite'
import { inject, onTestFinished, vi } from 'vitest'
import { psql } from '../../../tooling/services.ts'

const BIN = join(import.meta.dirname, '../dist/bin.js')

export const TOKENS = { lead: 'lead-token-0123456789', auditor: 'auditor-token-0123456789' }

export const askWhere = {
  name: 'payout',
  beforeToolCall(event) {
    if (event.toolUse.name === 'close') event.interrupt({ name: 'pay-to', reason: 'Where should the balance go?' })
    return proceed()
  },
}

export const capRefunds = {
  name: 'cap',
  beforeToolCall: ({ toolUse }) =>
    toolUse.input.amount > 500 ? transform((event) => Object.assign(event.toolUse.input, { amount: 500 })) : proceed(),
}

export const soon = (check) => vi.waitFor(check, { timeout: 20_000, interval: 25 })

export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), 'reins-inbox-'))
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }))
  return folder
}

/** A new schema in the `postgres` project of vitest.config.ts, and a new SQLite file in any other. */
function emptyStore(folder) {
  const database = inject('postgres')
  if (!database) {
    const path = join(folder, 'reins.db')
    return { path, store: sqliteStore(path) }
  }
  const schema = `test_${randomUUID().replaceAll('-', '')}`
  psql(database, `CREATE SCHEMA ${schema}`)
  const path = `${database}?options=-csearch_path%3D${schema}`
  return { path, store: postgresStore(path) }
}

/** An agent's side of an empty store, which `--store` takes as `path`. `effects` holds the arguments of each call that ran. */
export function agents({ handlers = [], ...options } = {}) {
  const folder = scratch()
  const { path, store } = emptyStore(folder)
  onTestFinished(() => store.close())
  const human = new HumanInTheLoop({ enableTrust: true, allowedTools: ['close', '!wipe'] })
  const gate = createGate({ handlers: [...handlers, human], store, ...options })
  const effects = []

  async function pause(name, input, sessionId = randomUUID(), validate = (value) => value) {
    const invocationId = randomUUID()
    const resume = async (tool = (final) => effects.push(final)) => {
      const run = await gate.open({ sessionId, invocationId, principal: 'customer-7' })
      return run.execute({ name, toolUseId: 't1', input: structuredClone(input) }, tool, { validate })
    }
    return { ...(await resume()).approval, resume }
  }

  /** Approves a call and starts a tool that never returns. */
  async function strand(call) {
    await gate.decide(call.id, { response: true, by: 'lead' })
    await new Promise((started) => call.resume(() => new Promise(() => started())))
  }
  return { folder, path, gate, effects, pause, strand }
}

export function cli(args, env = {}) {
  return new Promise((resolve) => {
    execFile(
      process.execPath,
      [BIN, ...args],
      { env: { ...process.env, ...env }, maxBuffer: 2 ** 28 },
      (error, stdout, stderr) => resolve({ code: error?.code ?? 0, stdout, stderr }),
    )
  })
}

/** Starts `serve` or `demo` on a free port, and gives the link that it prints. */
export async function start(args, env = {}) {
  const options = { env: { ...process.env, ...env }, stdio: ['ignore', 'pipe', 'inherit'] }
  const child = spawn(process.execPath, [BIN, ...args, '--port', '0'], options)
  const exited = once(child, 'exit')
  const stop = () => {
    child.kill()
    return exited
  }
  onTestFinished(stop)
  for await (const line of createInterface(child.stdout)) return { link: /http:\S+/.exec(line)[0], stop }
  throw new Error('The inbox did not start.')
}
