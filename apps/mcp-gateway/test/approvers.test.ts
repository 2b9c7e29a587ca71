import { describe, expect, test, vi } from 'vitest'
import { connect, soon, textOf } from './rig.ts'

const asking = (terms) => `[{ name: 'ask', beforeToolCall: () => confirm('Sure?', ${JSON.stringify(terms)}) }]`
const flags = ['--principal', 'dev']
const ops = (by) => ({ response: true, by, roles: ['ops'] })

describe.each([2025, 2026])('a client of %i', (era) => {
  test.each([false, true])('is not asked what only others may answer (background: %s)', async (background) => {
    const elicit = vi.fn()
    const g = await connect(era, asking({ approvers: { roles: ['ops'], count: 2 }, background }), { elicit, flags })
    const writing = g.call('write_file', { path: g.path('a.txt'), content: 'one' })
    const { id } = await g.asked()
    await soon(() => expect(g.log()).toContain(`${id} by 2 people with the role ops`))
    await g.gate.decide(id, ops('o1'))
    expect(g.read('a.txt')).toBeUndefined()
    await g.gate.decide(id, ops('o2'))
    expect([(await writing).isError, g.read('a.txt'), elicit.mock.calls]).toEqual([undefined, 'one', []])
  })

  test.each([
    ['counts once, as the requester', { count: 2, requester: true }, ['dev']],
    ['is refused if the requester is not among the approvers', { roles: ['ops'], requester: true }, []],
  ])('has one form, whose yes %s', async (_, approvers, voters) => {
    const elicit = vi.fn(() => ({ action: 'accept', content: { approve: true } }))
    const g = await connect(era, asking({ approvers }), { elicit, flags })
    const writing = g.call('write_file', { path: g.path('a.txt'), content: 'one' })
    await soon(() => expect(g.log()).toContain('waits for approval'))
    const { id, votes } = await g.asked()
    expect([votes.map(({ by }) => by), g.read('a.txt')]).toEqual([voters, undefined])
    await g.gate.decide(id, ops('o1'))
    await writing
    expect([g.read('a.txt'), elicit.mock.calls.length]).toEqual(['one', 1])
  })

  test('is told at once if nobody else could ever answer', async () => {
    const g = await connect(era, asking({ approvers: { roles: ['ops'] } }), { elicit: vi.fn(), flags, store: false })
    const result = await g.call('write_file', { path: g.path('a.txt'), content: 'one' })
    expect([textOf(result), g.read('a.txt')]).toEqual([expect.stringMatching(/^CANCELLED.*other people/), undefined])
  })
})
