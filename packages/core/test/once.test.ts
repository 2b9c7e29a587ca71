import { describe, expect, test } from 'vitest'
import { confirm, deny, proceed, transform } from '../src/index.ts'
import { asker, call, crashIn, double, on, quota, text, world } from './harness.ts'

const once = on('once', () => proceed({ once: true }))

describe('proceed({ once: true })', () => {
  test('runs a call once, whether it comes again in turn, at the same time or after a restart', async () => {
    const w = world([quota(1), once, double])
    const runs = await Promise.all(Array.from({ length: 8 }, () => w.restart().open()))
    await Promise.all([...runs, runs[0]].map((run) => run.execute(call(), w.tool)))
    expect([await w.restart([]).once(), w.ran]).toEqual([{ kind: 'done', result: 'run 1' }, [{ amount: 20 }]])
    expect([await w.pending(), (await w.gate.list({ status: 'ended' })).approvals]).toMatchObject([
      [],
      [{ status: 'done', questions: [], toolUse: { input: { amount: 20 } } }],
    ])
  })

  test('holds for a reviewed call, a tool that alters its input, and arguments that are not JSON', async () => {
    const w = world([once])
    const uses = [call('pay', { amount: 1 }), call('pay', { at: new Map() }, 't2')]
    const tool = (input) => w.tool(Object.assign(input, input.amount && { amount: 99 }))
    for (const run of [await w.open(), await w.open()]) {
      for (const use of uses) await run.review(use)
      for (const use of uses) await run.execute(use, tool)
    }
    expect(w.ran).toEqual([{ amount: 99 }, { at: new Map() }])
  })

  test('leaves a crash in doubt', async () => {
    const w = world([once])
    await crashIn(w)
    expect([(await w.once()).kind, w.ran]).toEqual(['in-doubt', []])
  })

  test('is resumed by the id that it had in doubt', async () => {
    const w = world([once])
    await crashIn(w)
    const { id } = (await w.once()).approval
    expect((await w.once(call(), { resume: id })).kind).toBe('in-doubt')
    await w.gate.reconcile(id, { by: 'ops', ran: true, result: 'receipt 7' })
    expect([(await w.once(call(), { resume: id })).result, w.ran]).toEqual(['receipt 7', []])
  })

  test('gives its result to a run that was opened earlier, although its effect now makes a handler refuse', async () => {
    const ran = []
    const w = world([on('unpaid', () => (ran.length > 0 ? deny('already paid') : proceed())), once], {}, ran)
    const early = await w.restart().open()
    await w.once()
    expect([await early.execute(call(), w.tool), ran.length]).toEqual([{ kind: 'done', result: 'run 1' }, 1])
    expect((await early.execute(call('pay', { amount: 10 }, 't2'), w.tool)).message).toMatch(/already paid/)
  })

  test.each([
    ['has no such tool', { invalid: 'INVALID_ARGUMENTS: there is no such tool.' }],
    ['would refuse a call that has no record', { unlessRecorded: 'DENIED: unknown call.' }],
    ['has a tighter schema', { validate: () => 'too much' }],
    ['is aborted', { signal: AbortSignal.abort() }],
  ])('gives its result to a run that was opened earlier and %s', async (_, options) => {
    const w = world([once])
    const early = await w.restart().open()
    await w.once()
    expect(await early.execute(call(), w.tool, options)).toEqual({ kind: 'done', result: 'run 1' })
    expect((await early.execute(call('pay', { amount: 10 }, 't2'), w.tool, options)).kind).toBe('blocked')
    expect(w.ran).toHaveLength(1)
  })

  test('gives its result to a run that was opened earlier and is aborted while its handlers judge', async () => {
    let controller = null
    const w = world([on('abort', () => proceed(controller?.abort())), once])
    const early = await w.restart().open()
    await w.once()
    controller = new AbortController()
    const outcome = await early.execute(call(), w.tool, { signal: controller.signal })
    expect([outcome, w.ran.length]).toEqual([{ kind: 'done', result: 'run 1' }, 1])
  })

  test('is no pause, so a request that is tried again has its input judged again', async () => {
    const w = world([once, { name: 'screen', beforeInvocation: () => deny('screened') }])
    await w.once()
    const run = await w.open()
    expect([run.resumed, (await run.beforeInvocation({ input: [text('user', 'hi')] })).kind]).toEqual([
      false,
      'blocked',
    ])
  })

  test('yields to a Deny and to a question', async () => {
    expect((await world([once, on('no', () => deny('no'))]).once()).kind).toBe('blocked')
    expect((await world([once, asker()]).once()).kind).toBe('paused')
  })

  test('runs what a Transform makes of state that another worker has changed, and records that', async () => {
    const clamp = (e) => {
      const left = e.state.session.get('left') ?? 100
      e.toolUse.input.amount = Math.min(e.toolUse.input.amount, left)
      e.state.session.set('left', left - e.toolUse.input.amount)
    }
    const w = world([on('budget', () => transform(clamp)), once])
    for (const run of [await w.open(), await w.open({ invocationId: 'other' })]) {
      await run.execute(call('pay', { amount: 80 }), w.tool)
    }
    const { approvals } = await w.gate.list({ status: 'ended' })
    expect(w.ran).toEqual([{ amount: 80 }, { amount: 20 }])
    expect(approvals.map(({ toolUse }) => toolUse.input.amount).sort()).toEqual([20, 80])
  })

  test.each([
    [deny('not on prod'), 'blocked'],
    [confirm('on prod?'), 'paused'],
  ])('heeds a later rule about what such a Transform makes: %#', async (action, kind) => {
    const route = (e) => {
      if (e.toolUse.name === 'switch') e.state.session.set('target', 'prod')
      e.toolUse.input.target = e.state.session.get('target') ?? 'test'
    }
    const rule = on('rule', ({ toolUse }) =>
      toolUse.name === 'pay' && toolUse.input.target === 'prod' ? action : proceed(),
    )
    const w = world([on('route', () => transform(route)), rule, once])
    const run = await w.open()
    await w.once(call('switch'), {}, { invocationId: 'other' })
    expect([(await run.execute(call(), w.tool)).kind, (await w.once()).kind, w.ran.length]).toEqual([kind, kind, 1])
  })

  test('runs a call whose arguments are too large to store, and gives its result', async () => {
    const w = world([once, { name: 'after', afterToolCall: () => proceed() }])
    const use = call('pay', { body: 'x'.repeat(5e6) })
    expect([(await w.once(use)).result, (await w.once(use)).result]).toEqual(['run 1', 'run 1'])
  })

  test('is an error anywhere but before a tool, or if it is not true or false', async () => {
    await expect(world([on('h', () => proceed({ once: 'yes' }))]).once()).rejects.toThrow(/once is not true or false/)
    const run = await world([{ name: 'h', beforeModelCall: () => proceed({ once: true }) }]).open()
    await expect(run.beforeModelCall()).rejects.toThrow(/only at beforeToolCall/)
  })
})

describe('trust', () => {
  const trusting = on('hitl', async (e) => (!e.asked && (await e.trusted()) ? proceed() : confirm('?', { trust: {} })))
  const pay = (id) => call('pay', { amount: 1 }, id)
  async function revokeAll({ gate }) {
    for await (const { id } of gate.trusted()) await gate.revokeTrust(id)
  }

  test('records the calls that it lets through', async () => {
    const w = world([trusting])
    await w.answer(await w.once(), 'trust')
    await w.once()
    const next = { invocationId: 'next' }
    await crashIn(w, pay('b'), next)
    expect((await w.once(pay('b'), {}, next)).kind).toBe('in-doubt')
  })

  test('stays revoked for answers from before, and not for later ones, whatever the clock says', async () => {
    const w = world([trusting], { now: () => 0 })
    const paused = [await w.once(pay('a')), await w.once(pay('b')), await w.once(pay('c'))]
    for (const outcome of paused.slice(0, 2)) await w.answer(outcome, 'trust')
    await w.once(pay('a'))
    await revokeAll(w)
    await w.once(pay('b'))
    expect((await w.once(pay('d'))).kind).toBe('paused')
    await w.answer(paused[2], 'trust')
    await w.once(pay('c'))
    expect((await w.once(pay('e'))).kind).toBe('done')
  })

  test('that is revoked during a pause no longer lets a reviewed sibling through', async () => {
    const w = world([trusting])
    await w.answer(await w.once(), 'trust')
    await w.once()
    const run = await w.open()
    await run.review(pay('b'), { turn: 2 })
    await run.review(call('delete'), { turn: 2 })
    await revokeAll(w)
    expect((await w.once(pay('b'), { turn: 2 })).kind).toBe('paused')
  })
})
