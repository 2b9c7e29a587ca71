import { confirm, proceed, transform } from '@reins/core'
import { describe, expect, test } from 'vitest'
import { answer, asker, call, calls, collect, echo, FORMATS, onCall, pay, rigFor } from './rig.ts'

describe.each(FORMATS)('approvals over %s', (_, streaming) => {
  const rig = rigFor(streaming)
  const paused = async (...args) => {
    const setup = rig(...args)
    const { stopReason, interrupts } = await setup.agent().invoke('Go')
    expect(stopReason).toBe('interrupt')
    return { ...setup, interrupts, first: interrupts[0] }
  }
  /** Starts a tool that never ends, which is what a dead process looks like from the store. */
  const dieIn = ({ agent, tool }, name, input) =>
    new Promise((started) => {
      agent({ tools: [tool(name, (_, context) => new Promise(() => started(context)))] }).invoke(input)
    })

  test('an ungated and a gated call each run once across a restart, and a repeated answer is harmless', async () => {
    const { agent, ran, first } = await paused([calls(call('look'), pay(1)), echo], [asker])
    expect(first).toMatchObject({ name: 'asker', prompt: 'Run pay?', reason: 'Run pay?', approval: { id: first.id } })
    const result = await agent().invoke([answer(first, 'yes')])
    expect(result).toMatchObject({ stopReason: 'endTurn', text: 'look ok\npay ok', usage: { totalTokens: 30 } })
    expect(await agent().invoke([answer(first, 'yes')])).toEqual(result)
    expect(ran.map(([name]) => name)).toEqual(['look', 'pay'])
  })

  test('three calls answered yes, no, yes in parts run the first and third', async () => {
    const { agent, ran, interrupts } = await paused([calls(pay(1), pay(2), pay(3)), echo], [asker])
    const partial = await agent().invoke([
      answer(interrupts[0], true),
      answer(interrupts[1], false, { reason: 'Too much' }),
    ])
    expect(partial.interrupts.map(({ id }) => id)).toEqual([interrupts[2].id])
    const { text } = await agent().invoke([answer(interrupts[2], true)])
    expect(text).toMatch(/^pay ok\nCONFIRMATION_FAILED.*Too much.*\npay ok$/)
    expect(ran.map(([, { amount }]) => amount)).toEqual([1, 3])
  })

  test('an empty resume uses the answers in the ledger, and pauses again without them', async () => {
    const { agent, gate, ran, first } = await paused([calls(pay(1)), echo], [asker])
    expect((await agent().invoke([])).interrupts).toEqual([first])
    await gate().decide(first.id, { response: true, by: 'lee' })
    expect((await agent().invoke([])).text).toBe('pay ok')
    expect(ran).toHaveLength(1)
  })

  test.each([
    ['is gone', []],
    ['now proceeds', [onCall('asker', () => proceed())]],
  ])('a no holds when the handler that asked %s', async (_, handlers) => {
    const { agent, gate, ran, first } = await paused([calls(pay(1)), echo], [asker])
    const later = agent({ gate: gate({ handlers }) })
    expect((await later.invoke([])).stopReason).toBe('interrupt')
    expect((await later.invoke([answer(first, 'no')])).text).toContain('CONFIRMATION_FAILED')
    expect(ran).toEqual([])
  })

  test('a yes cannot replace a no that was recorded elsewhere', async () => {
    const { agent, gate, ran, first } = await paused([calls(pay(1)), echo], [asker])
    await gate().decide(first.id, { response: false, by: 'lee' })
    await expect(agent().invoke([answer(first, true)])).rejects.toMatchObject({ code: 'already_decided' })
    expect((await agent().invoke([answer(first, false)])).text).toContain('CONFIRMATION_FAILED')
    expect(ran).toEqual([])
  })

  test('an evaluate that resolves to false blocks', async () => {
    const strict = onCall('strict', () => confirm('Code?', { evaluate: async () => false }))
    const { agent, ran, first } = await paused([calls(pay(1)), echo], [strict])
    expect((await agent().invoke([answer(first, 'yes')])).text).toContain('CONFIRMATION_FAILED')
    expect(ran).toEqual([])
  })

  const double = onCall('double', () => transform(({ toolUse }) => (toolUse.input.amount *= 2)))
  test.each([[[asker, double]], [[double, asker]]])(
    'what the person sees is what runs (order %#)',
    async (handlers) => {
      const { agent, ran, first } = await paused([calls(pay(10)), echo], handlers)
      expect(first.approval.toolUse.input).toEqual({ amount: 20 })
      await agent().invoke([answer(first, true)])
      expect(ran).toEqual([['pay', { amount: 20 }]])
    },
  )

  test('an edit is validated, and the model is told of it', async () => {
    const { agent, ran, interrupts } = await paused([calls(pay(10), pay(11)), echo], [asker])
    const edits = [4, 'four'].map((amount, index) => answer(interrupts[index], true, { input: { amount } }))
    const [again] = (await agent().invoke(edits)).interrupts
    expect(again.prompt).toMatch(/not applied.*amount/s)
    expect((await agent().invoke([answer(again, false)])).text).toMatch(/^pay ok\n.*amount.*4/)
    expect(ran).toEqual([['pay', { amount: 4 }]])
  })

  test('one id on several calls gives an approval each, in one turn and the next', async () => {
    const turns = [calls(pay(1, 'x'), call('delete', {}, 'x')), calls(pay(1, 'x'))]
    const { agent, ran, interrupts } = await paused(turns, [asker])
    const next = await agent().invoke([answer(interrupts[0], true), answer(interrupts[1], false)])
    expect(new Set([...interrupts, ...next.interrupts].map(({ id }) => id)).size).toBe(3)
    expect(ran).toEqual([['pay', { amount: 1 }]])
  })

  test('an invented id, another session’s id and another principal are refused, and nothing is recorded', async () => {
    const { agent, gate, ran, first } = await paused(() => calls(pay(1)), [asker])
    const { interrupts } = await agent({ sessionId: 'other' }).invoke('Go')
    const refused = { code: 'not_found' }
    for (const wrong of [{ id: 'invented' }, interrupts[0]]) {
      await expect(agent().invoke([answer(first, true), answer(wrong, true)])).rejects.toMatchObject(refused)
    }
    await expect(agent({ principal: 'eve' }).invoke([answer(first, true)])).rejects.toMatchObject(refused)
    await expect(agent({ sessionId: 'new' }).invoke([])).rejects.toMatchObject(refused)
    expect(await collect(gate().pending())).toHaveLength(2)
    expect(ran).toEqual([])
  })

  test('racing resumers run each call once, and the history has the real results', async () => {
    const script = ({ told }) => (told === 'Go' ? calls(pay(1), pay(2)) : told)
    const { agent, ran, interrupts } = await paused(script, [asker])
    const answers = interrupts.map((interrupt) => answer(interrupt, true))
    const results = await Promise.all([answers, answers.toReversed(), answers].map((list) => agent().invoke(list)))
    expect(ran).toHaveLength(2)
    expect(results.map(({ text }) => text)).toContain('pay ok\npay ok')
    for (const { stopReason } of results) expect(['endTurn', 'conflict', 'inDoubt', 'interrupt']).toContain(stopReason)
    expect(await agent().messages()).toHaveLength(4)
  })

  test('of two messages sent at once, the loser is told and its tool does not run', async () => {
    const { promise, resolve } = Promise.withResolvers()
    const { agent, ran } = rig(({ told }) => (told === 'Slow' ? promise : 'Hi'))
    const slow = agent().invoke('Slow')
    await agent().invoke('Fast')
    resolve(calls(pay(1)))
    expect(await slow).toMatchObject({ stopReason: 'conflict', error: { code: 'conflict' } })
    expect(ran).toEqual([])
  })

  test('a death inside an approved tool leaves it in doubt until it is reconciled', async () => {
    const setup = await paused([calls(pay(1)), echo], [asker])
    const { agent, gate, ran, first } = setup
    await dieIn(setup, 'pay', [answer(first, true)])
    expect(await agent().invoke([])).toMatchObject({ stopReason: 'inDoubt', text: expect.stringContaining(first.id) })
    await gate().reconcile(first.id, { by: 'lee', ran: true, result: 'It was paid.' })
    expect((await agent().invoke([])).text).toContain('It was paid.')
    expect(ran).toHaveLength(1)
  })

  test('a death inside an ungated tool resumes the same turn with the same idempotency key', async () => {
    const setup = rig([calls(call('look')), echo])
    const { idempotencyKey } = await dieIn(setup, 'look', 'Go')
    const tools = [setup.tool('look', (_, context) => context.idempotencyKey)]
    expect((await setup.agent({ tools }).invoke([])).text).toBe(idempotencyKey)
  })

  test('a new message after such a death does not claim that the call never ran', async () => {
    const setup = rig([calls(call('look')), echo])
    await dieIn(setup, 'look', 'Go')
    expect((await setup.agent().invoke('Hello')).text).toContain('may or may not have run')
    expect(setup.ran).toHaveLength(1)
  })

  test('a message in place of an answer cancels the call, and a late yes is refused', async () => {
    const { agent, ran, first } = await paused([calls(call('look'), pay(1)), echo], [asker])
    expect((await agent().invoke('Never mind')).text).toMatch(/^look ok\n.*cancel.*\nNever mind$/i)
    await expect(agent().invoke([answer(first, true)])).rejects.toMatchObject({ code: 'cancelled' })
    expect(ran).toEqual([['look', {}]])
  })

  test('a yes under an aborted signal runs nothing, then or later', async () => {
    const { agent, ran, first } = await paused([calls(pay(1))], [asker])
    expect((await agent().invoke([answer(first, true)], { signal: AbortSignal.abort() })).stopReason).toBe('cancelled')
    expect((await agent().invoke([])).stopReason).toBe('cancelled')
    expect(ran).toEqual([])
  })

  test('a yes after the time limit runs nothing', async () => {
    let time = 0
    const { agent, ran, first } = await paused([calls(pay(1)), echo], [asker], { approvalTtlMs: 10, now: () => time })
    time = 11
    expect((await agent().invoke([answer(first, true)])).text).toMatch(/expired|in time/i)
    expect(ran).toEqual([])
  })

  test('a model that repeats a rejected call gets one prompt and a bounded stop', async () => {
    const { agent, ran, model, first } = await paused(() => calls(pay(1)), [asker], { maxBlockedTurns: 5 })
    expect((await agent().invoke([answer(first, false)])).stopReason).toBe('blocked')
    expect(model.requests).toHaveLength(5)
    expect(ran).toEqual([])
  })

  test('a handler that fails on resume does not cost the answer', async () => {
    const { agent, gate, ran, first } = await paused([calls(pay(1)), echo], [asker])
    const handlers = [onCall('asker', () => Promise.reject(new Error('down')))]
    await expect(agent({ gate: gate({ handlers }) }).invoke([answer(first, true)])).rejects.toThrow(/asker/)
    expect((await agent().invoke([])).text).toBe('pay ok')
    expect(ran).toHaveLength(1)
  })

  test('a tool can pause with a question of its own', async () => {
    const { agent } = rig([calls(call('t')), echo])
    const run = (_, { interrupt }) => interrupt({ name: 'colour', reason: { of: ['red'] } })
    const tools = [{ name: 't', inputSchema: {}, run }]
    const { interrupts } = await agent({ tools }).invoke('Go')
    expect(interrupts).toMatchObject([{ name: 'colour', reason: { of: ['red'] } }])
    expect((await agent({ tools }).invoke([answer(interrupts[0], 'red')])).text).toBe('red')
  })
})
