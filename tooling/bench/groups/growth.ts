import assert from 'node:assert/strict'
import type { Gate } from '@reins/core'
import { sqliteStore } from '@reins/stores/sqlite'
import { askingGate, cycle, pause } from '../approval-cycle.ts'
import { beside, scratch, timed, within } from '../measure.ts'

async function finish(gate: Gate, count: number, sessionOf: (index: number) => string): Promise<void> {
  for (let start = 0; start < count; start += 50) {
    await Promise.all(Array.from({ length: 50 }, (_, offset) => cycle(gate, sessionOf(start + offset))))
  }
}

const full = askingGate(sqliteStore(scratch('full.db')))
await finish(full, 10_000, () => 'long')
await finish(full, 100, () => 'short')
const next = (session: string) => timed(2, () => cycle(full, session))
within('The 10,000th approval of a session, beside the 100th', await beside(next('long'), next('short'), 41), 1.5)

await finish(full, 90_000, (index) => `session-${index}`)
const empty = askingGate(sqliteStore(scratch('empty.db')))
for (const gate of [full, empty]) for (let count = 0; count < 100; count++) await pause(gate, `waiting-${count}`, 'i')
const firstPage = (gate: Gate) =>
  timed(10, async () => assert.equal((await gate.list({ status: 'pending' })).approvals.length, 100))
within(
  'A first page with 100,000 finished approvals, beside none',
  await beside(firstPage(full), firstPage(empty), 41),
  1.5,
)
