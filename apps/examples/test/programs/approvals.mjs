// One step of an application, in a process of its own. It prints what came of it as JSON.
import { appendFileSync } from 'node:fs'
import { join } from 'node:path'
import { scriptedModel } from '@reins/simulator'
import { openGate, review, revokeAll, runToEnd, settle, supportAgent } from '../../src/approvals.ts'

const { folder, step, args, laterMs = 0, crash, principal = 'customer' } = JSON.parse(process.argv[2])
const gate = openGate(join(folder, 'reins.db'), () => Date.now() + laterMs)

async function effect(line) {
  appendFileSync(join(folder, 'effects'), `${line}\n`)
  if (crash) process.kill(process.pid, 'SIGKILL')
  return line
}
const bank = {
  refund: (amount) => effect(`refunded ${amount}`),
  close: (account, payTo) => effect(`closed ${account} to ${payTo}`),
}

// The model makes the call that a message spells out as JSON, and repeats anything else that it is told.
function reply({ told }) {
  const message = told.split('\n').at(-1)
  return message.startsWith('{"name"') ? { calls: [JSON.parse(message)] } : told
}
const model = scriptedModel(reply, { transport: 'memory' })
const agent = supportAgent({ gate, client: model.client, modelId: model.modelId, sessionId: 's', principal }, bank)

const steps = {
  say: (call) => agent.invoke(JSON.stringify(call)),
  resume: () => agent.invoke([]),
  runToEnd: (call) => runToEnd(gate, agent, JSON.stringify(call), AbortSignal.timeout(50_000)),
  review: (response) => review(gate, 'lead', async () => response),
  settle: (receipt) => settle(gate, 'lead', async () => receipt),
  revokeAll: () => revokeAll(gate, 's'),
}
const result = await steps[step](...args)
console.log(JSON.stringify({ ...result, modelRequests: model.requests.length }))
