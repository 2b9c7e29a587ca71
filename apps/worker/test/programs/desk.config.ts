// Notes each effect in the file `log` of FOLDER, and then waits for as long as a file `hold-EFFECT` is there.
import { appendFileSync, existsSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { confirm } from '@reins/core'
import { sqliteStore } from '@reins/stores/sqlite'

const folder = process.env.FOLDER

async function effect(name) {
  appendFileSync(`${folder}/log`, `${name}\n`)
  while (existsSync(`${folder}/hold-${name}`)) await sleep(10)
  if (existsSync(`${folder}/fail-${name}`)) throw new Error(`No ${name} today.`)
}

console.log('The config has loaded.')

export default {
  handlers: [{ name: 'refunds', beforeToolCall: () => confirm('Refund?', { background: true }) }],
  store: sqliteStore(`${folder}/reins.db`),
  events: true,
  tools: [
    { name: 'refund', description: 'Refunds.', inputSchema: {}, run: () => effect('refund') },
    { name: 'export', description: 'Only the simulator has it.', inputSchema: {} },
  ],
  notify: [Object.assign(({ type }) => effect(type), { id: 'finance' })],
  resume: () => effect('resume'),
}
