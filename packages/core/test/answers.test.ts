import { describe, expect, test, vi } from 'vitest'
import { asker, call, code, double, world } from './harness.ts'

describe('answers', () => {
  test.each([1, 'true', 'ok', 't', 'yes please', null, { approved: true }, ['yes']])('%j rejects', async (response) => {
    const w = world([asker()])
    expect((await w.answer(await w.once(), response)).status).toBe('rejected')
  })

  test('the first wins, a repeat is harmless, and any other throws', async () => {
    const w = world([asker()])
    const paused = await w.once()
    await expect(w.answer(paused, true, { digest: 'stale' })).rejects.toMatchObject(code('digest_mismatch'))
    await expect(w.answer(paused, true, { by: '' })).rejects.toMatchObject(code('invalid_input'))
    await expect(w.gate.decide('nope', { response: true, by: 'x' })).rejects.toMatchObject(code('not_found'))
    const first = await w.answer(paused, 'y')
    expect(await w.answer(paused, true, { by: 'second' })).toEqual(first)
    await expect(w.answer(paused, false)).rejects.toThrow(/approver already/)
    const fromAnother = (await w.open()).answer(first.id, { response: false, by: 'third' })
    await expect(fromAnother).rejects.toMatchObject(code('already_decided'))
  })

  test.each([
    [async () => false, 'x', 'blocked'],
    [() => 'truthy', 'x', 'blocked'],
    [() => true, false, 'blocked'],
    [async (response) => response === '1234', '1234', 'done'],
  ])('a custom evaluate must give true: %#', async (evaluate, response, kind) => {
    const w = world([asker('otp', { evaluate })])
    await w.answer(await w.once(), response)
    expect((await w.restart().once()).kind).toBe(kind)
  })

  test('a custom evaluate that is gone or throws blocks', async () => {
    for (const next of [[], [asker('otp')], [{ ...asker('otp', { evaluate: () => null.fail }), onError: 'proceed' }]]) {
      const w = world([asker('otp', { evaluate: () => true })])
      await w.answer(await w.once(), true)
      expect((await w.restart(next).once()).kind).toBe('blocked')
    }
  })

  test('plain askers share an answer, custom ones follow, and a repeated answer cannot serve the next question', async () => {
    const w = world([asker('a'), asker('otp', { evaluate: () => true }), asker('b')])
    const first = await w.once()
    expect(first.approval).toMatchObject({ prompt: 'a: 10?\nb: 10?', queued: [{ handler: 'otp' }] })
    await w.answer(first, true)
    const second = await w.once()
    await w.answer(first, true)
    expect(await w.once(call(), { resume: first.approval.id })).toEqual(second)
    await w.answer(second, 'code')
    expect((await w.once()).kind).toBe('done')
  })

  test('a handler that brings its own response answers only for itself', async () => {
    const w = world([asker('person'), asker('auto', { response: 'yes' })])
    expect((await w.once()).approval.prompt).toBe('person: 10?')
    expect((await world([asker('auto', { response: 'yes' })]).once()).kind).toBe('done')
    expect((await world([asker('person'), asker('auto', { response: 'no' })]).once()).kind).toBe('blocked')
  })

  test('wait ends on an answer from elsewhere, or on an abort', async () => {
    const w = world([asker()])
    const paused = await w.once()
    await expect(w.gate.wait(paused.approval.id, { signal: AbortSignal.timeout(5) })).rejects.toMatchObject(
      code('cancelled'),
    )
    const waiting = w.gate.wait(paused.approval.id)
    await w.restart().answer(paused, true)
    expect((await waiting).status).toBe('answered')
  })

  test('listing is paged, oldest first', async () => {
    const w = world([asker()])
    const run = await w.open()
    for (let amount = 0; amount < 450; amount++) await run.execute(call('pay', { amount }), w.tool)
    expect((await w.pending()).map(({ toolUse }) => toolUse.input.amount)).toEqual([...Array(450).keys()])
    const { next } = await w.gate.list({ status: 'pending', limit: 2 })
    expect((await w.gate.list({ status: 'pending', limit: 1, after: next })).approvals[0].prompt).toBe('ask: 2?')
  })
})

describe('inline asking', () => {
  test('goes through the ledger and outlasts timeoutMs', async () => {
    const ask = vi.fn(() => new Promise((resolve) => setTimeout(resolve, 30, 'y')))
    const w = world([asker('ask', { ask }), double], { timeoutMs: 5 })
    expect([(await w.once()).result, (await w.once()).result]).toEqual(['run 1', 'run 1'])
    expect(ask.mock.calls).toMatchObject([['ask: 20?', { toolUse: { input: { amount: 20 } } }, {}]])
  })

  test('an abort while the prompt is open beats a later yes', async () => {
    const abort = new AbortController()
    const w = world([asker('ask', { ask: () => abort.abort() ?? 'yes' })])
    expect((await w.once(call(), { signal: abort.signal })).message).toMatch(/^CANCELLED/)
    expect([(await w.once()).kind, await w.pending(), w.ran]).toEqual(['blocked', [], []])
  })

  test('a failure to ask is no permission', async () => {
    const w = world([{ ...asker('ask', { ask: () => null.fail }), onError: 'proceed' }])
    expect([(await w.once()).kind, w.ran]).toEqual(['blocked', []])
  })

  test('an open prompt ends on expiry, and is asked again after a restart', async () => {
    const never = asker('ask', { ask: () => new Promise(() => {}) })
    expect((await world([never], { approvalTtlMs: 20 }).once()).message).toMatch(/expired/)
    const asked = Promise.withResolvers()
    const w = world([asker('ask', { ask: () => new Promise(asked.resolve) })])
    const first = w.once()
    await asked.promise
    expect((await w.restart([asker('ask', { ask: () => true })]).once()).kind).toBe('done')
    await first
    expect(w.ran).toHaveLength(1)
  })
})
