// Calls as release 2 stored them. Never edit a fixture: see tooling/fixtures.ts.
import { expect, test } from 'vitest'
import { jsonFixture } from '../../../tooling/fixtures.ts'
import { confirm, createGate, deny, guide, proceed, transform } from '../src/index.ts'
import { asker, call, code, crashIn, double, IDS, on, quota, watched, world } from './harness.ts'
import { fixturePath, HOUR, stored } from './release-2-rig.ts'

const parse = (input) => {
  if (typeof input.amount !== 'number') throw new Error('amount must be a number')
  return input
}
const pay = (amount) => call('pay', { amount }, `pay-${amount}`)
const yes = (w, id, more = {}) => w.gate.decide(id, { response: true, by: 'approver', ...more })
const idOf = ({ approval }) => ({ id: approval.id })

test('a waiting call runs once with its Transforms, defaults and dates, and keeps its deadlines', async () => {
  const DUE = new Date('2026-02-01T00:00:00Z')
  const dated = on('dated', () =>
    transform(({ toolUse, state }) => {
      // A Transform that reads lasting state is applied again on resume.
      state.session.get('zone')
      toolUse.input.due = DUE
    }),
  )
  const note = ({ state, replay }) => {
    if (!replay) state.call.set('note', 'kept')
    return proceed()
  }
  const noting = on('noting', note, {
    afterToolCall: ({ state }) => transform(({ result }) => (result.content[0].text += `, ${state.call.get('note')}`)),
  })
  const inputSchema = { type: 'object', required: ['amount'] }
  const schema = { parse: (input) => ({ currency: 'EUR', ...input }), inputSchema: () => inputSchema, turn: 1 }
  const open = () =>
    stored('pending', [double, dated, noting, asker()], async (w) => idOf(await w.once(call(), schema)), {
      approvalTtlMs: 2 * HOUR,
      answerTtlMs: HOUR,
    })

  const w = await open()
  expect(await w.pending()).toMatchObject([{ id: w.id, prompt: 'ask: 20?' }])
  const report = await w.gate.inbox.get(w.id)
  expect(report.inputSchema).toEqual(inputSchema)
  expect(report.timeline).toContainEqual(expect.objectContaining({ handler: 'double', paths: ['amount'] }))
  await yes(w, w.id, { digest: report.approval.digest })
  for (const _ of [1, 2]) expect(await w.once(call(), schema)).toMatchObject({ kind: 'done', result: 'run 1, kept' })
  expect(w.ran).toEqual([{ amount: 20, currency: 'EUR', due: DUE }])

  const late = await open()
  const withoutLimits = createGate({ handlers: [], store: late.store, now: () => late.clock.now + 3 * HOUR })
  await expect(withoutLimits.decide(late.id, { response: true, by: 'approver' })).rejects.toMatchObject(code('expired'))
})

test('an answered call runs once, as it was edited', async () => {
  const w = await stored('answered', [asker()], async (w) => {
    await w.answer(await w.once(call(), { parse }), true, { input: { amount: 7 } })
  })
  expect((await w.gate.list({ status: 'answered' })).approvals).toHaveLength(1)
  for (const _ of [1, 2]) expect((await w.once(call(), { parse })).note).toContain('7')
  expect(w.ran).toEqual([{ amount: 7 }])
})

test('a call whose edit was refused asks again, under its second id', async () => {
  const w = await stored('edit-refused', [asker()], async (w) => {
    await w.answer(await w.once(call(), { parse }), true, { input: { amount: 'seven' } })
    return idOf(await w.once(call(), { parse }))
  })
  expect(await w.pending()).toMatchObject([{ id: w.id, editProblem: expect.stringContaining('must be a number') }])
  await yes(w, w.id)
  await w.once(call(), { parse, resume: w.id })
  expect(w.ran).toEqual([{ amount: 10 }])
})

test('calls that have ended give what they gave, and none runs', async () => {
  const veto = on('veto', ({ toolUse, replay }) => (replay && toolUse.input.amount === 6 ? deny('No.') : proceed()), {
    final: true,
  })
  const w = await stored('ended', [veto, asker('ask', { ttlMs: HOUR })], async (w) => {
    const ask = (amount) => w.once(pay(amount), { parse, turn: amount })
    await w.answer(await ask(1), true, { input: { amount: 100 } })
    await ask(1)
    await w.answer(await ask(2), true)
    await (await w.open()).execute(pay(2), () => Promise.reject(new Error('The bank is down.')), { turn: 2 })
    await w.answer(await ask(3), false, { reason: 'Too much.' })
    await ask(3)
    await w.gate.cancel((await ask(4)).approval.id, { reason: 'the order is gone.' })
    await w.answer(await ask(6), true)
    await ask(6)
    await ask(5)
    w.clock.now += 2 * HOUR
    await ask(5)
  })
  const bare = w.restart([])
  const outcomes = []
  for (const amount of [1, 2, 3, 4, 5, 6]) outcomes.push(await bare.once(pay(amount), { parse, turn: amount }))
  const blocked = (words) => ({ kind: 'blocked', message: expect.stringContaining(words) })
  expect(outcomes).toMatchObject([
    { kind: 'done', result: 'run 1', note: expect.stringContaining('100') },
    { kind: 'done', isError: true, result: expect.stringContaining('The bank is down.') },
    ...['Too much.', 'the order is gone.', 'CONFIRMATION_FAILED', 'DENIED: No.'].map(blocked),
  ])
  expect(await w.once(call('pay', { amount: 3 }, 'another-id'), { turn: 7 })).toMatchObject(blocked('Too much.'))
  expect(w.ran).toEqual([])
  const { calls } = await w.gate.inbox.list({ status: 'ended' })
  const ends = ['blocked', 'cancelled', 'done', 'expired', 'failed', 'rejected']
  expect(calls.map(({ outcome }) => outcome).sort()).toEqual(ends)
  expect(await w.gate.recorded({ sessionId: 's', edited: true })).toMatchObject([
    { approval: { edits: [{ by: 'approver', path: 'amount', from: 1, to: 100 }] } },
  ])
})

test('calls in doubt, reconciled and finished late never run again', async () => {
  const w = await stored('in-doubt', [asker()], async (w) => {
    const crash = async (amount) => {
      const { id } = await w.answer(await w.once(pay(amount)), true)
      return { id, ...(await crashIn(w, pay(amount))) }
    }
    const [running, reconciled, late] = [await crash(1), await crash(2), await crash(3)]
    for (const { id } of [reconciled, late]) await w.gate.reconcile(id, { by: 'operator', ran: true, result: 'found' })
    await late.finish('came late')
    return { running: running.id, late: late.id }
  })
  expect((await w.gate.list({ status: 'running' })).approvals).toMatchObject([{ claim: { by: 'web-1' } }])
  expect([await w.once(pay(1)), await w.once(pay(2)), await w.once(pay(3))]).toMatchObject([
    { kind: 'in-doubt' },
    { kind: 'done', result: 'found' },
    { kind: 'done', result: 'came late' },
  ])
  expect((await w.gate.get(w.late)).late.reconciledAs).toBe('ran')
  await w.gate.reconcile(w.running, { by: 'operator', ran: false })
  expect([(await w.once(pay(1))).kind, w.ran]).toEqual(['blocked', []])
})

test('pruned and forgotten calls never run', async () => {
  const other = { sessionId: 'forgotten' }
  const w = await stored('erased', [asker()], async (w) => {
    await w.answer(await w.once(), true)
    await w.once()
    w.clock.now += HOUR
    await w.gate.prune({ olderThanMs: 0 })
    await w.answer(await w.once(call(), undefined, other), true)
    await w.gate.forget(other.sessionId)
  })
  for (const ids of [undefined, other]) await w.restart([]).once(call(), undefined, ids)
  expect([w.ran, (await w.gate.list({ status: 'ended' })).approvals]).toEqual([[], []])
})

test('a call goes on through its queued questions, without repeating those that were answered', async () => {
  const asked = []
  const word = (expected) => ({ evaluate: (response) => response === expected })
  const handlers = [
    asker('preset', { response: true }),
    asker('inline', { ask: () => asked.push('inline') > 0 }),
    asker('first', word('one')),
    asker('second', word('two')),
    on('code', (event) =>
      event.interrupt({ name: 'code', reason: { digits: 4 } }) === 1234 ? proceed() : deny('No.'),
    ),
  ]
  const w = await stored('questions', handlers, async (w) => idOf(await w.once()))
  asked.length = 0
  const answers = { first: 'one', second: 'two', code: 1234 }
  const askers = []
  for (let outcome = await w.once(); outcome.kind === 'paused'; outcome = await w.once()) {
    askers.push(outcome.approval.questions[0].handler)
    await w.answer(outcome, answers[askers.at(-1)])
  }
  expect([askers.sort(), asked, w.ran]).toEqual([['code', 'first', 'second'], [], [{ amount: 10 }]])
})

test('trust holds until it expires, and a revocation outlasts an earlier answer', async () => {
  const trusting = on('ask', async (e) =>
    (await e.trusted()) ? proceed() : confirm('OK?', { trust: { ttlMs: HOUR } }),
  )
  const mail = (to) => call('mail', { to }, to)
  const w = await stored('trust', [trusting], async (w) => {
    await w.answer(await w.once(pay(1)), 'trust')
    for (const amount of [1, 2]) await w.once(pay(amount))
    for (const to of ['a', 'b']) await w.answer(await w.once(mail(to), { turn: 2 }), 'trust')
    await w.once(mail('a'), { turn: 2 })
    const trusts = await Array.fromAsync(w.gate.trusted())
    await w.gate.revokeTrust(trusts.find(({ tool }) => tool === 'mail').id)
  })
  for (const amount of [2, 3]) await w.once(pay(amount))
  await w.once(mail('b'), { turn: 2 })
  expect(await Array.fromAsync(w.gate.trusted({ sessionId: 's' }))).toMatchObject([{ tool: 'pay', by: 'approver' }])
  expect((await w.once(mail('c'), { turn: 3 })).kind).toBe('paused')
  w.clock.now += 2 * HOUR
  expect((await w.once(pay(4))).kind).toBe('paused')
  expect(w.ran).toEqual([{ amount: 3 }, { to: 'b' }])
})

test('a tool that paused starts again with its key, and is not counted again', async () => {
  const start = async (w, keys) =>
    (await w.open()).execute(call(), (input, { idempotencyKey, interrupt }) => {
      keys.push(idempotencyKey)
      return w.tool({ ...input, code: interrupt({ name: 'code' }) })
    })
  const w = await stored('tool-paused', [quota(1)], async (w) => {
    const keys = []
    return { ...idOf(await start(w, keys)), key: keys[0] }
  })
  await yes(w, w.id, { response: 1234 })
  const keys = []
  for (const _ of [1, 2]) await start(w, keys)
  expect([keys, w.ran]).toEqual([[w.key], [{ amount: 10, code: 1234 }]])
  expect((await w.once(pay(2))).message).toBe('DENIED: over quota')
})

test("a sub-agent's question resumes its parent, and its finished sibling does not run again", async () => {
  const handlers = [on('ask', ({ toolUse }) => (toolUse.name === 'pay' ? confirm('Pay?') : proceed()))]
  const delegate = async (w, resume?) => {
    const clerk = async (_, { child }) => {
      const run = child('clerk')
      const outcomes = await Promise.all(
        [call('lookup', { order: 1 }, 't0'), call()].map((use) => run.execute(use, w.tool)),
      )
      return outcomes.map(({ result }) => result)
    }
    return (await w.open()).execute(call('clerk', {}), clerk, { resume })
  }
  const w = await stored('sub-agent', handlers, async (w) => idOf(await delegate(w)))
  expect(await w.pending()).toMatchObject([{ id: w.id, agentPath: ['clerk'] }])
  await yes(w, w.id)
  for (const _ of [1, 2]) expect(await delegate(w, w.id)).toMatchObject({ kind: 'done', result: ['run 1', 'run 1'] })
  expect(w.ran).toEqual([{ amount: 10 }])
})

test('claims can be settled, one that never ran gives back what it counted, and clashes stay flagged', async () => {
  const perAmount = on('limit', async ({ toolUse, state }) => {
    const scope = await state.shared(`amount ${toolUse.input.amount}`)
    if (scope.get('used')) return deny('Used.')
    scope.set('used', true)
    return toolUse.input.amount > 2 ? confirm('Pay?') : proceed()
  })
  const w = await stored('claims', [perAmount], async (w) => {
    const run = await w.open({ holdsCalls: true })
    const claim = (amount, more = {}) => run.claim(pay(amount), { turn: amount, ...more })
    const [held, swapped, unclaimed] = [(await claim(1)).id, (await claim(2)).id, (await claim(3)).approval.id]
    await run.settle(swapped, { kind: 'returned', result: 'paid', input: { amount: 200 } })
    await run.settle(unclaimed, { kind: 'returned', result: 'paid' })
    return { held, swapped, unclaimed, prompted: (await claim(4, { canPrompt: true })).id }
  })
  const run = await w.open({ holdsCalls: true })
  const again = (amount) => run.claim(call('pay', { amount }, 'another-id'), { turn: 9 })
  expect([(await run.claim(pay(1), { turn: 1 })).kind, (await again(1)).kind]).toEqual(['in-doubt', 'blocked'])
  await run.settle(w.held, { kind: 'not-run', reason: 'the host refused it.' })
  expect((await run.claim(call('pay', { amount: 1 }, 'third-id'), { turn: 10 })).kind).toBe('claimed')
  expect((await run.settle(w.swapped, { kind: 'returned', result: 'other' })).result).toBe('paid')
  await run.settle(w.prompted, { kind: 'returned', result: 'paid' })
  expect(await Promise.all([w.swapped, w.unclaimed, w.prompted].map((id) => w.gate.get(id)))).toMatchObject([
    { status: 'done', swapped: { paths: ['amount'] } },
    { status: 'done', unclaimed: true },
    { status: 'done', answer: { response: true } },
  ])
})

test('state of every scope, token counts and the count of Guides go on', async () => {
  const seen = []
  const counter = on('counter', async ({ state, toolUse, usage }) => {
    if (toolUse.name === 'vague') return guide('Be exact.')
    const within = (scope) => state.shared('key', { within: scope })
    const scopes = [state.session, state.invocation, await state.shared('key')]
    scopes.push(await within('session'), await within('invocation'))
    seen.push([usage.totalTokens, ...scopes.map((scope) => scope.get('calls'))])
    for (const scope of scopes) scope.set('calls', (scope.get('calls') ?? 0) + 1)
    return proceed()
  })
  const w = await stored(
    'state',
    [counter],
    async (w) => {
      const run = await w.open({ resumable: true })
      const stopData = { stopReason: 'toolUse', message: { role: 'assistant', content: [] } }
      await run.afterModelCall({ stopData, usage: { inputTokens: 5, outputTokens: 2, totalTokens: 7 } })
      await run.execute(call('vague'), w.tool)
      await run.execute(pay(1), w.tool)
    },
    { maxGuides: 1 },
  )
  await w.once(pay(2), undefined, { resumable: true })
  expect(seen.at(-1)).toEqual([7, 1, 1, 1, 1, 1])
  expect((await w.once(call('vague', {}, 't2'))).message).toMatch(/^DENIED/)
})

test('shared state that a crash left unsettled counts as it stands', async () => {
  const limit = on('limit', async ({ state }) => {
    const scopes = [await state.shared('a'), await state.shared('b')]
    if (scopes.some((scope) => scope.get('used'))) return deny('Used.')
    for (const scope of scopes) scope.set('used', true)
    return proceed()
  })
  const w = await stored('state-unsettled', [limit], async (w) => {
    const died = Promise.withResolvers()
    let writes = 0
    const store = watched(w.store, (name, _, go) => (name === 'put' && ++writes > 1 ? new Promise(died.resolve) : go()))
    void world([limit], { store }).once()
    await died.promise
  })
  expect([(await w.once()).message, w.ran]).toEqual(['DENIED: Used.', []])
})

test("a pause that a host's session carries resumes in a gate without a store", async () => {
  const ran = []
  const resume = async (session, answer?) => {
    const carrier = { load: () => session.carried, save: (carried) => (session.carried = carried), forwardOnly: true }
    const run = await createGate({ handlers: [asker()] }).open({ ...IDS, carrier })
    if (answer) await run.answer(session.id, answer)
    return run.execute(call(), (input) => ran.push(input))
  }
  const session = await jsonFixture(fixturePath('carrier'), async () => {
    const session = {}
    return Object.assign(session, idOf(await resume(session)))
  })
  await resume(session, { response: true })
  expect([(await resume(session)).kind, ran]).toEqual(['done', [{ amount: 10 }]])
})
