import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { createGate } from '@reins/core'
import { sqliteStore } from '@reins/stores/sqlite'
import { expect, onTestFinished, test } from 'vitest'
import { linesOf, program, reinsWorker } from './command.ts'
import { asking, propose, scratchFolder, until } from './desk.ts'

/** One approved call, and a worker process that has reached the effect `heldAt` and waits there. */
async function workerHeldAt(heldAt: string, { background = true, name = 'refund', how = 'hold' } = {}) {
  const folder = scratchFolder()
  const store = sqliteStore(join(folder, 'reins.db'))
  onTestFinished(() => store.close())
  const gate = createGate({ handlers: [asking({ background })], store, events: true })
  const id = await propose(gate, { amount: 5 }, { name })
  await gate.decide(id, { response: true, by: 'ana' })
  const hold = join(folder, `${how}-${heldAt}`)
  writeFileSync(hold, '')
  const start = (...args: string[]) =>
    reinsWorker([...args, '--config', program('desk.config.ts'), '--poll-ms', '20'], { FOLDER: folder })
  const log = (...only: string[]) => linesOf(join(folder, 'log')).filter((line) => only.includes(line))
  const worker = start()
  await until(() => expect(log(heldAt)).toContain(heldAt))
  const status = async () => (await gate.get(id)).status
  const delivered = () => until(async () => expect(await Array.fromAsync(gate.outbox.calls())).toEqual([]))
  return { gate, id, worker, start, log, status, delivered, release: () => rmSync(hold) }
}

test('after SIGKILL during a delivery, the event is sent again and the refund is not', async () => {
  const { worker, start, log, status, release, delivered } = await workerHeldAt('answered')
  await until(async () => expect(await status()).toBe('done'))
  await worker.kill('SIGKILL')
  release()
  start()
  await delivered()
  expect(log('asked', 'answered', 'ended')).toEqual(['asked', 'answered', 'answered', 'ended'])
  expect(log('refund')).toHaveLength(1)
})

test('after SIGKILL inside the tool, the call is reported as in doubt and never runs again', async () => {
  const { gate, id, worker, start, log, release, delivered } = await workerHeldAt('refund')
  await worker.kill('SIGKILL')
  release()
  start('--in-doubt-after-ms', '1')
  await until(() => expect(log('stuck')).toHaveLength(1))
  const { code, stdout } = await start('status', '--json', '--in-doubt-after-ms', '1').ended
  expect([code, JSON.parse(stdout).inDoubt]).toMatchObject([1, [{ approvalId: id, tool: 'refund' }]])

  await gate.reconcile(id, { by: 'ops', ran: true })
  await delivered()
  expect(log('refund', 'stuck', 'ended')).toEqual(['refund', 'stuck', 'ended'])
})

test('after SIGKILL during a resume, the next worker resumes again', async () => {
  const { worker, start, log, release, delivered } = await workerHeldAt('resume', { background: false })
  await worker.kill('SIGKILL')
  release()
  start()
  await delivered()
  expect(log('resume', 'refund')).toEqual(['resume', 'resume'])
})

test.each(['SIGTERM', 'SIGINT'] as const)('%s lets the running tool finish', async (signal) => {
  const { worker, status, release } = await workerHeldAt('refund')
  worker.kill(signal)
  await worker.said('Stopping')
  release()
  expect((await worker.ended).code).toBe(0)
  expect(await status()).toBe('done')
})

test('a Ctrl-C that a parent process passes on as well is one signal', async () => {
  const { worker, status, release } = await workerHeldAt('refund')
  worker.kill('SIGINT')
  await worker.said('Stopping')
  worker.kill('SIGINT')
  release()
  expect([(await worker.ended).code, await status()]).toEqual([0, 'done'])
})

test('a later signal ends the worker at once', async () => {
  const { worker, status } = await workerHeldAt('refund')
  worker.kill('SIGINT')
  await worker.said('Stopping')
  await sleep(2100)
  expect(await worker.kill('SIGINT')).toMatchObject({ code: 1, stderr: expect.stringContaining('in doubt') })
  expect(await status()).toBe('running')
})

test("status shows another process's backlog, stuck calls and failures, and does no work", async () => {
  const { id, worker, start, log } = await workerHeldAt('asked', { name: 'export', how: 'fail' })
  await worker.said('no tool "export"')
  await worker.kill('SIGTERM')
  const attempts = log('asked').length
  const { code, stdout } = await start('status').ended
  expect(code).toBe(1)
  expect(stdout).toMatch(/^Events waiting for finance: 3, the oldest for \d+ s\nApproved calls waiting to run: 1,/)
  expect(stdout).toMatch(new RegExp(`Stuck: 1\\n  ${id}  export .*: The worker has no tool "export"`))
  expect(stdout).toMatch(/notifier finance failed .*No asked today/)
  expect(log('asked')).toHaveLength(attempts)
})

const STORED = "import { memoryStore } from '@reins/core'\nexport default { handlers: [], store: memoryStore(),"
const ON_AGENTCORE = `import { agentCoreMemoryStore } from '@reins/stores/agentcore-memory'
const client = { send: () => Promise.reject(new Error('No request may be sent.')) }
const scope = { memoryId: 'memory-0123456789', actorId: 'a', sessionId: 's' }
export default { handlers: [], store: agentCoreMemoryStore({ ...scope, client }) }`

test.each([
  [undefined, [], 'reins.config.ts: no such file'],
  ['export default {', [], 'reins.config.ts: '],
  ['export const handlers = []', [], 'add `export default'],
  ['export default { handlers: [] }', [], 'has no store'],
  ['export default { handlers: [] }', ['--store', 'redis://x'], 'No store is at redis://'],
  ['await new Promise(() => {})', [], 'a promise that nothing will settle'],
  [ON_AGENTCORE, [], 'holds one session alone'],
  [`${STORED} notifiers: [] }`, [], 'there is no key "notifiers"'],
  [`${STORED} notify: ['slack'] }`, [], 'notify[0]: expected a function'],
  [`${STORED} }`, ['--concurrency', '0'], 'Give a whole number'],
  [`${STORED} }`, ['staus'], 'too many arguments'],
])('bad input ends with code 2 and its cause: %#', async (source, args, problem) => {
  const file = join(scratchFolder(), 'reins.config.ts')
  if (source) writeFileSync(file, source)
  const { code, stderr } = await reinsWorker(['--config', file, ...args]).ended
  expect([code, stderr]).toEqual([2, expect.stringContaining(problem)])
  expect(stderr).not.toMatch(/\n +at /)
})

test('status refuses a mistyped store, which would look healthy', async () => {
  const FOLDER = scratchFolder()
  const args = ['status', '-c', program('desk.config.ts'), '--store', join(FOLDER, 'rains.db')]
  const ended = await reinsWorker(args, { FOLDER }).ended
  expect(ended).toMatchObject({ code: 2, stderr: expect.stringContaining('There is no store at') })
})

test('status refuses a database that holds no store, and makes none in it', async () => {
  const FOLDER = scratchFolder()
  const other = join(FOLDER, 'other.db')
  writeFileSync(other, '')
  const ended = await reinsWorker(['status', '-c', program('desk.config.ts'), '--store', other], { FOLDER }).ended
  expect(ended).toMatchObject({ code: 2, stderr: expect.stringContaining('is not a Reins store') })
  expect(readFileSync(other, 'utf8')).toBe('')
})

test('a config with a BOM, CRLF and a preset works with --store', async () => {
  const folder = scratchFolder()
  writeFileSync(join(folder, 'reins.config.ts'), "\uFEFFexport default {\r\n  handlers: 'ask',\r\n}\r\n")
  sqliteStore(join(folder, 'reins.db')).close()
  const args = ['status', '-c', join(folder, 'reins.config.ts'), '--store', join(folder, 'reins.db')]
  expect(await reinsWorker(args).ended).toMatchObject({ code: 0, stdout: expect.stringContaining('No failures') })
})
