import assert from 'node:assert/strict'
import { type OpenedStore, openStore } from '@reins/stores'
import { available, startPostgres } from '../../services.ts'
import { askingGate, cycle } from '../approval-cycle.ts'
import { beside, scratch, timed, within } from '../measure.ts'

const RECORD = 'x'.repeat(700)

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

await compare('SQLite', await openStore(scratch('reins.db')))
if (available('postgres')) {
  const server = await startPostgres()
  await compare('PostgreSQL', await openStore(await server.database())).finally(server.stop)
}
