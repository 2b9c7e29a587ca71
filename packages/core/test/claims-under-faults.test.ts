// Racing hosts claim and settle the same calls while the store fails and loses acknowledgements.
import { expect, test } from 'vitest'
import { confirm, createGate, memoryStore, proceed } from '../src/index.ts'
import { call, IDS, on, watched } from './harness.ts'
import { Random } from './simulation/random.ts'

const KINDS = ['passes', 'approved', 'prompted', 'rejected']

async function play(seed) {
  const random = new Random(seed)
  let faultRate = 0.12
  const memory = memoryStore()
  const store = watched(memory, async (_name, _args, go) => {
    for (let turns = random.between(0, 3); turns > 0; turns--) await undefined
    if (random.chance(faultRate)) throw new Error('down')
    const value = await go()
    if (random.chance(faultRate)) throw new Error('acknowledgement lost')
    return value
  })
  const [effects, judged] = [[], []]
  const handlers = [
    on('count', async (e) => {
      const scope = await e.state.shared('day')
      scope.set('used', (scope.get('used') ?? 0) + 1)
      return e.toolUse.name === 'passes' ? proceed() : confirm('?')
    }),
    { name: 'see', afterToolCall: (e) => judged.push(e.toolUse.name) && proceed() },
  ]
  const open = () => createGate({ handlers, store }).open(IDS)
  const inbox = createGate({ handlers: [], store: memory })

  async function host(kind) {
    const outcome = await (await open()).claim(call(kind), { canPrompt: kind === 'prompted' })
    if (outcome.kind === 'paused') await inbox.decide(outcome.approval.id, { response: kind === 'approved', by: 'a' })
    if (outcome.kind !== 'claimed') return
    effects.push({ kind, isApproved: outcome.isApproved, isPrompted: outcome.prompt !== undefined })
    const settle = async () => (await open()).settle(outcome.id, { kind: 'returned', result: kind })
    await Promise.allSettled([settle(), settle()])
  }
  const round = () => Promise.allSettled([...KINDS, ...KINDS].map(host))
  await round()
  await round()
  faultRate = 0
  await round()
  await round()
  return { effects, judged, records: (await inbox.recorded(IDS)).map(({ approval }) => approval) }
}

test('no call is handed out or judged twice, none unapproved, and each ends run, refused or in doubt', async () => {
  const games = await Promise.all(Array.from({ length: 150 }, (_, seed) => play(seed)))
  for (const [seed, { effects, judged, records }] of games.entries()) {
    const ran = effects.map(({ kind }) => kind)
    expect([new Set(ran).size, new Set(judged).size], `seed ${seed}`).toEqual([ran.length, judged.length])
    for (const { kind, isApproved, isPrompted } of effects) {
      expect([kind, isApproved, isPrompted], `seed ${seed}`).toEqual([kind, kind === 'approved', kind === 'prompted'])
    }
    expect(records, `seed ${seed}`).toHaveLength(KINDS.length)
    for (const { toolUse, status } of records) {
      const unrun = toolUse.name === 'rejected' ? ['rejected'] : ['running']
      expect(ran.includes(toolUse.name) ? ['done', 'running'] : unrun, `seed ${seed}`).toContain(status)
    }
  }
  expect(games.flatMap(({ effects }) => effects).length).toBeGreaterThan(games.length * 2.5)
})
