// One process. Effects go to a file, so that they outlive a kill and are counted apart from the ledger.
import { once } from 'node:events'
import { appendFileSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { ALLOWANCE, allowanceOn } from './allowance.ts'
import { connect, gateOn, refund } from './refunds.ts'

const job = JSON.parse(process.argv[2])
const note = (line) => appendFileSync(job.log, `${line}\n`)
const send = (message) => new Promise((resolve) => process.send(message, resolve))

let steps = 0
function step() {
  if (++steps === job.killAt) process.kill(process.pid, 'SIGKILL')
}

function tool({ order }) {
  step()
  note(`ran ${order}`)
  step()
  return `refunded ${order}`
}

async function persist(attempt) {
  for (;;) {
    try {
      return await attempt()
    } catch (error) {
      if (!job.outlastFailures || error.code !== 'store_failed') throw error
      note('failed')
      await sleep(50)
    }
  }
}

async function startTogether() {
  await Promise.all([once(process, 'message'), send('ready')])
}

const jobs = {
  async open() {
    await startTogether()
    return (await (await connect(job.place)).put('first', 'value', undefined)) !== undefined
  },

  async resume() {
    const gate = gateOn(await connect(job.place))
    await startTogether()
    const outcomes = []
    for (const [order, id] of job.ids.entries()) {
      if (job.answer) {
        await persist(() => gate.decide(id, { response: true, by: 'approver' }))
        note(`answered ${order}`)
      }
      outcomes.push(await persist(() => refund(gate, order, tool, id)))
    }
    return outcomes
  },

  async spend() {
    const spend = allowanceOn(await connect(job.place))
    await startTogether()
    return Promise.all(Array.from({ length: ALLOWANCE + 10 }, (_, order) => spend(order, tool)))
  },

  async lifecycle() {
    const store = await connect(job.place, step)
    const stepping =
      (method) =>
      (...args) =>
        store[method](...args).finally(step)
    const gate = gateOn({ get: stepping('get'), put: stepping('put'), list: stepping('list') })
    const { approval } = await refund(gate, job.order, tool)
    note(`paused ${job.order}`)
    await gate.decide(approval.id, { response: true, by: 'approver' })
    note(`answered ${job.order}`)
    return (await refund(gate, job.order, tool, approval.id)).kind
  },
}

await send({ result: await jobs[job.name]() })
// No store is closed: an idle one must let the process end.
process.disconnect()
