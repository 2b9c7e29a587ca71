// One process of an application: it pauses, or it waits for a word from its parent and resumes.
import { once } from 'node:events'
import { appendFileSync } from 'node:fs'
import { confirm, createGate } from '@reins/core'
import { sqliteStore } from '@reins/stores/sqlite'
import { hostByName } from '../../../apps/simulator/dist/hosts/by-name.js'

const [name, folder, paused] = process.argv.slice(2)
const { saved, id } = JSON.parse(paused ?? '{}')
const host = await hostByName(name)
const session = host([saved ? 'Done.' : { calls: [{ name: 'pay', input: { amount: 5 } }] }], { saved })
const agent = session.start({
  gate: createGate({
    handlers: [{ name: 'ask', beforeToolCall: () => confirm('Pay?') }],
    store: sqliteStore(`${folder}/db`),
  }),
  sessionId: 's',
  tools: [
    {
      name: 'pay',
      description: 'Pays.',
      inputSchema: { type: 'object', properties: { amount: { type: 'number' } } },
      run: ({ amount }) => appendFileSync(`${folder}/runs`, `${amount}\n`) ?? 'paid',
    },
  ],
})

if (saved) {
  process.send('ready')
  await once(process, 'message')
  const stop = await agent.resume([{ id, response: true }]).catch(() => ({ ends: 'failed' }))
  process.send(stop.ends, () => process.exit())
} else {
  const { approvals } = await agent.send('Pay.')
  process.send({ saved: await session.save(), id: approvals[0].id }, () => process.exit())
}
