import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { confirm, memoryStore, proceed } from '../src/index.ts'
import { call, on, watched, world } from './harness.ts'
import { BOSS, ESCALATES, everyPage, FINANCE, finance } from './inbox-rig.ts'

/** Each call brings the terms of its own questions. */
function office(store = memoryStore()) {
  const clock = { now: 0 }
  const ask = (i) =>
    on(`ask${i}`, ({ toolUse }) => {
      const terms = toolUse.input.terms[i]
      return terms ? confirm('Pay?', terms.custom ? { evaluate: () => true } : terms) : proceed()
    })
  const w = world([ask(0), ask(1)], { store, now: () => clock.now })
  let count = 0
  const propose = (terms, principal = 'customer', number = count++) =>
    w.once(call('pay', { number, terms }), undefined, { principal, sessionId: `s${number}` })
  return { ...w, clock, propose }
}

const numberOf = ({ toolUse }) => toolUse.input.number
const numbers = (calls) => calls.map(({ approval }) => numberOf(approval))

const spelt = (...names) => fc.constantFrom(...names.flatMap((name) => [name, ` ${name.toUpperCase()}`]))
const [id, role] = [spelt('ann', 'bob', 'cy'), spelt('ann', 'finance', 'boss')]
const some = (each) => fc.array(each, { minLength: 1, maxLength: 2 })
const people = fc.record({ ids: some(id), roles: some(role) }, { requiredKeys: [] })
const rule = fc.record(
  {
    approvers: fc.tuple(people, fc.boolean()).map(([who, requester]) => ({ ...who, requester })),
    escalate: fc.record({ afterMs: fc.integer({ min: 1, max: 12 }), approvers: people }),
    ttlMs: fc.integer({ min: 1, max: 40 }),
  },
  { requiredKeys: ['approvers'] },
)
const proposals = fc.array(
  fc.record({
    terms: some(fc.oneof(rule, rule, fc.constant({}))),
    principal: id,
    afterMs: fc.nat(2),
    isCancelled: fc.nat(7).map((n) => n === 0),
  }),
  { maxLength: 16, size: 'max' },
)
const viewers = fc.array(
  fc.record({ by: id, roles: fc.array(role, { maxLength: 3 }), auditor: fc.nat(5).map((n) => n === 0) }),
  { minLength: 3, maxLength: 3 },
)

const plain = (name) => name.trim().toLowerCase()
const has = (list = [], name) => list.map(plain).includes(plain(name))
const isAmong = ({ ids, roles }, viewer) =>
  (!ids && !roles) || has(ids, viewer.by) || viewer.roles.some((held) => has(roles, held))

function mayAnswer({ terms, principal, at }, viewer, now) {
  const rules = terms.filter(({ approvers }) => approvers)
  const fits = ({ approvers, escalate }) =>
    (approvers.requester || !has([principal], viewer.by)) &&
    (isAmong(approvers, viewer) || (escalate && now >= at + escalate.afterMs && isAmong(escalate.approvers, viewer)))
  return rules.length === 0 || rules.some(fits)
}

test('paging gives each person exactly the calls that a naive filter does, each once', async () => {
  const seen = { shown: 0, hidden: 0 }
  const limits = fc.integer({ min: 1, max: 5 })
  const property = fc.asyncProperty(
    proposals,
    viewers,
    limits,
    fc.nat(8),
    async (proposed, looking, limit, laterMs) => {
      const { gate, clock, propose, pending } = office()
      const made = []
      for (const [number, each] of proposed.entries()) {
        clock.now += each.afterMs
        const { approval } = await propose(each.terms, each.principal)
        if (each.isCancelled) await gate.cancel(approval.id)
        else made.push({ ...each, number, at: clock.now })
      }
      clock.now += laterMs
      const open = made.filter(({ terms, at }) => terms.every(({ ttlMs = Infinity }) => clock.now < at + ttlMs))
      const numbersWhere = (holds) => open.filter(holds).map(({ number }) => number)

      for (const viewer of looking) {
        const queue = async (mine) =>
          numbers(await everyPage(gate, { status: 'pending', limit, mine }, viewer)).sort((a, b) => a - b)
        const answers = (each) => mayAnswer(each, viewer, clock.now)
        const visible = numbersWhere((each) => viewer.auditor || has([each.principal], viewer.by) || answers(each))
        expect(await queue(false)).toEqual(visible)
        expect(await queue(true)).toEqual(numbersWhere(answers))
        seen.shown += visible.length
        seen.hidden += open.length - visible.length
      }

      const listed = []
      let after: string | undefined
      do {
        const { approvals, next } = await gate.list({ status: 'pending', limit, after })
        listed.push(...approvals)
        after = next
      } while (after !== undefined)
      for (const all of [listed, await pending()]) expect(all.map(numberOf)).toEqual(numbersWhere(() => true))
    },
  )
  await fc.assert(property, { seed: 31, numRuns: 120 })
  expect(Math.min(seen.shown, seen.hidden)).toBeGreaterThan(150)
})

test('an escalated call joins a queue as of that time, even between two pages', async () => {
  const { gate, clock, propose } = office()
  const forBoss = { approvers: { roles: ['boss'] } }
  for (const terms of [{ ...FINANCE, ...ESCALATES }, forBoss, forBoss]) await propose([terms])
  const first = await gate.inbox.list({ status: 'pending', limit: 1 }, BOSS)
  clock.now = 150
  await propose([forBoss])
  const rest = await gate.inbox.list({ status: 'pending', after: first.next }, BOSS)
  expect(numbers([...first.calls, ...rest.calls])).toEqual([1, 2, 0, 3])
})

test('gate.pending goes on past a page of either kind of call', async () => {
  const { propose, pending } = office()
  for (let i = 0; i < 450; i++) await propose([i < 210 || i % 50 === 0 ? FINANCE : {}])
  expect((await pending()).map(numberOf)).toEqual(Array.from({ length: 450 }, (_, i) => i))
})

const LIMIT = 5
const SALES = { approvers: { roles: ['sales'] } }
const toFinance = (afterMs) => ({ ...SALES, escalate: { afterMs, ...FINANCE } })

/** How many records it takes to read a queue of three, beside `count` calls that `other` makes. */
async function readsBeside(count, other) {
  let reads = 0
  const counting = watched(memoryStore(), async (name, _, go) => {
    const result = await go()
    reads += name === 'list' ? result.length : 1
    return result
  })
  const o = office(counting)
  for (let i = 0; i < count; i++) await other(o, i)
  for (let i = 0; i < 3; i++) await o.propose([FINANCE])
  o.clock.now = 100
  reads = 0
  expect(await everyPage(o.gate, { status: 'pending', limit: LIMIT }, finance('ann'))).toHaveLength(3)
  return reads
}

async function answeredInTime({ gate, propose }, number) {
  const present = () => propose([toFinance(50), { custom: true }], 'customer', -1 - number)
  await gate.decide((await present()).approval.id, { response: true, by: 'sam', roles: ['sales'] })
  await present()
}

test.each([
  ['wait for others', ({ propose }) => propose([SALES]), 3],
  ['have yet to escalate to them', ({ propose }) => propose([toFinance(500)]), LIMIT],
  ['have such a question queued', ({ propose }) => propose([{ custom: true }, toFinance(50)]), 3],
  ['were answered before they could', answeredInTime, 3],
])("a person's queue reads no more records however many calls %s", async (_, other, reads) => {
  expect([await readsBeside(10, other), await readsBeside(100, other)]).toEqual([reads, reads])
})
