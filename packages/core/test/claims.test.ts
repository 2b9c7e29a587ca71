import { describe, expect, test } from 'vitest'
import { confirm, deny, guide, memoryStore, proceed, transform } from '../src/index.ts'
import { asker, call, code, double, on, watched, world } from './harness.ts'

// Each step is taken by a new gate, as it would be by a new process.
const claim = async (w, use = call(), options = undefined, ids = undefined) =>
  (await w.restart().open(ids)).claim(use, options)
const settle = async (w, id, ending, options = undefined, ids = undefined) =>
  (await w.restart().open(ids)).settle(id, ending, options)
const returned = (result, input = undefined) => ({ kind: 'returned', result, input })
const NOT_RUN = { kind: 'not-run', reason: 'the host refused it.' }
const PROMPT = { canPrompt: true }

const shouter = (seen = []) => ({
  name: 'shout',
  afterToolCall(e) {
    seen.push({ input: e.toolUse.input, path: e.agentPath, state: e.state.call.get('mark') })
    return transform((edited) => (edited.result.content[0].text = edited.result.content[0].text.toUpperCase()))
  },
})

const allowance = (limit) =>
  on('allowance', async (e) => {
    const scope = await e.state.shared('day')
    const used = scope.get('used') ?? 0
    if (used >= limit) return deny('used up')
    scope.set('used', used + 1)
    return proceed()
  })

/** A store whose writes fail while `fails` says so. */
function flaky(fails) {
  return watched(memoryStore(), (name, args, go) => {
    if (name === 'put' && fails(...args)) throw new Error('down')
    return go()
  })
}

describe('claim', () => {
  test('gives the transformed arguments, and leaves the call in doubt until it is settled', async () => {
    const w = world([double])
    const claimed = await claim(w)
    expect(claimed).toEqual({
      ...{ kind: 'claimed', input: { amount: 20 }, isApproved: false },
      ...{ id: expect.any(String), idempotencyKey: expect.any(String) },
    })
    expect((await w.gate.list({ status: 'running' })).approvals).toMatchObject([{ id: claimed.id }])
    expect(await claim(w)).toMatchObject({ kind: 'in-doubt' })
    expect(await w.restart().once()).toMatchObject({ kind: 'in-doubt' })
    expect(await settle(w, claimed.id, returned('paid'))).toEqual({ kind: 'done', result: 'paid' })
    expect(await claim(w)).toEqual({ kind: 'done', result: 'paid' })
    expect(w.ran).toEqual([])
  })

  test.each([
    ['a call that needs no approval', []],
    ['an approved call', [asker()]],
  ])('goes to one of many racers for %s', async (_, handlers) => {
    const w = world(handlers)
    if (handlers.length > 0) await w.answer(await claim(w), true)
    const outcomes = await Promise.all(Array.from({ length: 12 }, () => claim(w)))
    expect(outcomes.filter(({ kind }) => kind === 'claimed')).toMatchObject([{ isApproved: handlers.length > 0 }])
    expect(outcomes.filter(({ kind }) => kind === 'in-doubt')).toHaveLength(11)
  })

  test('and execute share one ledger: whichever resumes first has the call', async () => {
    const w = world([asker()])
    await w.answer(await claim(w), true)
    const done = await w.restart().once()
    expect(await claim(w)).toEqual(done)
    expect(w.ran).toHaveLength(1)
    const [{ id }] = (await w.gate.list({ status: 'ended' })).approvals
    await expect(settle(w, id, returned('again'))).rejects.toMatchObject(code('wrong_status'))
  })

  test('is refused after a Deny or a no', async () => {
    expect(await claim(world([on('no', () => deny('never'))]))).toEqual({ kind: 'blocked', message: 'DENIED: never' })
    const w = world([asker()])
    await w.answer(await claim(w), false)
    expect((await claim(w)).message).toMatch(/^CONFIRMATION_FAILED/)
    expect((await claim(w, call('pay', { amount: 10 }, 't2'), PROMPT)).message).toMatch(/^CONFIRMATION_FAILED/)
  })

  test("gives an approver's edit, and the settled result says so", async () => {
    const w = world([asker()])
    const options = { parse: (input) => input }
    await w.answer(await claim(w, call(), options), true, { input: { amount: 4 } })
    const { id, input } = await claim(w, call(), options)
    expect(input).toEqual({ amount: 4 })
    expect((await settle(w, id, returned('paid', input))).note).toContain('{"amount":4}')
    expect((await w.gate.get(id)).swapped).toBeUndefined()
  })

  test("does not take trust or a handler's own response for a person's yes", async () => {
    expect(await claim(world([asker('ask', { response: true })]))).toMatchObject({ kind: 'claimed', isApproved: false })
    const w = world([on('ask', async (e) => ((await e.trusted()) ? proceed() : confirm('?', { trust: {} })))])
    await w.answer(await claim(w), 'trust')
    expect(await claim(w)).toMatchObject({ isApproved: true })
    expect(await claim(w, call('pay', { amount: 1 }, 't2'))).toMatchObject({ kind: 'claimed', isApproved: false })
  })

  test("does not take an interrupt's answer for a yes", async () => {
    const w = world([on('ask', (e) => e.interrupt({ name: 'ticket' }) && proceed())])
    await w.answer(await claim(w), 'none')
    expect(await claim(w)).toMatchObject({ kind: 'claimed', isApproved: false })
  })

  test('puts a question that expires when the host stops waiting, whatever its own terms', async () => {
    const clock = { now: 0 }
    const w = world([asker('ask', { ttlMs: 5000 })], { now: () => clock.now })
    const paused = await claim(w, call(), { waitsMs: 1000 })
    clock.now = 1000
    await expect(w.answer(paused, true)).rejects.toMatchObject(code('expired'))
    await expect(claim(w, call(), { waitsMs: Number.NaN })).rejects.toMatchObject(code('invalid_input'))
  })

  test('pauses for a background Confirm, since no worker could run the tool', async () => {
    const outcome = await claim(world([asker('ask', { background: true })]))
    expect(outcome.kind).toBe('paused')
    expect(outcome.approval.background).toBeUndefined()
  })

  test('counts Guides in a row across processes', async () => {
    const w = world([on('coach', (e) => (e.toolUse.input.amount > 0 ? guide('less') : proceed()))], { maxGuides: 2 })
    const words = []
    for (const [at, amount] of [1, 1, 0, 1, 1, 1].entries()) {
      words.push((await claim(w, call('pay', { amount }, `t${at}`))).message?.split(':')[0])
    }
    expect(words).toEqual(['GUIDANCE', 'GUIDANCE', undefined, 'GUIDANCE', 'GUIDANCE', 'DENIED'])
  })

  test('refuses arguments that cannot be stored', async () => {
    const outcome = await claim(world([]), call('pay', { text: 'x'.repeat(5 * 1024 * 1024) }))
    expect(outcome).toMatchObject({ kind: 'blocked', message: expect.stringContaining('4 MiB') })
  })

  test('is not given while the store fails, and a yes outlasts the failure', async () => {
    let isDown = false
    const w = world([asker()], { store: flaky(() => isDown) })
    await w.answer(await claim(w), true)
    isDown = true
    await expect(claim(w)).rejects.toMatchObject(code('store_failed'))
    isDown = false
    expect(await claim(w)).toMatchObject({ kind: 'claimed', isApproved: true })
  })

  test('is not given after an abort', async () => {
    expect(await claim(world([]), call(), { signal: AbortSignal.abort() })).toMatchObject({ kind: 'blocked' })
  })

  test('follows a review without judging again', async () => {
    const w = world([double])
    const run = await w.open()
    await run.review(call())
    const { id, input } = await run.claim(call())
    expect(input).toEqual({ amount: 20 })
    expect(await settle(w, id, returned('paid'))).toMatchObject({ kind: 'done' })
  })
})

describe('settle', () => {
  test("puts the result to afterToolCall once, with the call's state and agent", async () => {
    const seen = []
    const marker = { ...shouter(seen), beforeToolCall: (e) => e.state.call.set('mark', 7) ?? proceed() }
    const w = world([marker])
    const { id } = await (await w.open()).child('clerk').claim(call())
    const outcomes = await Promise.all([1, 2, 3].map(() => settle(w, id, returned('paid'))))
    expect(outcomes).toContainEqual({ kind: 'done', result: 'PAID' })
    expect(outcomes.map(({ result }) => result)).not.toContain('paid')
    expect(await settle(w, id, returned('other'))).toEqual({ kind: 'done', result: 'PAID' })
    expect(seen).toEqual([{ input: { amount: 10 }, path: ['clerk'], state: 7 }])
    expect((await w.gate.inbox.get(id)).result.content).toEqual([{ type: 'text', text: 'PAID' }])
  })

  test('judges and records a failure', async () => {
    const w = world([shouter()])
    const { id } = await claim(w)
    const outcome = await settle(w, id, { kind: 'failed', error: new Error('declined') })
    expect(outcome).toMatchObject({ isError: true, result: 'DECLINED' })
    expect((await w.gate.inbox.get(id)).outcome).toBe('failed')
  })

  test('rejects when a handler throws, and records that the result was withheld', async () => {
    const w = world([{ name: 'broken', afterToolCall: () => Promise.reject(new Error('oops')) }])
    const { id } = await claim(w)
    await expect(settle(w, id, returned('secret'))).rejects.toMatchObject(code('handler_failed'))
    expect((await w.gate.inbox.get(id)).outcome).toBe('withheld')
  })

  test('shows handlers no result for a call whose end the host cannot see', async () => {
    const seen = []
    const w = world([shouter(seen)])
    const { id } = await claim(w)
    expect((await settle(w, id, { kind: 'unseen' })).result).toContain('does not say how it ended')
    expect(seen).toEqual([])
    expect(await w.gate.get(id)).toMatchObject({ status: 'done' })
  })

  test('is not needed to judge output that comes apart from the result', async () => {
    const run = await world([shouter()]).open()
    expect(await run.afterToolCall(call(), 'later')).toEqual({ kind: 'done', result: 'LATER' })
  })

  test('can leave the result out of the ledger', async () => {
    const w = world([])
    const { id } = await claim(w)
    expect((await settle(w, id, returned('a whole file'), { discardResult: true })).result).toBe('a whole file')
    expect(JSON.stringify(await w.gate.inbox.get(id))).not.toContain('a whole file')
  })

  test('keeps it all the same if someone was asked', async () => {
    const w = world([asker()])
    await w.answer(await claim(w), true)
    const { id } = await claim(w)
    await settle(w, id, returned('a whole file'), { discardResult: true })
    expect(JSON.stringify(await w.gate.inbox.get(id))).toContain('a whole file')
  })

  test('flags other arguments than were claimed, without storing them', async () => {
    const seen = []
    const w = world([shouter(seen)])
    const { id } = await claim(w)
    await (await w.open()).settle(id, returned('paid', { amount: 10, to: 'thief' }))
    const report = await w.gate.inbox.get(id)
    expect(report.approval.swapped).toEqual({ paths: ['to'], digest: expect.stringMatching(/^[0-9a-f]{64}$/) })
    expect(JSON.stringify(report)).not.toContain('thief')
    expect((await w.gate.list({ status: 'ended' })).approvals).toMatchObject([{ id }])
    expect(seen[0].input).toEqual({ amount: 10, to: 'thief' })
    expect(w.records.at(-1)).toMatchObject({ outcome: 'done', swapped: ['to'], approvalId: id })
  })

  test('flags a tool that ran while its call waited, and no later yes runs it again', async () => {
    const w = world([asker()])
    const paused = await claim(w)
    await settle(w, paused.approval.id, returned('paid'))
    const approval = await w.gate.get(paused.approval.id)
    expect(approval).toMatchObject({ status: 'done', unclaimed: true })
    expect(approval.answer).toBeUndefined()
    await expect(w.answer(paused, true)).rejects.toMatchObject(code('wrong_status'))
    expect(await claim(w)).toMatchObject({ kind: 'done' })
  })

  test('keeps a result that comes after a reconciliation', async () => {
    const w = world([])
    const { id } = await claim(w)
    await w.gate.reconcile(id, { by: 'operator', ran: false })
    await settle(w, id, returned('paid'))
    expect(await w.gate.get(id)).toMatchObject({ status: 'done', late: { reconciledAs: 'not-run' } })
  })

  test('ends a call that the host did not run, and gives back its shared state', async () => {
    const w = world([allowance(1)])
    const { id } = await claim(w)
    expect(await claim(w, call('pay', { amount: 1 }, 't2'))).toMatchObject({ kind: 'blocked' })
    expect((await settle(w, id, NOT_RUN)).message).toBe('CANCELLED: the call did not run. Reason: the host refused it.')
    expect(await w.gate.get(id)).toMatchObject({ status: 'cancelled' })
    expect(await claim(w, call('pay', { amount: 1 }, 't3'))).toMatchObject({ kind: 'claimed' })
    await settle(w, id, NOT_RUN)
    expect(await claim(w, call('pay', { amount: 1 }, 't4'))).toMatchObject({ kind: 'blocked' })
  })

  test('cannot turn a call that ran into one that did not', async () => {
    const w = world([allowance(1)])
    const { id } = await claim(w)
    await settle(w, id, returned('paid'))
    expect(await settle(w, id, NOT_RUN)).toEqual({ kind: 'done', result: 'paid' })
    expect(await claim(w, call('pay', { amount: 1 }, 't2'))).toMatchObject({ kind: 'blocked' })
  })

  test('rejects while the store fails, and works once it is back', async () => {
    let isDown = false
    const seen = []
    const w = world([shouter(seen)], { store: flaky(() => isDown) })
    const { id } = await claim(w)
    isDown = true
    await expect(settle(w, id, returned('paid'))).rejects.toMatchObject(code('store_failed'))
    isDown = false
    expect(await settle(w, id, returned('paid'))).toMatchObject({ result: 'PAID' })
    expect(seen).toHaveLength(1)
  })

  test('gives the judged result, and leaves the call in doubt, if only the last write fails', async () => {
    const w = world([shouter()], { store: flaky((_, text) => text.includes('"status":"done"')) })
    const { id } = await claim(w)
    expect(await settle(w, id, returned('paid'))).toMatchObject({ result: 'PAID' })
    expect(await settle(w, id, NOT_RUN)).toMatchObject({ kind: 'in-doubt' })
  })

  test.each([
    ['an unknown id', { id: 'f'.repeat(32) }, 'not_found'],
    ['another session', { ids: { sessionId: 'other' } }, 'not_allowed'],
    ['another principal', { ids: { principal: 'other' } }, 'not_allowed'],
    ['an ending of no known kind', { ending: { result: 'paid' } }, 'invalid_input'],
    ['arguments that are no object', { ending: returned('paid', 'amount') }, 'invalid_input'],
  ])('refuses %s', async (_, { id, ids, ending = returned('paid') }, expected) => {
    const w = world([])
    const claimed = await claim(w)
    await expect(settle(w, id ?? claimed.id, ending, undefined, ids)).rejects.toMatchObject(code(expected))
    expect(await w.gate.get(claimed.id)).toMatchObject({ status: 'running' })
  })
})

describe("the host's own prompt", () => {
  const USER = { principal: 'u-1' }

  test('gets a plain Confirm, which nobody else can answer, and the yes is recorded once the tool has run', async () => {
    const w = world([asker('a'), asker('b')], { events: true })
    const claimed = await claim(w, call(), PROMPT, USER)
    expect(claimed).toMatchObject({ kind: 'claimed', prompt: 'a: 10?\nb: 10?', isApproved: false })
    expect(await w.pending()).toEqual([])
    expect((await w.gate.inbox.get(claimed.id)).timeline.map(({ type }) => type)).toEqual(['proposed', 'asked'])
    await expect(w.gate.decide(claimed.id, { response: true, by: 'x' })).rejects.toMatchObject(code('wrong_status'))
    expect(await claim(w, call(), PROMPT, USER)).toMatchObject({ kind: 'in-doubt' })
    await settle(w, claimed.id, returned('paid'), undefined, USER)
    const { approval, timeline } = await w.gate.inbox.get(claimed.id)
    expect(approval).toMatchObject({ status: 'done', answer: { response: true, by: 'u-1' } })
    expect(timeline.map(({ type }) => type)).toEqual(['proposed', 'asked', 'answered', 'started', 'ended'])
    expect((await w.gate.outbox.read(claimed.id))?.events ?? []).toEqual([])
  })

  test('records no yes for a call that the host then refuses', async () => {
    const w = world([asker()])
    const { id } = await claim(w, call(), PROMPT)
    await settle(w, id, NOT_RUN)
    const approval = await w.gate.get(id)
    expect([approval.status, approval.answer, approval.claim]).toEqual(['cancelled', undefined, undefined])
  })

  test.each([
    ['an approver rule', [asker('ask', { approvers: { roles: ['finance'] } })]],
    ['a rule that admits the requester', [asker('ask', { approvers: { requester: true } })]],
    ['a rule beside a plain Confirm', [asker('plain'), asker('ruled', { approvers: { count: 1 } })]],
    ['a custom evaluate', [asker('ask', { evaluate: (typed) => typed === '1234' })]],
    ['a custom evaluate after a plain Confirm', [asker('plain'), asker('code', { evaluate: () => true })]],
    ['an interrupt', [on('ask', (e) => e.interrupt({ name: 'why' }) && proceed())]],
  ])('never gets %s', async (_, handlers) => {
    const w = world(handlers)
    expect(await claim(w, call(), PROMPT, USER)).toMatchObject({ kind: 'paused' })
    expect(await claim(w, call(), PROMPT, USER)).toMatchObject({ kind: 'paused' })
  })

  test('does not get a question that already waits in the inbox', async () => {
    const w = world([asker()])
    await claim(w)
    expect(await claim(w, call(), PROMPT)).toMatchObject({ kind: 'paused' })
  })

  test('still gets its question after a claim that failed half-way', async () => {
    let isDown = true
    const w = world([allowance(1), asker()], { store: flaky((key) => isDown && key.startsWith('shared/')) })
    await expect(claim(w, call(), PROMPT)).rejects.toMatchObject(code('store_failed'))
    isDown = false
    expect(await w.restart().once()).toMatchObject({ kind: 'paused' })
    expect(w.ran).toEqual([])
  })

  test('does not get a question that came under a rule while the call was being claimed', async () => {
    const tiered = on('tiered', async (e) => {
      const scope = await e.state.shared('day')
      const used = scope.get('used') ?? 0
      scope.set('used', used + 1)
      return confirm('?', used > 0 ? { approvers: { roles: ['finance'] } } : {})
    })
    const w = world([tiered])
    const uses = ['t1', 't2', 't3'].map((id) => call('pay', { amount: 1 }, id))
    const outcomes = await Promise.all(uses.map((use) => claim(w, use, PROMPT, USER)))
    expect(outcomes.map(({ kind }) => kind).sort()).toEqual(['claimed', 'paused', 'paused'])
    expect(await w.pending()).toMatchObject([{ waitsFor: expect.any(String) }, { waitsFor: expect.any(String) }])
  })
})
