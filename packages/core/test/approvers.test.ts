import { describe, expect, test } from 'vitest'
import { confirm, memoryStore, proceed } from '../src/index.ts'
import { asker, call, clerk, code, on, watched, world } from './harness.ts'

const CUSTOMER = { principal: 'customer' }
const TWO = { approvers: { roles: ['finance'], count: 2 } }
const finance = (by, more = {}) => ({ response: true, by, roles: ['finance'], ...more })
const voters = ({ votes }) => votes.map(({ by }) => by)

/** A call that waits under these terms, one handler for each. */
async function waiting(...terms) {
  const clock = { now: 0 }
  const w = world(
    terms.map((each, i) => asker(`ask${i}`, each)),
    { now: () => clock.now },
  )
  const attempt = (options = undefined, from = w) => from.once(call(), options, CUSTOMER)
  const { approval } = await attempt()
  return { ...w, clock, attempt, approval, vote: (answer, id = approval.id) => w.gate.decide(id, answer) }
}

describe('who may answer', () => {
  test.each([
    [{ roles: ['Finance'] }, { by: 'a', roles: [' fINANCE '] }, true],
    [{ roles: ['finance'] }, { by: 'a', roles: ['sales'] }, false],
    [{ roles: ['finance'] }, { by: 'finance' }, false],
    [{ ids: ['CFO'], roles: ['finance'] }, { by: ' cfo' }, true],
    [{ ids: ['cfo'] }, { by: 'a', roles: ['cfo'] }, false],
    [{}, { by: 'anyone' }, true],
    [{}, { by: ' Customer ' }, false],
    [{ ids: ['customer'] }, { by: 'customer' }, false],
    [{ requester: true }, { by: 'customer' }, true],
    [{ requester: true, roles: ['finance'] }, { by: 'customer' }, false],
  ])('under %j, %j: %s', async (approvers, person, may) => {
    const w = await waiting({ approvers })
    const before = await w.store.get(`call/${w.approval.id}`)
    const deciding = w.vote({ response: true, ...person })
    if (may) await deciding
    else {
      await expect(deciding).rejects.toMatchObject(code('not_allowed'))
      expect(await w.store.get(`call/${w.approval.id}`)).toEqual(before)
    }
    await w.attempt()
    expect(w.ran).toHaveLength(may ? 1 : 0)
  })

  test.each([{ id: 7 }, { id: '7', name: 'x' }])('the principal %j is the requester "7"', async (principal) => {
    const w = world([asker('ask', { approvers: {} })])
    const paused = await w.once(call(), undefined, { principal })
    await expect(w.answer(paused, true, { by: '7' })).rejects.toMatchObject(code('not_allowed'))
  })

  test.each([undefined, ' ', { name: 'x' }])(
    'a call from %j is blocked unless the requester may approve',
    async (principal) => {
      const attempt = (approvers) => world([asker('ask', { approvers })]).once(call(), undefined, { principal })
      expect((await attempt({})).message).toMatch(/^DENIED.*no principal names the requester/)
      expect((await attempt({ requester: true })).kind).toBe('paused')
    },
  )

  test("an outsider's no changes nothing, an approver's rejects, and the requester's withdraws", async () => {
    const w = await waiting(TWO)
    await expect(w.vote({ response: false, by: 'outsider' })).rejects.toMatchObject(code('not_allowed'))
    await w.vote(finance('a'))
    expect((await w.vote(finance('b', { response: false }))).status).toBe('rejected')
    await expect(w.vote(finance('c'))).rejects.toMatchObject(code('already_decided'))

    const other = await waiting(TWO)
    await other.vote(finance('a'))
    await other.vote(finance('b'))
    expect((await other.vote({ response: false, by: 'customer' })).status).toBe('cancelled')
    expect([(await w.attempt()).kind, (await other.attempt()).kind, w.ran, other.ran]).toEqual([
      'blocked',
      'blocked',
      [],
      [],
    ])
  })

  test("a host's answer is the requester's, whatever it claims", async () => {
    const w = await waiting(TWO)
    const run = await w.restart([]).open(CUSTOMER)
    await expect(run.answer(w.approval.id, finance('a'))).rejects.toThrow(/waits for 2 people with the role finance/)
    expect((await w.gate.get(w.approval.id)).votes).toEqual([])
  })

  test.each([
    [{ approvers: { roles: [] } }],
    [{ approvers: { role: ['finance'] } }],
    ...['approver', 'aprovers', 'approvres', 'approvors', 'apporvers'].map((key) => [{ [key]: { ids: ['cfo'] } }]),
    [{ approvers: { roles: ['finance'] }, count: 2 }],
    [{ ids: ['cfo'], background: true }],
    [{ approvers: { roles: 'finance' } }],
    [{ approvers: { count: 0 } }],
    [{ approvers: { ids: ['a', 'A'], count: 2 } }],
    [{ approvers: {}, trust: {} }],
    [{ approvers: {}, response: true }],
    [{ approvers: {}, ask: () => true }],
    [{ approvers: {}, evaluate: () => true }],
    [{ background: true, ask: () => true }],
    [{ ttlMs: -1 }],
    [{ approvers: {}, escalate: { afterMs: 1 } }],
  ])('the terms %o are refused', async (terms) => {
    const w = world([asker('ask', terms)])
    await expect(w.once(call(), undefined, CUSTOMER)).rejects.toMatchObject(code('handler_failed'))
    expect([w.ran, await w.pending()]).toEqual([[], []])
  })

  test('details that are not JSON block the call, by name', async () => {
    const { message } = await world([asker('ask', { details: { big: 1n } })]).once()
    expect(message).toMatch(/^DENIED.*details\.big is bigint/)
  })
})

describe('how many', () => {
  test('one person counts once, and the second decides', async () => {
    const w = await waiting({ ...TWO, details: { refunds: 3 } })
    await w.vote(finance('a'))
    const repeated = await w.vote(finance(' A'))
    expect(repeated).toMatchObject({
      status: 'pending',
      waitsFor: '1 more person with the role finance',
      details: { refunds: 3 },
    })
    expect((await w.attempt()).kind).toBe('paused')
    const decided = await w.vote(finance('b'))
    expect([decided.status, decided.answer.by, voters(decided)]).toEqual(['answered', 'b', ['a', 'b']])
    await Promise.all([w.attempt(), w.attempt(undefined, w.restart())])
    expect(w.ran).toEqual([{ amount: 10 }])
  })

  test('racing votes are all counted', async () => {
    const w = await waiting({ approvers: { count: 5 } })
    await Promise.all([...'abcde'].map((by) => w.restart([]).gate.decide(w.approval.id, finance(by))))
    expect(voters(await w.gate.get(w.approval.id)).sort()).toEqual([...'abcde'])
  })

  test('an edit voids the votes, is the first on the new arguments, and keeps the deadline', async () => {
    const w = await waiting({ ...TWO, ttlMs: 100 })
    await w.vote(finance('a'))
    w.clock.now = 50
    const edited = await w.vote(finance('b', { input: { amount: 5 } }))
    expect(edited).toMatchObject({ status: 'pending', toolUse: { input: { amount: 5 } }, expiresAt: 100 })
    expect([voters(edited), edited.id === w.approval.id, edited.digest === w.approval.digest]).toEqual([
      ['b'],
      false,
      false,
    ])
    expect(edited.prompt).toMatch(/^The arguments have been edited since.*: ask0: 10\?$/)
    await expect(w.vote(finance('a'))).rejects.toMatchObject(code('digest_mismatch'))
    await w.vote(finance('a'), edited.id)
    await w.attempt({ parse: (input) => ({ currency: 'EUR', ...input }) })
    expect(w.ran).toEqual([{ amount: 5, currency: 'EUR' }])
  })

  test('an edit that the schema refuses asks again about the last good arguments, with no votes', async () => {
    const w = await waiting(TWO)
    const edited = await w.vote(finance('a', { input: { amount: 'all' } }))
    await w.vote(finance('b'), edited.id)
    const { approval } = await w.attempt({ validate: ({ amount }) => typeof amount === 'number' })
    expect(approval).toMatchObject({ toolUse: { input: { amount: 10 } }, votes: [], editProblem: expect.any(String) })
    expect(w.ran).toEqual([])
  })

  test('an edit into a range with a stricter rule needs that rule', async () => {
    const tiers = on('tiers', ({ toolUse }) =>
      confirm('Pay?', { approvers: { count: toolUse.input.amount > 100 ? 2 : 1 } }),
    )
    const w = world([tiers])
    const attempt = () => w.once(call(), { validate: () => true }, CUSTOMER)
    await w.answer(await attempt(), true, { input: { amount: 500 } })
    const again = await attempt()
    expect([voters(again.approval), w.ran]).toEqual([['approver'], []])
    expect((await w.answer(again, true)).status).toBe('pending')
    await w.answer(again, true, { by: 'second' })
    await attempt()
    expect(w.ran).toEqual([{ amount: 500 }])
  })
})

describe('rules that meet or change', () => {
  test('every rule must be met, one vote counts for each that it fits, and the shortest limit wins', async () => {
    const w = await waiting({ ...TWO, ttlMs: 500 }, { approvers: { roles: ['legal'] }, ttlMs: 200, background: true })
    expect(w.approval.expiresAt).toBe(200)
    expect(w.approval.background).toBeUndefined()
    await w.vote(finance('a'))
    expect((await w.vote(finance('b'))).waitsFor).toBe('1 person with the role legal')
    await w.vote(finance('b', { roles: ['legal'] }))
    await w.attempt()
    expect(w.ran).toHaveLength(1)
  })

  test('a rule that is stricter on resume asks for what is missing, and a laxer one lifts nothing', async () => {
    const w = await waiting(TWO)
    await w.vote(finance('a'))
    expect((await w.attempt(undefined, w.restart([on('ask0', proceed)]))).kind).toBe('paused')
    await w.vote(finance('b'))
    const stricter = w.restart([asker('ask0', { approvers: { roles: ['finance'], count: 3 } })])
    const { approval } = await w.attempt(undefined, stricter)
    expect([voters(approval), w.ran]).toEqual([['a', 'b'], []])
    expect(voters(await w.vote(finance('a')))).toEqual(['a', 'b'])
    await expect(w.vote(finance('c'))).rejects.toThrow(`Look at the approval ${approval.id}`)
    await w.vote(finance('c'), approval.id)
    await w.attempt(undefined, stricter)
    expect(w.ran).toHaveLength(1)
  })

  test("the requester's earlier yes does not meet a rule that has come since", async () => {
    const w = await waiting(undefined)
    await (await w.open(CUSTOMER)).answer(w.approval.id, { response: true, by: 'cfo' })
    const { approval } = await w.attempt(undefined, w.restart([asker('ask0', { approvers: {} })]))
    expect([approval.votes, w.ran]).toEqual([[], []])
  })

  test("another handler's trust does not lift a rule", async () => {
    const large = on('large', ({ toolUse }) => (toolUse.input.amount > 100 ? confirm('Large?', TWO) : proceed()))
    const w = world([asker('any', { trust: {} }), large])
    await w.answer(await w.once(call(), undefined, CUSTOMER), 'trust')
    await w.once(call(), undefined, CUSTOMER)
    const outcome = await w.once(call('pay', { amount: 500 }, 't2'), undefined, CUSTOMER)
    expect([outcome.approval.waitsFor, w.ran]).toEqual(['2 people with the role finance', [{ amount: 10 }]])
  })

  test("another handler's preset or inline answer does not meet a rule", async () => {
    for (const other of [{ response: true }, { ask: () => true }]) {
      const w = await waiting(other, TWO)
      expect([w.approval.votes, w.ran]).toEqual([[], []])
    }
  })

  test.each([
    [undefined, 'done'],
    [{ amount: 999 }, 'paused'],
  ])("the edit %j at a later question leaves the call %s, although the rule's handler is gone", async (input, kind) => {
    const code = asker('code', { evaluate: (response) => response === '1234' })
    const attempt = (w) => w.once(call(), { validate: () => true }, CUSTOMER)
    const w = world([asker('ask', TWO), code])
    const { approval } = await attempt(w)
    for (const by of ['a', 'b']) await w.gate.decide(approval.id, finance(by))
    await w.answer(await attempt(w), '1234', { by: 'customer', input })
    const later = w.restart([code])
    const outcome = await attempt(later)
    expect(outcome.kind).toBe(kind)
    if (!input) return
    expect(outcome.approval).toMatchObject({ votes: [], prompt: expect.stringContaining('have been edited') })
    for (const by of ['a', 'b']) await w.gate.decide(outcome.approval.id, finance(by))
    expect([(await attempt(later)).kind, w.ran]).toEqual(['done', [input]])
  })

  test("a sub-agent's calls each need their votes", async () => {
    const w = world([asker('ask', TWO)])
    const attempt = async () => (await w.open(CUSTOMER)).execute(call('lookup'), clerk(w))
    const { approval, others } = await attempt()
    for (const by of ['a', 'b']) await w.gate.decide(approval.id, finance(by))
    await w.gate.decide(others[0].id, finance('a'))
    expect([(await attempt()).kind, w.ran]).toEqual(['paused', [approval.toolUse.input]])
  })

  test("the id that an edit gives a sub-agent's call resumes the call around it, and another call's does not", async () => {
    const w = world([asker('ask', TWO)])
    const pay = (_, { child }) => child('clerk').execute(call(), w.tool, { validate: () => true })
    const attempt = async (resume) => (await w.open(CUSTOMER)).execute(call('lookup'), pay, { resume })
    const { approval } = await attempt()
    const edited = await w.gate.decide(approval.id, { ...finance('a'), input: { amount: 3 } })
    await w.gate.decide(edited.id, finance('b'))
    const other = await w.once(call('pay', { amount: 7 }, 't2'), undefined, CUSTOMER)
    expect((await attempt(other.approval.id)).kind).toBe('blocked')
    expect([(await attempt(edited.id)).kind, w.ran]).toEqual(['done', [{ amount: 3 }]])
  })
})

describe('time', () => {
  test('the escalation may answer from its time on, the count stays, and expiry never approves', async () => {
    const w = await waiting({ ...TWO, ttlMs: 100, escalate: { afterMs: 50, approvers: { roles: ['on-call'] } } })
    const onCall = { response: true, by: 'o', roles: ['on-call'] }
    w.clock.now = 49
    await expect(w.vote(onCall)).rejects.toMatchObject(code('not_allowed'))
    w.clock.now = 50
    await expect(w.vote({ ...onCall, by: 'customer' })).rejects.toMatchObject(code('not_allowed'))
    expect((await w.vote(onCall)).waitsFor).toBe('1 more person with the role finance or on-call')
    w.clock.now = 101
    await expect(w.vote(finance('a'))).rejects.toMatchObject(code('expired'))
    expect([(await w.attempt()).kind, w.ran]).toEqual(['blocked', []])
  })

  test("ttlMs overrides the gate's, longer too", async () => {
    const w = world([asker('ask', { ttlMs: 500 })], { approvalTtlMs: 10, now: () => 0 })
    expect((await w.once()).approval.expiresAt).toBe(500)
  })
})

test('a vote whose acknowledgement is lost counts once, and one that fails counts not at all', async () => {
  let fault = ''
  const store = watched(memoryStore(), async (name, _, go) => {
    if (name !== 'put' || !fault) return go()
    if (fault === 'after') await go()
    throw new Error('reset')
  })
  const w = world([asker('ask', TWO)], { store })
  const { approval } = await w.once(call(), undefined, CUSTOMER)
  fault = 'before'
  await expect(w.gate.decide(approval.id, finance('a'))).rejects.toMatchObject(code('store_failed'))
  fault = 'after'
  expect(await w.gate.decide(approval.id, finance('b'))).toMatchObject({ status: 'pending', votes: [{ by: 'b' }] })
})

test.each([
  [undefined, {}, 1],
  [{ ttlMs: 1e6, details: 1 }, {}, 1],
  [TWO, {}, 2],
  [{ background: true }, {}, 2],
  [undefined, { events: true }, 2],
])('a record under %j and %j has format %i', async (terms, options, format) => {
  const w = world([asker('ask', terms)], options)
  const { approval } = await w.once(call(), undefined, CUSTOMER)
  expect(JSON.parse((await w.store.get(`call/${approval.id}`)).value).format).toBe(format)
})
