// The other two recipes need more than Node: see coding-agent.test.ts and tooling/release/check-desk.ts.
import { copyFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { createGate } from '@reins/core'
import { sqliteStore } from '@reins/stores/sqlite'
import { expect, onTestFinished, test, vi } from 'vitest'
import { bin, readersProject } from './readers-project.ts'

const payments = (output) => output.match(/Paying \d+/g) ?? []

/** Runs `reins-worker` until it has paid, stops it as a supervisor would, and gives what it printed. */
async function workUntilPaid({ start }, config) {
  const running = start(bin('worker'), '--config', config)
  onTestFinished(() => void running.child.kill('SIGKILL'))
  let output = ''
  running.child.stdout.on('data', (text) => (output += text))
  await vi.waitUntil(() => payments(output).length > 0, 50_000)
  running.child.kill('SIGTERM')
  return (await running).stdout
}

test('a manager approves later, the worker pays once, and the model reads of it', async () => {
  const project = readersProject()
  const { node } = project
  const asked = await node('chat.ts', 'Refund me')
  const [, id] = /AWAITING_APPROVAL: \[(\w+)\]/.exec(asked)
  const approve = (by) => node(bin('inbox'), 'approve', id, '--store', 'reins.db', '--by', by, '--role', 'manager')
  await expect(approve('customer-7')).rejects.toMatchObject({ code: 1 })
  await approve('u-204')
  const worked = await workUntilPaid(project, 'manager.config.ts')
  const news = await node('chat.ts', 'Any news?')
  expect(news).toContain('Refunded 250.')

  // The program in worker.md finds nothing left to pay.
  expect(payments(asked + worked + news + (await node('worker.ts')))).toEqual(['Paying 250'])
})

test('the daily budget pays two of three processes that race', async () => {
  const { node } = readersProject()
  const output = (await Promise.all([1, 2, 3].map(() => node('daily-budget.ts')))).join('')
  expect(payments(output)).toEqual(['Paying 200', 'Paying 200'])
  expect(output).toContain('This call needs 200, and 100 is left.')
})

test('the steps for CI pass, and check fails them once the limit is off by one', async () => {
  const { folder, start, read } = readersProject()
  const sim = (...args) => start(bin('simulator'), ...args, '--config', 'policy.config.ts')
  const play = () => sim('run', 'policy.yaml', '--junit', 'scenarios.xml', '--real-tools')
  const check = () => sim('check', '--seed', '1', '--runs', '100')
  const [{ stdout, stderr }] = await Promise.all([play(), check()])
  expect(payments(stdout + stderr)).toEqual(['Paying 20'])
  expect(read('scenarios.xml')).toContain('failures="0"')

  writeFileSync(join(folder, 'policy.config.ts'), read('policy.config.ts').replace('>= 100', '> 100'))
  const [, failure] = await Promise.all([play(), check().catch((error) => error)])
  expect(failure).toMatchObject({ code: 1, stdout: expect.stringContaining('refund {"amount":100}') })
})

/** Has a manager approve a refund in the project's store, and gives its id. */
async function approvedRefund({ folder, node }) {
  const [, id] = /\[(\w+)\]/.exec(await node('chat.ts', 'Refund me'))
  const store = sqliteStore(join(folder, 'reins.db'))
  await createGate({ handlers: [], store }).decide(id, { response: true, by: 'u-204', roles: ['manager'] })
  store.close()
  return id
}

test('the program in worker.md pays once, tells each step in order, and ends', async () => {
  const project = readersProject()
  await approvedRefund(project)
  const output = await project.node('worker.ts')
  expect(payments(output)).toEqual(['Paying 250'])
  expect(output.match(/.*: .*/g)).toEqual(['asked: pending', 'answered: answered', 'ended: done'])
})

/** Copies of the chat and the short-lived worker that use the production config. */
function inProduction() {
  const project = readersProject()
  for (const file of ['chat.ts', 'worker.ts']) {
    writeFileSync(join(project.folder, file), project.read(file).replace('manager.config', 'production.config'))
  }
  return project
}

test('in production, a restored backup would pay again, and after-restore.ts prevents that', async () => {
  const project = inProduction()
  const { folder, node } = project
  const id = await approvedRefund(project)
  const db = new DatabaseSync(join(folder, 'reins.db'))
  db.prepare('VACUUM INTO ?').run(join(folder, 'backup.db'))
  db.close()
  function restore() {
    for (const file of ['reins.db-wal', 'reins.db-shm']) rmSync(join(folder, file), { force: true })
    copyFileSync(join(folder, 'backup.db'), join(folder, 'reins.db'))
  }

  expect(payments(await workUntilPaid(project, 'production.config.ts'))).toEqual(['Paying 250'])
  restore()
  expect(payments(await node('worker.ts'))).toEqual(['Paying 250'])
  restore()
  expect(JSON.parse(await node('after-restore.ts'))).toMatchObject({
    id,
    principal: 'customer-7',
    toolUse: { name: 'refund', input: { amount: 250 } },
  })
  expect(payments(await node('worker.ts'))).toEqual([])
})

test('in production, a process without REINS_STORE fails instead of starting an empty store', async () => {
  const { node } = readersProject({ REINS_STORE: undefined })
  await expect(node(bin('worker'), 'status', '--json', '--config', 'production.config.ts')).rejects.toMatchObject({
    code: 2,
    stderr: expect.stringContaining('No store was named'),
  })
})

test('in production, pruning erases a call after 30 days', async () => {
  const project = inProduction()
  const { node } = project
  const id = await approvedRefund(project)
  expect(payments(await node('worker.ts'))).toEqual(['Paying 250'])
  const pruneAfter = (days) =>
    node('--import', `data:text/javascript,const now = Date.now; Date.now = () => now() + ${days} * 864e5`, 'prune.ts')
  const store = sqliteStore(join(project.folder, 'reins.db'))
  onTestFinished(() => store.close())
  const gate = createGate({ handlers: [], store })
  await pruneAfter(29)
  expect(await gate.get(id)).toMatchObject({ status: 'done' })
  await pruneAfter(31)
  expect(await gate.get(id)).toBeUndefined()
})
