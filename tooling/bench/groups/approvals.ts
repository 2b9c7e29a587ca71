import assert from 'node:assert/strict'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { type OpenedStore, openStore } from '@reins/stores'
import { available, startPostgres } from '../../services.ts'
import { askingGate, cycle } from '../approval-cycle.ts'
import { beside, scratch, throughput, timed, within } from '../measure.ts'

const RECORD = 'x'.repeat(700)
const IN_FLIGHT = 64
const CYCLES_IN_LANE = 5

async function compare(name: string, store: OpenedStore): Promise<void> {
  const gate = askingGate(store)
  async function fourCommits(): Promise<void> {
    const key = crypto.randomUUID()
    let version: string | undefined
    for (let count = 0; count < 4; count++) version = await store.put(key, RECORD + count, version)
    assert(version)
  }
  const times = await beside(
    timed(30, () => cycle(gate, crypto.randomUUID())),
    timed(30, fourCommits),
    41,
  )
  within(`Pause, decide, resume and finish on ${name}, beside four bare commits`, times, 2)
  await store.close()
}

async function compareWithOneAtATime(store: OpenedStore): Promise<void> {
  const gate = askingGate(store)
  // The cycles start a turn apart, as requests would, and so do not march in step.
  async function lane(_: unknown, index: number): Promise<void> {
    for (let turn = 0; turn < index % 5; turn++) await nextTurn()
    for (let count = 0; count < CYCLES_IN_LANE; count++) await cycle(gate, crypto.randomUUID())
  }
  const allLanes = timed(1, () => Promise.all(Array.from({ length: IN_FLIGHT }, lane)))
  const times = await beside(
    async () => (await allLanes()) / (IN_FLIGHT * CYCLES_IN_LANE),
    timed(100, () => cycle(gate, crypto.randomUUID())),
    21,
  )
  throughput(`Those cycles on SQLite with ${IN_FLIGHT} in flight, beside one at a time`, times, 3)
  await store.close()
}

await compare('SQLite', await openStore(scratch('reins.db')))
await compareWithOneAtATime(await openStore(scratch('reins.db')))
if (available('postgres')) {
  const server = await startPostgres()
  await compare('PostgreSQL', await openStore(await server.database())).finally(server.stop)
}
