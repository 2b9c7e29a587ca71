// One of several workers on PostgreSQL. Each effect is a line in a file of FOLDER, which outlives a kill.
import { appendFileSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { confirm } from '@reins/core'
import { postgresStore } from '@reins/stores/postgres'
import { webhook } from '@reins/worker'
import { pgBossQueue } from '@reins/worker/pg-boss'

const { FOLDER, DATABASE, HOOKS, SECRET } = process.env
const note = (file, line) => appendFileSync(`${FOLDER}/${file}`, `${line}\n`)

async function refund({ order }) {
  note('paid', order)
  await sleep(20)
  return 'Paid.'
}

const beforeToolCall = ({ toolUse }) =>
  confirm('Refund?', { approvers: { count: 2 }, background: toolUse.input.background })

export default {
  handlers: [{ name: 'refunds', beforeToolCall }],
  store: postgresStore(DATABASE),
  queue: pgBossQueue(DATABASE),
  tools: [{ name: 'refund', inputSchema: { required: ['order'] }, run: refund }],
  notify: ['flaky', 'healthy'].map((id) => webhook({ id, url: `${HOOKS}/${id}`, secret: SECRET })),
  async resume({ id, sessionId, invocationId, principal, toolUse, turn }, { gate }) {
    note('resumes', `${sessionId} start ${process.pid}`)
    try {
      const run = await gate.open({ sessionId, invocationId, principal })
      await run.execute(toolUse, refund, { resume: id, turn })
    } finally {
      note('resumes', `${sessionId} end ${process.pid}`)
    }
  },
}
