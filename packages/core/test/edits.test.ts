import { describe, expect, test } from 'vitest'
import { confirm, deny, proceed } from '../src/index.ts'
import { asker, call, double, on, world } from './harness.ts'

const validate = ({ amount }) => typeof amount === 'number'

describe('edits', () => {
  const edited = async (handlers, input, options = { validate }) => {
    const w = world(handlers)
    await w.answer(await w.once(), true, { input })
    return { w, outcome: await w.once(call(), options) }
  }

  test('run untransformed, and the model is told', async () => {
    const { w, outcome } = await edited([double, asker()], { amount: 7 })
    expect([w.ran, outcome.note]).toEqual([[{ amount: 7 }], expect.stringMatching(/amount.*"amount":7/)])
    expect(await w.once()).toEqual(outcome)
  })

  test('are refused without a schema, or by any handler', async () => {
    const limit = on('limit', (e) => (e.toolUse.input.amount > 50 ? deny('too much') : proceed()))
    for (const [input, options] of [[{ amount: 7 }, {}], [{ amount: 99 }]]) {
      const { w, outcome } = await edited([limit, asker()], input, options)
      expect([outcome.kind, w.ran]).toEqual(['blocked', []])
    }
  })

  test('can raise a new question, and a further edit voids the earlier yes', async () => {
    const senior = on('senior', (e) => (e.toolUse.input.amount > 50 ? confirm('senior?') : proceed()))
    const { w, outcome } = await edited([asker(), senior], { amount: 99 })
    expect(outcome.approval).toMatchObject({ prompt: 'senior?', toolUse: { input: { amount: 99 } } })
    await w.answer(outcome, true, { input: { amount: 500 } })
    expect((await w.once(call(), { validate })).approval.prompt).toBe('ask: 500?')
  })
})

describe('schemas', () => {
  const cents = ({ amount, ...rest }) => amount <= 1000 && { currency: 'EUR', ...rest, amount: amount * 100 }

  test.each([5, 500])('a coercion is not applied again to an edit of %i', async (amount) => {
    const w = world([asker()])
    const attempt = () => w.once(call('pay', { amount: 9 }), { validate: cents })
    await w.answer(await attempt(), true, { input: { amount } })
    await attempt()
    expect(w.ran).toEqual([{ amount, currency: 'EUR' }])
  })

  test('an edit that the schema alters is shown again', async () => {
    const w = world([asker()])
    const attempt = () => w.once(call(), { validate: ({ amount }) => ({ amount: Math.max(amount, 8) }) })
    await w.answer(await attempt(), true, { input: { amount: 1 } })
    const again = await attempt()
    expect([again.approval.prompt, w.ran]).toEqual([
      "ask: 8?\nThe tool's schema changed the last edit: amount from 1 to 8.",
      [],
    ])
    await w.answer(again, true)
    expect((await attempt()).kind).toBe('done')
  })

  test('a validator that works in place leaves the identity alone', async () => {
    const w = world([asker()])
    const inPlace = (input) => Boolean(Object.assign(input, { currency: 'EUR' }))
    const { id } = await w.answer(await w.once(call(), { validate: inPlace }), true)
    await w.once(call(), { validate: inPlace, resume: id })
    expect(w.ran).toEqual([{ amount: 10, currency: 'EUR' }])
  })

  test.each([
    [{ success: false, error: new Error('no') }, []],
    [{ issues: [{ message: 'no' }] }, []],
    [{ success: true, data: { amount: 1 } }, [{ amount: 1 }]],
    [{ value: { amount: 1 } }, [{ amount: 1 }]],
  ])('a verdict is never taken for the arguments: %#', async (verdict, ran) => {
    const w = world([])
    await w.once(call(), { validate: () => verdict })
    expect(w.ran).toEqual(ran)
  })

  test('an edit under a misspelt key approves nothing', async () => {
    const w = world([asker()])
    await expect(w.answer(await w.once(), true, { inputs: { amount: 5 } })).rejects.toThrow(/no "inputs"/)
  })
})
