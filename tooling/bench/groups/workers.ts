import { openStore } from '@reins/stores'
import { available, startPostgres } from '../../services.ts'
import { askingGate, cycle } from '../approval-cycle.ts'
import { inProcess, row } from '../measure.ts'

const SECONDS = 6
const WARM_UP_MS = 20_000
const IN_FLIGHT = 8

/** Counts the cycles that finish in the seconds from `start`. Until then it warms up. */
async function work(url: string, start: number): Promise<number> {
  const store = await openStore(url)
  const gate = askingGate(store)
  let finished = 0
  async function loop(): Promise<void> {
    for (;;) {
      await cycle(gate, crypto.randomUUID())
      if (Date.now() > start + SECONDS * 1000) return
      if (Date.now() > start) finished++
    }
  }
  await Promise.all(Array.from({ length: IN_FLIGHT }, loop))
  await store.close()
  return finished
}

const [url, start] = process.argv.slice(2)
if (url) console.log(await work(url, Number(start)))
else if (available('postgres')) {
  const server = await startPostgres()
  try {
    for (const workers of [1, 2, 4]) {
      const args = [import.meta.filename, await server.database(), String(Date.now() + WARM_UP_MS)]
      const counts = await Promise.all(Array.from({ length: workers }, () => inProcess<number>(...args)))
      const rate = counts.reduce((sum, count) => sum + count) / SECONDS
      row(`Approvals on PostgreSQL, ${workers} worker${workers > 1 ? 's' : ''}`, `${Math.round(rate)} a second`)
    }
  } finally {
    await server.stop()
  }
}
