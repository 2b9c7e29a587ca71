import { createGate, proceed } from '@reins/core'
import { sqliteStore } from '@reins/stores/sqlite'
import { askingGate, cycle } from '../approval-cycle.ts'
import { megabytes, scratch, timed, within } from '../measure.ts'

async function heapAfter(times: number, work: () => unknown): Promise<number> {
  await timed(times, work)()
  globalThis.gc?.()
  return process.memoryUsage().heapUsed
}

async function compare(what: string, times: number, work: () => unknown): Promise<void> {
  const early = await heapAfter(times / 10, work)
  within(`Heap after ${what}, beside after a tenth`, [await heapAfter(times * 0.9, work), early], 1.1, megabytes)
}

const store = sqliteStore(scratch('reins.db'))
const gate = createGate({ store, handlers: [{ name: 'allow', beforeToolCall: () => proceed() }] })
const run = await gate.open({ sessionId: 's', invocationId: 'i' })
let turn = 0
await compare('a million calls', 1_000_000, () =>
  run.execute({ name: 'lookup', toolUseId: `call-${turn}`, input: {} }, () => 'ok', { turn: turn++ }),
)

const asking = askingGate(store)
await compare('100,000 finished sessions on SQLite', 100_000, () => cycle(asking, crypto.randomUUID()))
