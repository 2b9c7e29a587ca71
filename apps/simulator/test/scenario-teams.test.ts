import { stripVTControlCharacters } from 'node:util'
import { confirm, deny, proceed, transform } from '@reins/core'
import { describe, expect, test, vi } from 'vitest'
import { HOST_NAMES } from '../src/hosts/by-name.ts'
import { formatHtml } from '../src/report/html.ts'
import { formatResult } from '../src/scenario/format.ts'
import { runScenarios } from '../src/scenario/run.ts'

const HOUR = 3_600_000
const TWO = { roles: ['finance'], count: 2 }
const calls = (...amounts) => ({ calls: amounts.map((amount) => ({ name: 'pay', input: { amount } })) })
const asking = (terms) => ({
  name: 'ask',
  beforeToolCall: ({ toolUse }) => confirm(`Pay ${toolUse.input.amount}?`, terms),
})
const yes = (by, roles = 'finance') => ({ approve: true, by, roles })
const paid = (...amounts) => amounts.map((amount) => ({ name: 'pay', input: { amount } }))
const messages = ({ failures }) => failures.map(({ message }) => message)
const inputSchema = { properties: { amount: { type: 'number', minimum: 1 } }, required: ['amount'] }
const tools = [{ name: 'pay', description: 'Pays.', inputSchema, run: () => expect.unreachable() }]

const report = (scenario, config, host?) =>
  runScenarios([{ prompt: 'Go', principal: 'ann', model: [calls(9), 'Asked.'], ...scenario }], {
    config: { tools, ...config },
    host,
  })
const play = async (scenario, config, host?) => (await report(scenario, config, host)).scenarios[0]

describe.each(HOST_NAMES)('on %s', (host) => {
  const holds = async (scenario, config) => expect((await play(scenario, config, host)).failures).toEqual([])

  test('a pause under a rule takes answers until it is decided', async () => {
    const answers = [yes('Ann'), yes('bo', 'sales'), yes('cy'), yes('CY'), 'restart', yes('di'), 'worker']
    const expected = {
      refused: ['Ann', 'bo'],
      ran: paid(9),
      approvals: { status: 'done', votes: ['cy', 'di'] },
      events: ['asked', 'voted', 'answered', 'ended'],
    }
    await holds({ answers, expect: expected }, { handlers: [asking({ approvers: TWO })], events: true })
  })

  test.each([false, true])('an edit voids the votes before it (background: %s)', async (background) => {
    const answers = [yes('bo'), { edit: { amount: 5 }, by: 'cy', roles: 'finance' }, yes('di'), 'worker']
    const expected = { asked: ['Pay 9?', 'edited'], ran: paid(5), approvals: { status: 'done', votes: ['cy', 'di'] } }
    await holds({ answers, expect: expected }, { handlers: [asking({ approvers: TWO, background })] })
  })

  test('parallel background calls take answers, and run, in the order of the model', async () => {
    const answers = [yes('bo'), { reject: 'Too much', by: 'bo' }, 'silence', yes('bo'), yes('bo'), 'worker']
    const first = { approvals: ['done', 'rejected', 'pending', 'done', 'done'], ran: paid(1, 4, 5) }
    const followUps = [
      { prompt: 'News?', model: 'Some.', answers: [yes('cy'), 'worker'], expect: { told: 'Too much', ran: paid(3) } },
    ]
    const handlers = [asking({ approvers: {}, background: true })]
    await holds({ model: [calls(1, 2, 3, 4, 5), 'Asked.'], answers, expect: first, followUps }, { handlers })
  })

  test('a pause takes its answer before a background call of the same turn', async () => {
    const ask = {
      name: 'ask',
      beforeToolCall: ({ toolUse }) => confirm('Pay?', { background: toolUse.input.amount > 5 }),
    }
    const scenario = { model: [calls(9, 1), 'Asked.'], answers: ['reject', 'approve', 'worker'] }
    await holds({ ...scenario, expect: { ran: paid(9), approvals: ['done', 'rejected'] } }, { handlers: [ask] })
  })

  test('the model is told once how a background call ended, and a repeat before that joins it', async () => {
    const followUps = [
      {
        prompt: 'Again',
        model: [calls(9), 'Still.'],
        answers: ['approve', 'worker'],
        expect: { asked: [], ran: 'pay' },
      },
      { prompt: 'News?', model: [{ when: 'Sent', text: 'Paid.' }], expect: { reply: 'Paid.', approvals: 'done' } },
      { prompt: 'Thanks', model: [{ when: 'Sent', text: 'Paid.' }, 'Bye.'], expect: { reply: 'Bye.', ran: [] } },
    ]
    const scenario = { results: { pay: { returns: 'Sent' } }, expect: { told: 'AWAITING_APPROVAL:' }, followUps }
    await holds(scenario, { handlers: [asking({ background: true })] })
  })
})

describe('a background call', () => {
  const background = (terms, ...more) => ({ handlers: [asking({ background: true, ...terms }), ...more] })

  test('does not run without the worker, or twice with it', async () => {
    const followUps = [
      { prompt: 'News?', model: 'No.', answers: ['worker', 'restart', 'worker'], expect: { ran: 'pay' } },
    ]
    const result = await play(
      { answers: 'approve', expect: { ran: [], approvals: 'answered' }, followUps },
      background(),
    )
    expect([result.failures, result.ran]).toEqual([[], paid(9)])
  })

  test('escalates and expires by the clock', async () => {
    const escalate = { afterMs: HOUR, approvers: { roles: ['on-call'] } }
    const answers = [
      yes('bo', 'on-call'),
      { waitMs: HOUR },
      yes('cy', 'on-call'),
      { waitMs: HOUR },
      yes('di'),
      'worker',
    ]
    const expected = {
      refused: ['bo', 'di'],
      events: ['asked', 'escalated', 'voted', 'ended'],
      approvals: 'expired',
      ran: [],
    }
    const result = await play(
      { answers, expect: expected },
      background({ approvers: TWO, escalate, ttlMs: 1.5 * HOUR }),
    )
    expect(result.failures).toEqual([])
  })

  test('is withdrawn by its requester', async () => {
    const scenario = {
      answers: [yes('bo'), { reject: true, by: 'ann' }, 'worker'],
      expect: { approvals: 'cancelled', ran: [] },
    }
    expect((await play(scenario, background({ approvers: TWO }))).failures).toEqual([])
  })

  test('is withdrawn by its requester after its last vote, and by nobody else', async () => {
    const withdrawnBy = (by) =>
      play(
        { answers: [yes('bo'), yes('cy'), { reject: true, by }, 'worker'], expect: { approvals: 'cancelled' } },
        background({ approvers: TWO }),
      )
    expect(await withdrawnBy('Ann')).toMatchObject({ failures: [], ran: [] })
    expect(messages(await withdrawnBy('di'))).toContain('No question came for these answers')
  })

  test('runs although an answer before the worker had no question, which alone fails the scenario', async () => {
    const scenario = { answers: [yes('bo'), yes('cy'), yes('di'), 'worker'], expect: { ran: 'pay' } }
    const { failures } = await play(scenario, background({ approvers: TWO }))
    expect(failures).toMatchObject([{ where: expect.stringContaining('answers[2]'), actual: [{ by: 'di' }] }])
  })

  test('that cannot be edited says why, and takes the next answer', async () => {
    const reader = { name: 'reader', beforeToolCall: ({ messages }) => (messages ? proceed() : deny('No')) }
    const result = await play({ answers: [{ edit: { amount: 5 } }, 'approve', 'worker'] }, background({}, reader))
    expect(result.failures).toMatchObject([{ actual: [expect.stringContaining('"reader" judged it')] }])
    expect(result.ran).toEqual(paid(9))
  })

  test('goes through the schema and the handlers again after an edit', async () => {
    const cap = { name: 'cap', beforeToolCall: ({ toolUse }) => (toolUse.input.amount > 50 ? deny('No') : proceed()) }
    const answers = [{ edit: { amount: 99 } }, { edit: { amount: -1 } }, 'worker', 'approve', 'worker']
    const result = await play(
      { model: [calls(1, 2), 'Asked.'], answers, expect: { approvals: ['blocked', 'done'] } },
      background({}, cap),
    )
    expect([result.failures, result.ran]).toEqual([[], paid(2)])
  })

  test('stays approved while a handler is down, which fails a scenario that does not expect it', async () => {
    const other = { name: 'other', final: true, beforeToolCall: () => proceed() }
    const down = { prompt: 'News?', model: 'No.', down: 'other', answers: ['approve', 'worker'] }
    const later = { prompt: 'Now?', model: 'No.', answers: 'worker', expect: { ran: 'pay' } }
    const unexpected = await play({ followUps: [down, later] }, background({}, other))
    expect(messages(unexpected)).toEqual(['The worker could not run an approved call'])
    const followUps = [{ ...down, expect: { approvals: 'answered' } }, later]
    expect((await play({ followUps }, background({}, other))).failures).toEqual([])
  })

  test("is left alone by another session's worker and clock", async () => {
    const followUps = [
      { session: 'b', prompt: 'Hi', model: 'Hi.', answers: [{ waitMs: 2 * HOUR }, 'worker'], expect: { events: [] } },
      { prompt: 'News?', model: 'No.', answers: ['approve', 'worker'], expect: { ran: 'pay' } },
    ]
    expect((await play({ followUps }, background({ ttlMs: HOUR }))).failures).toEqual([])
  })

  test("reaches none of the config's notifiers, resume or queue, and has its result redacted", async () => {
    const real = vi.fn()
    const mask = {
      name: 'mask',
      afterToolCall: () => transform(({ result }) => void result.content.fill({ type: 'text', text: '***' })),
    }
    const followUps = [{ prompt: 'News?', model: 'Yes.', expect: { told: '***', neverTold: 'secret' } }]
    const scenario = { results: { pay: { returns: 'secret' } }, answers: ['approve', 'worker'], followUps }
    const result = await play(scenario, {
      ...background({}, mask),
      notify: [real],
      resume: real,
      queue: { open: real },
    })
    expect([result.failures, real.mock.calls]).toEqual([[], []])
  })
})

test.each([
  [{ answers: [yes('bo', 'finanse'), 'silence'] }, 'An answer was not allowed'],
  [{ answers: yes('bo') }, 'a question has no entry in answers'],
  [{ answers: [yes('bo'), yes('cy'), yes('di')] }, 'No question came'],
  [{ answers: [yes('bo'), yes('cy')], expect: { refused: 'bo' } }, 'refused differ'],
  [{ answers: [yes('bo'), yes('cy')], expect: { approvals: { status: 'done', votes: 'bo' } } }, 'approvals differ'],
  [{ answers: [yes('bo'), yes('cy'), 'worker'], expect: { events: 'asked' } }, '`events: true`'],
])('%j fails', async (scenario, message) => {
  const result = await play(scenario, { handlers: [asking({ approvers: TWO })] })
  expect(messages(result)).toEqual([expect.stringContaining(message)])
})

test('the trace and the page show people, waiting and events, with names as text', async () => {
  const answers = [yes('ann'), yes('<i>\u001b[2Jbo'), yes('cy'), 'worker']
  const played = await report(
    { answers, expect: { refused: 'ann' } },
    { handlers: [asking({ approvers: TWO, background: true })] },
  )
  const text = formatResult(played.scenarios[0])
  const page = formatHtml(played)
  for (const output of [stripVTControlCharacters(text), page]) {
    for (const part of [
      'waits',
      'ann asked for this call',
      'cy (finance) approves',
      'still needs 1 more person',
      'ended',
    ])
      expect(output).toContain(part)
  }
  expect([text.includes('\u001b[2J'), page.includes('<i>')]).toEqual([false, false])
})
