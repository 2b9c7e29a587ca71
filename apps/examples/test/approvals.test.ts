import { execFile } from 'node:child_process'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { createGate } from '@reins/core'
import { sqliteStore } from '@reins/stores/sqlite'
import { expect, test, vi } from 'vitest'
import { emptyFolder } from './empty-folder.ts'

const node = (file, ...args) => promisify(execFile)(process.execPath, [join(import.meta.dirname, file), ...args])
const refund = (amount) => ({ name: 'refund', input: { amount } })

/** Each step is a new process. This one is the approver, whose gate needs the store and no handlers. */
function application() {
  const folder = emptyFolder()
  writeFileSync(join(folder, 'effects'), '')
  const gate = createGate({ handlers: [], store: sqliteStore(join(folder, 'reins.db')) })
  const step = async (step, args = [], options = {}) =>
    JSON.parse((await node('programs/approvals.mjs', JSON.stringify({ folder, step, args, ...options }))).stdout)
  const pause = async (call, options) => {
    const { stopReason, interrupts } = await step('say', [call], options)
    expect([stopReason, interrupts.length]).toEqual(['interrupt', 1])
    return interrupts[0].approval
  }
  return {
    gate,
    step,
    pause,
    decide: ({ id }, response, more) => gate.decide(id, { response, by: 'lead', ...more }),
    effects: () => readFileSync(join(folder, 'effects'), 'utf8').split('\n').slice(0, -1),
  }
}

test('one process pauses, another answers, and racing resumers run the call once', async () => {
  const { step, pause, effects } = application()
  await pause(refund(500))
  await step('review', ['yes'])
  expect(effects()).toEqual([])
  await Promise.all([step('resume'), step('resume')])
  expect(await step('resume')).toMatchObject({ stopReason: 'endTurn', text: 'refunded 500' })
  expect(effects()).toEqual(['refunded 500'])
})

test('a waiting process goes on once another answers, and the model reads the reason for a no', async () => {
  const { gate, step, decide, effects } = application()
  const ended = step('runToEnd', [refund(500)])
  const approval = await vi.waitUntil(async () => (await gate.list({ status: 'pending' })).approvals[0], 30_000)
  await expect(gate.wait(approval.id, { signal: AbortSignal.timeout(20) })).rejects.toMatchObject({ code: 'cancelled' })
  await decide(approval, false, { reason: 'Already refunded in May.' })
  expect((await ended).text).toMatch(/^CONFIRMATION_FAILED: .*Already refunded in May\.$/)
  expect(effects()).toEqual([])
})

test('an edit is what runs, and the model is told', async () => {
  const { step, pause, decide, effects } = application()
  await decide(await pause(refund(500)), true, { input: { amount: 50 } })
  expect((await step('resume')).text).toMatch(/^refunded 50\n.*amount/s)
  expect(effects()).toEqual(['refunded 50'])
})

test('trust survives a restart, serves no other principal, and can be revoked', async () => {
  const { step, pause, decide, effects } = application()
  await decide(await pause(refund(1)), 'trust')
  await step('resume')
  expect((await step('say', [refund(2)])).text).toBe('refunded 2')
  await pause(refund(3), { principal: 'someone-else' })
  await step('revokeAll')
  await pause(refund(4))
  expect(effects()).toEqual(['refunded 1', 'refunded 2'])
})

test('an expiry that one process has seen holds for a process with a slower clock', async () => {
  const { step, pause, decide, effects } = application()
  const approval = await pause(refund(500))
  expect((await step('resume', [], { laterMs: 86_400_000 })).text).toMatch(/^CONFIRMATION_FAILED: .*expired/)
  await expect(decide(approval, true)).rejects.toMatchObject({ code: 'expired' })
  expect(effects()).toEqual([])
})

test('a process killed inside the tool leaves the call in doubt until a person reconciles it', async () => {
  const { step, pause, decide, effects } = application()
  await decide(await pause(refund(500)), true)
  await expect(step('resume', [], { crash: true })).rejects.toMatchObject({ signal: 'SIGKILL' })
  expect(await step('resume')).toMatchObject({ stopReason: 'inDoubt', modelRequests: 0 })
  await step('settle', ['Receipt 7'])
  expect((await step('resume')).text).toBe('Receipt 7')
  expect(effects()).toEqual(['refunded 500'])
})

test('interrupts from a tool and from a handler get their answers in a new process', async () => {
  const { step, pause, decide, effects } = application()
  const approval = await pause({ name: 'close_account', input: { account: '42' } })
  expect(approval.questions).toMatchObject([{ kind: 'tool', name: 'pay-to' }])
  await decide(approval, 'savings')
  expect((await step('resume')).text).toBe('closed 42 to savings')
  await decide(await pause({ name: 'export_data', input: {} }), { verified: true })
  expect((await step('resume')).text).toBe('Exported.')
  expect(effects()).toEqual(['closed 42 to savings'])
})

test('a sub-agent pauses its parent and resumes in a new process, with one run and one question', async () => {
  const { gate, step, pause, decide, effects } = application()
  const approval = await pause({ name: 'clerk', input: { input: JSON.stringify(refund(300)) } })
  expect(approval).toMatchObject({ agentPath: ['clerk'], principal: 'customer', toolUse: refund(300) })
  await decide(approval, true)
  // One request each: the clerk does not propose its call again.
  expect(await step('resume')).toMatchObject({ stopReason: 'endTurn', text: 'refunded 300', modelRequests: 2 })
  expect((await gate.list({ status: 'ended' })).approvals).toMatchObject([{ id: approval.id, earlier: [] }])
  expect(effects()).toEqual(['refunded 300'])
})
