// A refund desk on a SQLite file, with a clock that the test moves and workers that act only when they are drained.
import { randomUUID } from 'node:crypto'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { type ApprovalEvent, confirm, createGate, type Gate, type GateOptions, type Handler } from '@reins/core'
import { sqliteStore } from '@reins/stores/sqlite'
import { onTestFinished, vi } from 'vitest'
import { startWorker, type WorkerOptions } from '../src/index.ts'

export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'reins-worker-'))
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }))
  return folder
}

export const asking = (terms: Parameters<typeof confirm>[1]): Handler => ({
  name: 'refunds',
  beforeToolCall: () => confirm('Refund?', terms),
})

/** Proposes a call as an agent would, and gives the id of its approval. */
export async function propose(gate: Gate, input: object, { sessionId = `chat-${randomUUID()}`, name = 'refund' } = {}) {
  const run = await gate.open({ sessionId, invocationId: randomUUID(), principal: 'customer' })
  const outcome = await run.execute({ name, toolUseId: randomUUID(), input: { ...input } }, () => {
    throw new Error("The agent's own tool must not run.")
  })
  if (outcome.kind === 'done' || !outcome.approval) throw new Error(`The call did not ask: ${JSON.stringify(outcome)}`)
  return outcome.approval.id
}

export function inbox(id: string) {
  const events: ApprovalEvent[] = []
  const notifier = (event: ApprovalEvent) => void events.push(event)
  return Object.assign(notifier, { id, events, types: () => events.map(({ type }) => type) })
}

export function openDesk(gateOptions: Partial<GateOptions> = {}) {
  const store = sqliteStore(join(scratchFolder(), 'reins.db'))
  onTestFinished(() => store.close())
  const clock = { ms: Date.now() }
  const now = () => clock.ms
  const gate = createGate({ handlers: [asking({ background: true })], store, events: true, now, ...gateOptions })
  const paid: unknown[] = []
  const errors: string[] = []
  const refund = {
    name: 'refund',
    inputSchema: { properties: { amount: { type: 'number', minimum: 1 } }, required: ['amount'] },
    run({ amount }: Record<string, unknown>) {
      paid.push(amount)
      return 'Paid.'
    },
  }

  async function start(options: Partial<WorkerOptions> = {}) {
    const onError = ({ message }: Error) => errors.push(message)
    const worker = await startWorker({ gate, tools: [refund], pollMs: Infinity, now, onError, ...options })
    onTestFinished(() => worker.stop())
    return worker
  }

  const approve = (id: string, by = 'ana') => gate.decide(id, { response: true, by })
  async function approved(amount: number, where?: Parameters<typeof propose>[2]): Promise<string> {
    const id = await propose(gate, { amount }, where)
    await approve(id)
    return id
  }
  return { gate, store, clock, now, paid, errors, refund, start, approve, approved }
}

/** A promise that the test ends, and that ends with the test, so that `stop()` never waits for it. */
export function latch() {
  const { promise, resolve } = Promise.withResolvers<void>()
  onTestFinished(() => resolve())
  return { opened: promise, open: resolve }
}

export const until = (check: () => unknown, timeout = 30_000) => vi.waitFor(check, { timeout, interval: 20 })
