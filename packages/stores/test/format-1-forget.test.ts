import { readFileSync } from 'node:fs'
import { DatabaseSync } from 'node:sqlite'
import { createGate } from '@reins/core'
import { expect, onTestFinished, test, vi } from 'vitest'
import { sqliteStore } from '../src/sqlite.ts'
import { scratch } from './backends.ts'

test('sessions that release 1 wrote are forgotten, and their calls stay unrun', async () => {
  const path = scratch('format-1.db')
  const db = new DatabaseSync(path)
  db.exec(readFileSync(`${import.meta.dirname}/fixtures/format-1.sql`, 'utf8'))
  const store = sqliteStore(path)
  onTestFinished(() => [db.close(), store.close()])
  const gate = createGate({ store, handlers: [] })
  const sessions = ['pending', 'answered', 'running', 'done', 'rejected', 'trusted', 'pruned']

  await expect(gate.forget('running')).rejects.toMatchObject({ code: 'wrong_status' })
  await gate.reconcile((await gate.list({ status: 'running' })).approvals[0].id, { by: 'operator', ran: false })
  for (const sessionId of sessions) await gate.forget(sessionId)

  const left = db.prepare(`SELECT value FROM reins_records WHERE key NOT LIKE 'invocation/["pruned"%'`).all()
  expect(JSON.stringify(left)).not.toMatch(/amount|customer|approver|Too much|counter/)
  const tool = vi.fn()
  for (const sessionId of sessions) {
    const run = await gate.open({ sessionId, invocationId: 'first', principal: { type: 'User', id: 'customer' } })
    await run.execute({ name: 'refund', toolUseId: 'call', input: { amount: 250 } }, tool)
  }
  expect(tool).not.toHaveBeenCalled()
})
