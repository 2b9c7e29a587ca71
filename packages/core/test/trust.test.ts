import { describe, expect, test } from 'vitest'
import { confirm, memoryStore, proceed } from '../src/index.ts'
import { call, on, watched, world } from './harness.ts'

describe('trust', () => {
  const trusting = on('hitl', async (e) =>
    !e.asked && (await e.trusted()) ? proceed() : confirm('?', { trust: { ttlMs: 100 } }),
  )

  test('belongs to a session, principal and tool, and can expire or be revoked', async () => {
    let now = 0
    let n = 0
    const w = world([trusting], { now: () => now })
    const attempt = async (name, ids) => (await w.restart().once(call(name, {}, `t${n++}`), {}, ids)).kind
    await w.answer(await w.once(), 'Trust')
    await w.once()
    const kinds = [
      await attempt('pay'),
      await attempt('delete'),
      await attempt('pay', { principal: 'x' }),
      await attempt('pay', { sessionId: 'x' }),
    ]
    expect(kinds).toEqual(['done', 'paused', 'paused', 'paused'])
    now = 100
    expect(await attempt('pay')).toBe('paused')
    now = 0
    const [trust] = await Array.fromAsync(w.gate.trusted({ sessionId: 's' }))
    expect(trust).toMatchObject({ tool: 'pay', by: 'approver', handler: 'hitl' })
    expect([await w.gate.revokeTrust(trust.id), await attempt('pay')]).toEqual([true, 'paused'])
  })

  test('a store that cannot be read blocks, even where errors proceed', async () => {
    const store = watched(memoryStore(), (_, [key], go) => (key.startsWith('trust/') ? null.fail : go()))
    expect((await world([{ ...trusting, onError: 'proceed' }], { store }).once()).kind).toBe('blocked')
  })
})
