import { describe, expect, test } from 'vitest'
import { confirm, proceed } from '../src/index.ts'
import { asker, call, code, crashIn, on, world } from './harness.ts'
import {
  AUDITOR,
  asking,
  BOSS,
  CUSTOMER,
  desk,
  ESCALATES,
  everyPage,
  FINANCE,
  finance,
  OUTSIDER,
  person,
  TWO,
} from './inbox-rig.ts'

const STATUSES = ['pending', 'answered', 'running', 'ended']
const CUSTOM = { evaluate: () => true }
const amounts = (calls) => calls.map(({ approval }) => approval.toolUse.input.amount)

async function waiting(...terms) {
  const d = desk(asking(...terms))
  await d.attempt()
  return d
}

/** Whether the viewer sees the call, once its link and the lists have been found to agree. */
async function sees(d, viewer) {
  const report = await d.report(viewer)
  const listed = await Promise.all(STATUSES.map((status) => everyPage(d.gate, { status }, viewer)))
  expect(listed.flat()).toEqual(report ? [report] : [])
  expect(await everyPage(d.gate, { status: 'pending', mine: true }, viewer)).toEqual(
    report?.needsViewer ? [report] : [],
  )
  return report !== undefined
}

describe('a call under a rule', () => {
  test.each([
    [{ roles: ['Finance'] }, person('a', ' fINANCE '), true],
    [{ roles: ['finance'] }, OUTSIDER, false],
    [{ roles: ['finance'] }, { by: 'finance' }, false],
    [{ ids: ['CFO'], roles: ['finance'] }, { by: ' cfo' }, true],
    [{ ids: ['cfo'], roles: ['finance'] }, finance('cfo'), true],
    [{ ids: ['cfo'] }, person('a', 'cfo'), false],
    [{}, OUTSIDER, true],
    [{ roles: ['finance'] }, { by: ' Customer ' }, true],
    [{ roles: ['finance'] }, AUDITOR, true],
    [{ roles: ['finance'] }, { ...OUTSIDER, auditor: false }, false],
    [{ roles: ['finance'] }, undefined, true],
    [{ ids: Array.from({ length: 60 }, (_, i) => `p${i}`) }, { by: 'p59' }, true],
    [{ ids: Array.from({ length: 60 }, (_, i) => `p${i}`) }, OUTSIDER, false],
  ])('case %#: is shown or not alike in every status', async (approvers, viewer, shown) => {
    const d = await waiting({ approvers })
    const seen = [await sees(d, viewer)]
    await d.say(finance(approvers.ids?.[0] ?? 'f'))
    seen.push(await sees(d, viewer))
    const { finish } = await crashIn(d, call(), { principal: 'customer' })
    seen.push(await sees(d, viewer))
    await finish('ok')
    expect([...seen, await sees(d, viewer)]).toEqual([shown, shown, shown, shown])
  })

  test('says what each viewer can do', async () => {
    const d = await waiting(TWO)
    await d.say(finance('a'))
    const standing = async (viewer) => {
      await sees(d, viewer)
      const { may, needsViewer } = await d.report(viewer)
      return [may.answer, may.withdraw, needsViewer]
    }
    expect(await standing(finance('A'))).toEqual([true, false, false])
    expect(await standing(finance('b'))).toEqual([true, false, true])
    expect(await standing(finance('customer'))).toEqual([false, true, false])
    expect(await standing(AUDITOR)).toEqual([false, false, false])
    expect(await standing({ ...AUDITOR, roles: ['finance'] })).toEqual([true, false, true])
    await d.say(finance('b'))
    expect(await standing(CUSTOMER)).toEqual([false, true, false])
    await d.attempt()
    expect(await standing(CUSTOMER)).toEqual([false, false, false])
  })

  test('is hidden under the id of each of its questions, and no cursor gives an id away', async () => {
    const d = await waiting(TWO)
    const { id } = await d.say(finance('a'), { input: { amount: 5 } })
    for (const each of [d.id, id]) expect(await d.gate.inbox.get(each, OUTSIDER)).toBeUndefined()
    await d.gate.cancel(id)
    const { calls, next } = await d.gate.inbox.list({ status: 'ended', limit: 1 }, OUTSIDER)
    expect([calls, next.includes(d.id)]).toEqual([[], false])
  })

  test.each([
    ['queued', [CUSTOM, FINANCE]],
    ['earlier', [FINANCE, CUSTOM]],
  ])('is hidden while a question without one is open, if the rule is %s', async (when, terms) => {
    const d = await waiting(...terms)
    if (when === 'earlier') await d.say(finance('a')).then(() => d.attempt())
    const viewers = [finance('a'), CUSTOMER, AUDITOR, OUTSIDER]
    expect(await Promise.all(viewers.map((viewer) => sees(d, viewer)))).toEqual([true, true, true, false])
    expect([(await d.report(CUSTOMER)).may.answer, (await d.report(AUDITOR)).may.answer]).toEqual([true, false])
  })
})

test('a call without a rule is shown to everyone', async () => {
  const d = await waiting(undefined)
  expect([await sees(d, OUTSIDER), (await d.report(OUTSIDER)).needsViewer]).toEqual([true, true])
})

test.each([null, {}, { by: ' ' }, { by: 'a', roles: 'finance' }, { by: 'a', auditor: 'false' }])(
  'the viewer %j is refused',
  async (viewer) => {
    const { gate, id } = await waiting(FINANCE)
    const looks = [
      gate.inbox.get(id, viewer),
      gate.inbox.before(id, viewer),
      gate.inbox.list({ status: 'pending' }, viewer),
    ]
    await Promise.all(looks.map((look) => expect(look).rejects.toMatchObject(code('invalid_input'))))
  },
)

describe('an escalation', () => {
  test('shows the call from its time on, and after the end', async () => {
    const d = await waiting({ ...FINANCE, ...ESCALATES })
    d.clock.now = 99
    expect(await sees(d, BOSS)).toBe(false)
    d.clock.now = 100
    expect([await sees(d, BOSS), await sees(d, person('both', 'boss', 'finance'))]).toEqual([true, true])
    await d.say(finance('a'))
    await d.attempt()
    expect(await sees(d, BOSS)).toBe(true)
  })

  test.each([
    ['was answered', {}, (d) => d.say(finance('a'))],
    ['was cancelled', {}, (d) => d.gate.cancel(d.id)],
    ['was withdrawn', {}, (d) => d.say(CUSTOMER, { response: false })],
    ['expired', { ttlMs: 50 }, () => {}],
    ['expired just then', { ttlMs: 100 }, () => {}],
  ])('never shows a call that %s', async (_, terms, end) => {
    const d = await waiting({ ...FINANCE, ...ESCALATES, ...terms })
    await end(d)
    d.clock.now = 1000
    expect(await sees(d, BOSS)).toBe(false)
  })

  test('of a queued question counts from when that is asked', async () => {
    const d = await waiting(CUSTOM, { ...FINANCE, ...ESCALATES })
    d.clock.now = 500
    expect(await sees(d, BOSS)).toBe(false)
    await d.say(CUSTOMER)
    await d.attempt()
    expect(await sees(d, BOSS)).toBe(false)
    d.clock.now = 600
    expect(await sees(d, BOSS)).toBe(true)
  })
})

test('the calls that join a background call do not show its result', async () => {
  const d = desk(asking({ ...FINANCE, background: true }))
  await d.attempt()
  await d.say(finance('a'))
  await d.gate.outbox.run(d.id, [{ name: 'pay', run: () => 'private' }])
  expect((await d.attempt({ use: call('pay', { amount: 10 }, 't2') })).result).toBe('private')
  const stored = await d.store.list({ prefix: 'ended/', limit: 10 })
  const ids = stored.map(({ key }) => key.slice('call/'.length))
  expect(await Promise.all(ids.map((id) => d.gate.inbox.get(id, OUTSIDER)))).toEqual([undefined, undefined, undefined])
  expect(await sees(d, OUTSIDER)).toBe(false)

  await d.attempt({ use: call('pay', { amount: 11 }, 't3'), handlers: asking(undefined) })
  expect((await d.gate.inbox.before(d.id, OUTSIDER)).calls).toEqual([])
  expect(amounts((await d.gate.inbox.before(d.id, finance('a'))).calls)).toEqual([10])
})

test("a sub-agent's call keeps its rule, and the calls around it did not come before it", async () => {
  const once = on('once', () => ({ ...proceed(), once: true }))
  const d = desk([once, asker('ask', FINANCE)])
  const inside =
    (use, tool) =>
    (_, { child }) =>
      child('clerk').execute(use, tool)
  const lookup = call('lookup')
  await d.attempt({ use: lookup, tool: inside(lookup, inside(call(), d.tool)) })
  expect((await d.report(CUSTOMER)).approval.agentPath).toEqual(['clerk', 'clerk'])
  expect([await sees(d, finance('a')), await sees(d, OUTSIDER)]).toEqual([true, false])
  expect(await d.gate.inbox.before(d.id, finance('a'))).toEqual({ calls: [], partial: false })
})

describe('the calls before one', () => {
  test('are those of its session that the viewer may see, oldest first', async () => {
    const byAmount = on('ask', (e) => confirm('Pay?', e.toolUse.input.amount % 2 ? FINANCE : undefined))
    const w = world([byAmount])
    const ask = (amount, sessionId = 's') =>
      w.once(call('pay', { amount }), undefined, { principal: 'customer', sessionId })
    const ids = []
    await ask(8, 'other')
    for (const amount of [1, 2, 3, 4, 6]) ids.push((await ask(amount)).approval.id)
    await w.gate.cancel(ids[1])
    const before = async (at, viewer) => amounts((await w.gate.inbox.before(ids[at], viewer)).calls)
    expect(await before(3, finance('a'))).toEqual([1, 2, 3])
    expect(await before(3, OUTSIDER)).toEqual([2])
    expect(await before(2, OUTSIDER)).toEqual([])
    expect(await w.gate.inbox.before('nonsense')).toEqual({ calls: [], partial: false })
  })

  test('leave out one that has only passed a review', async () => {
    const w = world([asker()])
    const run = await w.open()
    await run.review(call('lookup', { amount: 1 }, 't1'), { turn: 1 })
    await run.review(call('pay', { amount: 2 }, 't2'), { turn: 1 })
    const { approval } = await run.review(call('pay', { amount: 3 }, 't3'), { turn: 1 })
    expect(amounts((await w.gate.inbox.before(approval.id)).calls)).toEqual([2])
  })

  test('are partial in a session of over 1,000 records', async () => {
    const w = world([asker()])
    const run = await w.open()
    const ask = async (amount) => (await run.execute(call('pay', { amount }), w.tool)).approval.id
    for (let amount = 1; amount < 1000; amount++) await ask(amount)
    const { calls, partial } = await w.gate.inbox.before(await ask(1000))
    expect([calls.length, partial]).toEqual([999, false])
    expect((await w.gate.inbox.before(await ask(1001))).partial).toBe(true)
  })
})
