// Four worker processes on PostgreSQL and pg-boss, with kills and a failing webhook. REINS_FLEET_APPROVALS sets the size.
import { once } from 'node:events'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { json } from 'node:stream/consumers'
import { type ApprovalEvent, confirm, createGate, type Gate } from '@reins/core'
import { postgresStore } from '@reins/stores/postgres'
import { expect, onTestFinished, test } from 'vitest'
import { available, startPostgres } from '../../../tooling/services.ts'
import { linesOf, program, reinsWorker } from './command.ts'
import { propose, scratchFolder, until } from './desk.ts'

const APPROVALS = Number(process.env.REINS_FLEET_APPROVALS ?? 200)
const KILLS = 8
const PATIENCE_MS = 600_000
const SECRET = `whsec_${Buffer.alloc(32, 1).toString('base64')}`

/** `/flaky` refuses everything until it is `up`. From then on it refuses one request in ten, and hangs up on one in ten. */
async function startHooks() {
  const hooks = { url: '', up: false, failed: 0, got: { flaky: [], healthy: [] } as Record<string, ApprovalEvent[]> }
  let requests = 0
  const server = createServer(async (request, response) => {
    const event = await json(request).catch(() => undefined)
    const name = request.url.slice(1)
    const fault = name === 'flaky' && (hooks.up ? [503, 'hang up'][++requests % 10] : 503)
    if (fault) hooks.failed++
    else if (event) hooks.got[name].push(event)
    if (fault === 'hang up') response.destroy()
    else response.writeHead(fault || 204).end()
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close())
  hooks.url = `http://127.0.0.1:${server.address().port}`
  return hooks
}

/** One call in five pauses its agent, and five of those share a session. */
async function askAndApprove(gate: Gate, order: number): Promise<string> {
  const background = order % 5 !== 0
  const sessionId = background ? `chat-${order}` : `paused-${Math.floor(order / 25)}`
  const id = await propose(gate, { order, background }, { sessionId })
  for (const by of ['ana', 'ben']) await gate.decide(id, { response: true, by })
  return id
}

/** The resumes that did not have their session to themselves. One that was killed has no end. */
function overlaps(lines: readonly string[]): string[] {
  const steps = lines.map((line) => line.split(' '))
  return lines.filter((_, index) => {
    const [session, step, pid] = steps[index]
    const before = steps.slice(0, index).findLast(([other]) => other === session)
    return step === 'end' && before.join(' ') !== `${session} start ${pid}`
  })
}

test.runIf(available('postgres'))(
  `${APPROVALS} approvals lose no event and run nothing twice`,
  { timeout: PATIENCE_MS },
  async () => {
    const postgres = await startPostgres()
    onTestFinished(() => postgres.stop())
    const [folder, database, hooks] = [scratchFolder(), await postgres.database(), await startHooks()]
    const store = postgresStore(database)
    onTestFinished(() => store.close())
    const beforeToolCall = ({ toolUse }) =>
      confirm('Refund?', { approvers: { count: 2 }, background: toolUse.input.background })
    const gate = createGate({ handlers: [{ name: 'refunds', beforeToolCall }], store, events: true })
    const flags = ['--config', program('fleet.config.ts'), '--in-doubt-after-ms', '10000', '--max-retry-ms', '2000']
    const env = { FOLDER: folder, DATABASE: database, HOOKS: hooks.url, SECRET }
    const workers = [1, 2, 3, 4].map(() => reinsWorker(flags, env))
    await Promise.all(workers.map((worker) => worker.said('Started.')))
    const startedAt = Date.now()
    const paid = () => linesOf(join(folder, 'paid'))

    const ids: string[] = []
    async function approveShare(_: unknown, first: number) {
      for (let order = first; order < APPROVALS; order += 4) ids[order] = await askAndApprove(gate, order)
    }
    async function killInTurn() {
      for (let kill = 1; kill <= KILLS; kill++) {
        await until(() => expect(paid().length).toBeGreaterThan((kill * APPROVALS) / (KILLS + 2)), PATIENCE_MS)
        await workers[kill % 4].said('Started.')
        await workers[kill % 4].kill('SIGKILL')
        workers[kill % 4] = reinsWorker(flags, env)
        hooks.up = kill >= 2
      }
    }
    await Promise.all([...Array.from({ length: 4 }, approveShare), killInTurn()])

    const isLast = ({ type, approval }) => type === 'ended' || (type === 'stuck' && approval.status === 'running')
    const finished = (events) => new Set(events.filter(isLast).map(({ approval }) => approval.id)).size
    await until(() => expect(Object.values(hooks.got).map(finished)).toEqual([APPROVALS, APPROVALS]), PATIENCE_MS)
    await until(async () => {
      const { undelivered, approved, resumes } = JSON.parse(
        (await reinsWorker(['status', '--json', ...flags], env).ended).stdout,
      )
      expect([...undelivered, approved, resumes].map(({ count }) => count)).toEqual([0, 0, 0, 0])
    }, PATIENCE_MS)
    const seconds = Math.round((Date.now() - startedAt) / 1000)
    await Promise.all(workers.map((worker) => worker.said('Started.')))
    const ends = await Promise.all(workers.map((worker) => worker.kill('SIGTERM')))
    expect(ends.map(({ code }) => code)).toEqual([0, 0, 0, 0])

    const orders = new Set(paid())
    expect(paid()).toHaveLength(orders.size)
    const byCall = Object.values(hooks.got).map((events) => Map.groupBy(events, ({ approval }) => approval.id))
    let inDoubt = 0
    for (const [order, id] of ids.entries()) {
      const { status } = await gate.get(id)
      if (status === 'running') inDoubt++
      else expect([status, orders.has(String(order))]).toEqual(['done', true])
      for (const calls of byCall) {
        // A repeat has the same id, and follows its first delivery directly.
        const events = calls.get(id).filter((event, index, all) => event.id !== all[index - 1]?.id)
        const types = events.map(({ type }) => type).filter((type) => status === 'running' || type !== 'stuck')
        expect(types).toEqual(['asked', 'voted', 'answered', status === 'done' ? 'ended' : 'stuck'])
      }
    }
    // A kill can catch as many as a worker runs at once: eight background calls and eight resumes.
    expect(inDoubt).toBeLessThanOrEqual(KILLS * 16)
    expect(overlaps(linesOf(join(folder, 'resumes')))).toEqual([])
    expect(hooks.failed).toBeGreaterThan(APPROVALS / 2)

    const deliveries = Object.values(hooks.got).flat().length
    const distinct = Object.values(hooks.got).flatMap((events) => [...new Set(events.map(({ id }) => id))]).length
    const counts = { paid: orders.size, inDoubt, delivered: distinct, repeats: deliveries - distinct }
    console.log(JSON.stringify({ approvals: APPROVALS, ...counts, failedRequests: hooks.failed, seconds }))
  },
)
