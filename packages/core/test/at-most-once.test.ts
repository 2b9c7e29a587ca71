import { createHash } from 'node:crypto'
import { describe, expect, test, vi } from 'vitest'
import { createGate, memoryStore, transform } from '../src/index.ts'
import { asker, call, code, double, IDS, on, quota, watched, world } from './harness.ts'

describe('what was shown runs, once', () => {
  test.each([[[asker(), double]], [[double, asker()]]])('the person sees 20 and 20 runs: %#', async (handlers) => {
    const w = world(handlers)
    const paused = await w.once(call('pay', { to: 'x', amount: 10 }))
    const digest = createHash('sha256').update('{"amount":20,"to":"x"}').digest('hex')
    expect(paused.approval).toMatchObject({ prompt: 'ask: 20?', digest, changed: ['amount'] })
    await w.answer(paused, ' YES ', { digest })
    paused.approval.toolUse.input.amount = 999
    for (let i = 0; i < 2; i++)
      expect((await w.restart().once(call('pay', { amount: 10, to: 'x' }))).result).toBe('run 1')
    expect(w.ran).toEqual([{ to: 'x', amount: 20 }])
  })

  test('racing resumers give one run, counted once', async () => {
    const w = world([quota(1), asker()])
    await w.answer(await w.once(), true)
    const outcomes = await Promise.all(Array.from({ length: 8 }, () => w.restart().once()))
    expect(w.ran).toHaveLength(1)
    expect(outcomes.every(({ kind }) => kind === 'done' || kind === 'in-doubt')).toBe(true)
    expect((await w.once(call('pay', {}, 't2'))).message).toBe('DENIED: over quota')
  })

  test('an id alone carries no approval', async () => {
    const w = world([asker()])
    const paused = await w.once(call(), { turn: 1 }, { principal: 'ann' })
    await w.answer(paused, true)
    const resume = paused.approval.id
    const others = [
      [call('delete'), { turn: 1 }, { principal: 'ann' }],
      [call('pay', { amount: 11 }), { turn: 1 }, { principal: 'ann' }],
      [call(), { turn: 2 }, { principal: 'ann' }],
      [call(), { turn: 1 }, { principal: 'ann', sessionId: 'other' }],
    ]
    for (const [use, options, ids] of others) {
      expect((await w.once(use, { ...options, resume }, ids)).kind).toBe('blocked')
      expect((await w.once(use, options, ids)).kind).toBe('paused')
    }
    expect((await w.once(call(), { turn: 1 }, { principal: 'eve' })).kind).toBe('blocked')
    expect((await w.once(call('lookup'), { resume: 'forged' })).kind).toBe('blocked')
    expect(await (await w.open({ principal: 'eve' })).answer(resume, { response: false })).toBe(false)
    expect(w.ran).toEqual([])
    expect((await w.once(call(), { turn: 1, resume }, { principal: 'ann' })).kind).toBe('done')
  })

  test('a redacted proposal is never stored, and arguments that are not JSON are refused', async () => {
    const written = []
    const store = watched(memoryStore(), (_, args, go) => written.push(args) && go())
    const w = world([on('mask', () => transform((e) => (e.toolUse.input.card = '****'))), asker()], { store })
    await w.once(call('pay', { card: '4111-secret' }))
    expect(JSON.stringify([written, w.records])).not.toContain('secret')
    expect((await w.once(call('pay', { at: new Map() }))).message).toMatch(/must be JSON, but at is Map/)
  })

  test('a crash inside the tool leaves it in doubt until a person reconciles it', async () => {
    const w = world([asker()])
    const { id } = await w.answer(await w.once(), true)
    const run = await w.open()
    await new Promise((entered) => run.execute(call(), () => new Promise(entered)))
    expect((await w.restart().once()).kind).toBe('in-doubt')
    expect((await w.gate.list({ status: 'running' })).approvals).toMatchObject([{ id }])
    await expect(w.gate.cancel(id)).rejects.toMatchObject(code('wrong_status'))
    await w.gate.reconcile(id, { by: 'ops', ran: true, result: { refund: 7 } })
    expect([await w.once(), w.ran]).toEqual([{ kind: 'done', result: { refund: 7 } }, []])
  })

  test('lost acknowledgements change nothing', async () => {
    const store = watched(memoryStore(), async (name, _, go) => {
      const result = await go()
      if (name === 'put') throw new Error('connection reset')
      return result
    })
    const w = world([quota(1), asker()], { store })
    await w.answer(await w.once(), true)
    expect([(await w.once()).result, (await w.once()).result]).toEqual(['run 1', 'run 1'])
  })

  test('a newer stored format is refused by name', async () => {
    const w = world([asker()])
    const { approval } = await w.once()
    const key = `call/${approval.id}`
    await w.store.put(key, '{"format":3}', (await w.store.get(key)).version)
    await expect(w.restart([]).once()).rejects.toThrow(/stored format 3/)
    await expect(w.gate.get(approval.id)).rejects.toMatchObject(code('newer_format'))
  })

  test('pruning erases the content and never makes a call runnable', async () => {
    let now = 1000
    const w = world([asker()], { now: () => now })
    const { id } = await w.answer(await w.once(), true)
    await w.once()
    await w.once(call('pay', {}, 'open'))
    now += 500
    expect([await w.gate.prune({ olderThanMs: 501 }), await w.gate.prune({ olderThanMs: 500 })]).toEqual([0, 1])
    expect([(await w.restart([]).once()).kind, await w.gate.get(id), w.ran.length]).toEqual(['blocked', undefined, 1])
    expect(await w.pending()).toHaveLength(1)
  })

  test('arguments that cannot be stored do not make the invocation a resumed one', async () => {
    const w = world([asker()])
    expect((await w.once(call('pay', { at: new Map() }))).kind).toBe('blocked')
    expect((await w.open()).resumed).toBe(false)
  })
})

test("without a store, records ride in the host's own session", async () => {
  let saved = ''
  const carrier = { load: () => JSON.parse(saved || '{}'), save: (records) => (saved = JSON.stringify(records)) }
  const open = () => createGate({ handlers: [quota(1), asker()] }).open({ ...IDS, carrier })
  const tool = vi.fn(() => 'paid')
  const { approval } = await (await open()).execute(call(), tool)
  await (await open()).answer(approval.id, { response: 'yes' })
  for (let i = 0; i < 2; i++) expect((await (await open()).execute(call(), tool)).result).toBe('paid')
  expect((await (await open()).execute(call('pay', {}), tool)).message).toBe('DENIED: over quota')
  expect(tool).toHaveBeenCalledOnce()
})

test('state that a Transform writes is not lost in a replay', async () => {
  const clamp = (e) => {
    const left = e.state.session.get('left') ?? 100
    e.toolUse.input.amount = Math.min(e.toolUse.input.amount, left)
    e.state.session.set('left', left - e.toolUse.input.amount)
  }
  const w = world([on('budget', () => transform(clamp)), asker()])
  const uses = ['a', 'b'].map((id) => call('pay', { amount: 80 }, id))
  for (const use of uses) await w.answer(await w.once(use), true)
  for (const use of uses) await w.once(use)
  expect(w.ran).toEqual([{ amount: 80 }])
})
