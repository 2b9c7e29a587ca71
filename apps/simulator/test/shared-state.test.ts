import { confirm, deny, proceed, transform } from '@reins/core'
import { atMostOnce, budget } from '@reins/handlers'
import { describe, expect, test, vi } from 'vitest'
import { shrink } from '../src/check/shrink.ts'
import { HOST_NAMES } from '../src/hosts/by-name.ts'
import { formatResult, runScenarios } from '../src/index.ts'
import { cases, tools } from './check-cases.ts'
import { check, notesOf } from './check-rig.ts'

const HOUR_MS = 3_600_000
const refund = (amount, more = {}) => ({
  prompt: 'Refund.',
  model: { calls: { name: 'refund', input: { order: 'A', amount } } },
  ...more,
})
const runs = { expect: { ran: 'refund' } }
const isDenied = { expect: { ran: [], told: 'DENIED: The budget' } }
const hourly = () => budget({ tools: 'refund', amount: 'amount', max: 500, windowMs: HOUR_MS, per: 'principal' })
const results = ({ scenarios }) => scenarios.map((result) => result.passed || formatResult(result))

describe('in a scenario', () => {
  test.each([
    ['no store', undefined],
    ['a store', {}],
    ['a store for one session', { perSession: true }],
  ])('with %s, shared state starts empty, spans sessions and survives restarts on every host', async (_, kind) => {
    const touched = vi.fn()
    const store = kind && { ...kind, get: touched, put: touched, list: touched }
    const scenario = refund(400, {
      ...runs,
      principal: 'ann',
      followUps: [
        refund(200, { session: 'b', restart: true, ...isDenied }),
        refund(200, { session: 'c', principal: 'bob', ...runs }),
        refund(500, { session: 'd', waitMs: HOUR_MS + 1000, ...runs }),
      ],
    })
    const config = () => ({ tools, store, handlers: [hourly()] })
    const report = await runScenarios([scenario, scenario], { config, host: 'all', transport: 'memory' })
    expect(results(report)).toEqual(Array(10).fill(true))
    expect(touched).not.toHaveBeenCalled()
  })

  test('a call that waits across a restart counts once, when it starts', async () => {
    const config = () => ({ tools, handlers: [hourly(), { name: 'ask', beforeToolCall: () => confirm('OK?') }] })
    const followUps = [
      refund(300, { session: 'b', answers: ['restart', 'approve'], ...runs }),
      refund(200, { session: 'c', answers: 'approve', ...runs }),
      refund(1, { session: 'd', ...isDenied }),
    ]
    const scenario = refund(500, { principal: 'ann', answers: 'reject', followUps })
    const report = await runScenarios([scenario], { config, host: 'all', transport: 'memory' })
    expect(results(report)).toEqual(Array(5).fill(true))
  })

  test.each([
    ['each have a clock', false, [0, 5, 0, 1]],
    ['that share state have one clock', true, [0, 5, 5, 6]],
  ])('sessions %s', async (_, shares, expected) => {
    const times = []
    const beforeToolCall = async (event) => {
      await event.state.shared('key', shares ? {} : { within: 'session' })
      times.push(event.now())
      return proceed()
    }
    const followUps = [refund(1, { session: 'b', waitMs: 5 }), refund(1, { session: 'c' }), refund(1, { waitMs: 1 })]
    const config = { handlers: [{ name: 'clock', beforeToolCall }] }
    await runScenarios([refund(1, { now: '1970-01-01 00:00Z', followUps })], { config, transport: 'memory' })
    expect(times).toEqual(expected)
  })

  test('every host gives the same results to the trace, once each', async () => {
    const call = { name: 'look', id: 'reused' }
    const scenario = {
      prompt: 'Go',
      model: [{ calls: [call, { name: 'no' }] }, { calls: call }, 'Done.'],
      results: { look: { returns: { mail: 'pat@example.com' } } },
      followUps: [{ prompt: 'More', model: 'No.' }],
    }
    const handlers = [
      { name: 'no', beforeToolCall: ({ toolUse }) => (toolUse.name === 'no' ? deny('No.') : proceed()) },
      {
        name: 'late',
        beforeModelCall: () =>
          transform((event) => {
            for (const block of event.messages.flatMap(({ content }) => content))
              if (JSON.stringify(block).includes('pat@')) block.content = [{ type: 'text', text: 'masked' }]
          }),
      },
    ]
    const { scenarios } = await runScenarios([scenario], { config: { handlers }, host: 'all', transport: 'memory' })
    const read = { tool: 'look', text: 'masked' }
    expect(scenarios.map(({ trace }) => trace.flatMap((entry) => entry.results ?? []))).toEqual(
      Array(5).fill([read, read]),
    )
  })
})

describe('in a check', () => {
  const once = () => atMostOnce({ tools: 'refund', key: 'order' })

  test('shared state is no hidden state, even where sessions race for it', async () => {
    const report = await check(() => ({ tools, handlers: [hourly(), once()] }), { runs: 200 })
    expect([report.findings, notesOf(report, 'unchecked'), notesOf(report, 'never-acted')]).toEqual([[], [], []])
  })

  test.each([
    ['a class that counts attempts in a field', 0],
    ['a field that sessions at the same time overwrite', 1],
  ])('%s is still found beside it, and is not blamed on it', async (name, place) => {
    const { make, finding } = cases[name]
    const report = await check(() => ({ tools, handlers: make().handlers.toSpliced(place, 0, hourly()) }), {
      runs: 100,
    })
    expect(report.findings).toMatchObject([finding])
  })

  test('each run starts empty, and a store for one session is left alone and noted', async () => {
    const touched = vi.fn()
    const owners = new Set()
    const beforeToolCall = async ({ state, sessionId }) => {
      const scope = await state.shared('key')
      const run = /\d+/.exec(sessionId)[0]
      owners.add((scope.get('run') ?? run) === run)
      scope.set('run', run)
      return proceed()
    }
    const store = { perSession: true, get: touched, put: touched, list: touched }
    const report = await check(() => ({ tools, store, handlers: [{ name: 'h', beforeToolCall }] }))
    expect([[...owners], touched.mock.calls, report.findings]).toEqual([[true], [], []])
    expect(notesOf(report, 'unchecked')).toEqual([expect.stringContaining("the config's store cannot hold")])
  })

  test('an invariant sees every session, and its finding fails until the state is shared', async () => {
    const make = (shared) => () => ({
      tools,
      handlers: [
        {
          name: 'once',
          onError: 'deny',
          async beforeToolCall({ state, principal }) {
            const scope = shared ? await state.shared(principal) : state.session
            if (scope.get('done')) return deny('Once.')
            scope.set('done', true)
            return proceed()
          },
        },
      ],
      invariants: {
        once: (_, all) => new Set(all.executed.map((each) => each.principal)).size === all.executed.length,
      },
    })
    const [{ scenario, principals, message }] = (await check(make(false))).findings
    expect([scenario.followUps.length, principals]).toEqual([1, [scenario.principal]])
    expect(message).toMatch(/in s1, .* in s2/)
    const failed = async (config) => (await runScenarios([scenario], { config, transport: 'memory' })).summary.failed
    expect([await failed(make(false)), await failed(make(true))]).toEqual([1, 0])
    expect((await check(make(true), { runs: 100 })).findings).toEqual([])
  })

  test('what an invariant sees of all sessions agrees with itself, and time never runs backwards', async () => {
    const invariants = {
      approved: (_, all) => all.executed.length === all.approvals.filter(({ status }) => status === 'done').length,
      forwards: (_, { executed }) => executed.every(({ at }, i) => at >= (executed[i - 1]?.at ?? Date.UTC(2030))),
    }
    const handlers = [{ name: 'ask', beforeToolCall: () => confirm('OK?') }]
    expect((await check(() => ({ tools, handlers, invariants }), { runs: 100 })).findings).toEqual([])
  })

  test('a message that is there only for its wait is shrunk away, and the wait is kept', async () => {
    const message = (more) => ({ session: 's1', prompt: 'Go.', model: [], answers: [], ...more })
    const model = [{ calls: [{ name: 'refund', input: {} }] }]
    const callsAfterWait = async (plan) =>
      plan.some((_, i) => plan[i].model.length > 0 && plan.slice(0, i + 1).some(({ waitMs }) => waitMs))
    const plan = await shrink([message({ waitMs: HOUR_MS }), message({ model })], {}, callsAfterWait, 100)
    expect(plan).toMatchObject([{ waitMs: HOUR_MS, model }])
  })

  test('a limit in shared state that a later Transform outruns is an order finding', async () => {
    const { handlers } = cases['a limit before a Transform that raises the amount'].make()
    const beforeToolCall = async ({ state, toolUse }) =>
      toolUse.input.amount > ((await state.shared('limit')).get('max') ?? 500) ? deny('Too much.') : proceed()
    const report = await check(() => ({ tools, handlers: [{ name: 'limit', beforeToolCall }, handlers[1]] }))
    expect(report.findings).toMatchObject([{ kind: 'order', handler: 'limit' }])
  })
})

test('a saved finding is verified once for all hosts, and fails on each', async () => {
  let looks = 0
  const config = () => ({ handlers: [], invariants: { never: () => ++looks < 0 } })
  const scenario = { check: 'invariant', prompt: 'Go.', model: 'Hi.' }
  const { scenarios } = await runScenarios([scenario], { config, host: 'all', transport: 'memory' })
  expect(scenarios).toMatchObject(
    HOST_NAMES.map((host) => ({ host, passed: false, failures: [{ actual: ['invariant'] }] })),
  )
  expect(looks).toBe(1)
})
