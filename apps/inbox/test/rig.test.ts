// Without this, a broken rig could run the page's tests on SQLite twice, and they would pass.
import { DatabaseSync } from 'node:sqlite'
import { expect, test } from 'vitest'
import { psql } from '../../../tooling/services.ts'
import { agents, cli } from './rig.ts'

const RECORDS = 'SELECT value FROM reins_records'

const readRecords = {
  postgres: (url) => psql(url, RECORDS),
  sqlite(path) {
    const database = new DatabaseSync(path, { readOnly: true })
    const rows = database.prepare(RECORDS).all()
    database.close()
    return JSON.stringify(rows)
  },
}

test('each set of agents writes to a store of its own, of the kind that the project names', async ({ task }) => {
  const [ours, theirs] = [agents(), agents()]
  const call = await ours.pause('refund', { order: 'our-order' })
  await theirs.pause('refund', { order: 'their-order' })

  const records = readRecords[task.file.projectName || 'sqlite'](ours.path)
  expect(records).toContain('our-order')
  expect(records).not.toContain('their-order')
  expect(JSON.parse((await cli(['list', '--json', '--store', ours.path])).stdout)).toMatchObject([{ id: call.id }])
})
