import { describe, expect, test, vi } from 'vitest'
import { z } from 'zod'
import { confirm, deny, proceed, transform } from '../src/index.ts'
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

  test('an edit that the schema converts is shown again, and the conversion is applied once', async () => {
    const w = world([asker()])
    const attempt = () => w.once(call('pay', { amount: 9 }), { validate: cents })
    await w.answer(await attempt(), true, { input: { amount: 5 } })
    const again = await attempt()
    expect([again.approval.editProblem, w.ran]).toEqual([expect.stringMatching(/amount from 5 to 500/), []])
    await w.answer(again, true)
    await attempt()
    expect(w.ran).toEqual([{ amount: 500, currency: 'EUR' }])
  })

  test('a default that is made anew each time keeps the value that was shown', async () => {
    const w = world([asker()])
    const { parse } = z.object({ amount: z.number(), ref: z.string().default(() => crypto.randomUUID()) })
    const paused = await w.once(call(), { parse })
    const input = { ...paused.approval.toolUse.input, amount: 5 }
    await w.answer(paused, true, { input })
    await w.once(call(), { parse })
    expect(w.ran).toEqual([input])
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

  test('items that an edit only reorders are not converted again', async () => {
    const w = world([asker()])
    const { parse } = z.object({ amounts: z.array(z.number().transform((euros) => euros * 100)) })
    const attempt = () => w.once(call('pay', { amounts: [1, 2] }), { parse })
    await w.answer(await attempt(), true, { input: { amounts: [200, 100] } })
    await attempt()
    expect(w.ran).toEqual([{ amounts: [200, 100] }])
  })

  test('a field that the schema renames is edited under its first name, and shown again', async () => {
    const w = world([asker()])
    const { parse } = z.object({ euros: z.number() }).transform(({ euros }) => ({ cents: euros * 100 }))
    const attempt = () => w.once(call('pay', { euros: 9 }), { parse })
    await w.answer(await attempt(), true, { input: { euros: 5 } })
    const again = await attempt()
    expect([again.approval.toolUse.input, w.ran]).toEqual([{ cents: 500 }, []])
    await w.answer(again, true)
    await attempt()
    expect(w.ran).toEqual([{ cents: 500 }])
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

describe('an edit that cannot run as typed', () => {
  const schema = z.object({
    order: z.string(),
    amount: z.number().positive().optional(),
    force: z.coerce.boolean().optional(),
    currency: z.string().default('EUR'),
  })
  const proposed = { order: 'o1', amount: 500, currency: 'EUR' }
  const attempt = (w) => w.restart().once(call('pay', { order: 'o1', amount: 500 }), { parse: schema.parse })

  test.each([
    [{ order: 'o1', Amount: 5 }, /does not take Amount/, proposed],
    [{ ...proposed, dryRun: true }, /does not take dryRun/, proposed],
    [{ ...proposed, amount: -80 }, /schema refuses it.*amount/s, proposed],
    [{ ...proposed, force: 'false' }, /force from "false" to true/, { ...proposed, force: true }],
  ])('asks again and shows why: %j', async (input, why, shown) => {
    const w = world([asker()])
    const first = await attempt(w)
    await w.answer(first, true, { input })
    const again = await attempt(w)
    expect(again.approval).toMatchObject({ editProblem: why, prompt: why, earlier: [{ answer: { input } }] })
    expect(again.approval.toolUse.input).toEqual(shown)
    // The host's own resume call repeats the first yes.
    await (await w.open()).answer(first.approval.id, { response: true })
    expect([await attempt(w), w.ran]).toEqual([again, []])
    await w.answer(again, true, { input: { order: 'o1', amount: 5 } })
    await attempt(w)
    expect(w.ran).toEqual([{ ...proposed, amount: 5 }])
  })

  test('approves nothing even if the schema turns it back into what was shown', async () => {
    const w = world([asker()])
    const options = { parse: z.object({ amount: z.coerce.number() }).parse }
    await w.answer(await w.once(call(), options), true, { input: { amount: '10' } })
    expect([(await w.once(call(), options)).kind, w.ran]).toEqual(['paused', []])
  })

  test('grants no trust', async () => {
    const w = world([asker('ask', { trust: {} })])
    await w.answer(await attempt(w), 'trust', { input: { order: 1 } })
    await w.answer(await attempt(w), true)
    await attempt(w)
    expect([w.ran, await Array.fromAsync(w.gate.trusted())]).toEqual([[proposed], []])
  })
})

describe("an edit's record and note", () => {
  const withKey = on('key', () => transform((e) => (e.toolUse.input.apiKey = 'sk-hidden')))
  const edit = { amount: 5, apiKey: 'sk-hidden', memo: 'sk-typed' }
  const scrub = (block) => JSON.parse(JSON.stringify(block).replace(/sk-\w+/g, '[key]'))
  const redactors = {
    'in place': (e) => {
      for (const block of e.result.content) Object.assign(block, scrub(block))
    },
    'by building new blocks': (e) => (e.result.content = e.result.content.map(scrub)),
  }
  async function edited(handlers, tool) {
    const w = world([withKey, asker(), ...handlers], { now: () => 7 })
    const { id } = await w.answer(await w.once(), true, { input: edit })
    const outcome = await (await w.open()).execute(call(), tool, { validate })
    return { w, id, outcome }
  }

  test('says who changed which field, and the note holds no other', async () => {
    const { w, id, outcome } = await edited([], () => 'paid')
    expect((await w.gate.get(id)).edits).toEqual([
      { by: 'approver', at: 7, path: 'amount', from: 10, to: 5 },
      { by: 'approver', at: 7, path: 'memo', to: 'sk-typed' },
    ])
    expect(outcome.note).toBe('The approver edited amount, memo. The call ran with: {"amount":5,"memo":"sk-typed"}')
  })

  test('keeps the nesting of the fields, by which a handler may redact them', async () => {
    const w = world([asker()])
    const use = call('pay', { db: { host: 'h', password: 'a', port: 1 }, items: [{ n: 1 }, { n: 2 }] })
    await w.answer(await w.once(use), true, {
      input: { db: { host: 'h', password: 'b' }, items: [{ n: 1 }, { n: 3 }] },
    })
    expect((await w.once(use, { validate: () => true })).note).toBe(
      'The approver edited db, items. The call ran with: {"db":{"password":"b","port":"(removed)"},"items":{"1":{"n":3}}}',
    )
  })

  describe.each(Object.entries(redactors))('under a handler that redacts %s', (_, redact) => {
    test.each(['paid', { paid: true }, undefined])('the note is redacted and the result %j kept', async (result) => {
      const afterToolCall = vi.fn(() => transform(redact))
      const { w, outcome } = await edited([{ name: 'redact', afterToolCall }], () => result)
      expect(outcome).toEqual({ kind: 'done', result, note: expect.stringContaining('{"amount":5,"memo":"[key]"}') })
      expect(await w.once()).toEqual(outcome)
      expect(afterToolCall).toHaveBeenCalledOnce()
    })
  })

  test.each([() => deny('no'), () => transform((e) => (e.result = 'masked'))])(
    'holds no value if the result is withheld or replaced: %#',
    async (afterToolCall) => {
      const { outcome } = await edited([{ name: 'h', afterToolCall }], () => 'paid')
      expect(outcome.note).toMatch(/^The approver edited amount, memo\.(?!.*sk-)/s)
    },
  )

  test.each([
    [[], /"amount":5/],
    [[{ name: 'h', afterToolCall: () => proceed() }], /^The approver edited amount, memo\.$/],
  ])('outlasts a reconciliation, with values only if no handler would have judged them: %#', async (more, note) => {
    const w = world([withKey, asker(), ...more])
    const { id } = await w.answer(await w.once(), true, { input: edit })
    const run = await w.open()
    await new Promise((entered) => run.execute(call(), () => new Promise(entered), { validate }))
    await w.gate.reconcile(id, { by: 'ops', ran: true })
    expect((await w.once()).note).toMatch(note)
  })
})
