import { randomUUID } from 'node:crypto'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { onTestFinished } from 'vitest'
import { available, startMinio, startPostgres } from '../../../tooling/services.ts'

export function scratch(name) {
  const folder = mkdtempSync(join(tmpdir(), 'reins-stores-'))
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }))
  return join(folder, name)
}

/** `place` gives the address, as JSON for `connect`, of a store that is still empty. */
export const backends = [
  { name: 'SQLite', present: true, start: () => ({ stop() {} }), place: () => ({ path: scratch('reins.db') }) },
  {
    name: 'PostgreSQL',
    present: available('postgres'),
    start: startPostgres,
    place: async (server) => ({ url: await server.database() }),
  },
  {
    name: 'S3',
    present: available('minio'),
    start: startMinio,
    place: ({ bucket, config }) => ({ bucket, config, prefix: randomUUID() }),
  },
]
