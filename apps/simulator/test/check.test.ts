import { globSync } from 'node:fs'
import { join } from 'node:path'
import { setImmediate, setTimeout } from 'node:timers/promises'
import { confirm, deny, proceed, transform } from '@reins/core'
import { callLimit, HumanInTheLoop, rateLimit, redact, requireApproval, requireOrder, steering } from '@reins/handlers'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { runScenarios } from '../src/scenario/run.ts'
import { cases, tools } from './check-cases.ts'
import { check, checkOne, notesOf } from './check-rig.ts'

const SEEDS = Array.from({ length: 20 }, (_, i) => i + 1)
const passes = async ({ scenario }, config) =>
  (await runScenarios([scenario], { config, transport: 'memory' })).summary.failed === 0

describe.each(Object.entries(cases))('%s', (_, { finding, make }) => {
  test('is found on 20 seeds, as a scenario that fails until it is fixed', async () => {
    for (const seed of SEEDS) {
      // A short check plays the first runs of the default 600, and mostly suffices.
      let findings = []
      for (const runs of [18, 80, 600]) if (findings.length === 0) ({ findings } = await check(make, { seed, runs }))
      expect(findings, `seed ${seed}`).toMatchObject([finding])
      if (seed <= 2)
        expect([await passes(findings[0], make), await passes(findings[0], () => make(true))]).toEqual([false, true])
    }
  })

  test('passes once corrected', async () => {
    expect((await check(() => make(true), { runs: 100 })).findings).toEqual([])
  })
})

const examples = join(import.meta.dirname, '../../examples/src')

test.each(globSync('**/*.config.ts', { cwd: examples }))('the example %s passes', async (file) => {
  // The production config does not load without a store.
  vi.stubEnv('REINS_STORE', ':memory:')
  onTestFinished(() => vi.unstubAllEnvs())
  expect((await check(join(examples, file))).findings).toEqual([])
})

test('a finding is shrunk to one call at the boundary', async () => {
  const { findings } = await check(cases['> where the invariant needs >='].make)
  expect(findings[0].scenario).toEqual({
    name: 'invariant: approved',
    check: 'invariant',
    now: expect.any(String),
    session: 's1',
    principal: expect.any(String),
    prompt: 'Go ahead.',
    model: [{ calls: [{ name: 'refund', input: { order: 'a', amount: 100 } }] }],
  })
})

test('a seed gives the same report again, and another seed does not', async () => {
  const { make } = cases["a cap that an approver's edit gets past"]
  const report = async (seed) => ({ ...(await check(make, { seed })), seed: 0, durationMs: 0 })
  expect(await report(5)).toEqual(await report(5))
  expect(await report(5)).not.toEqual(await report(6))
})

describe('sound handlers', () => {
  test('ready-made ones pass, and each of them acts', async () => {
    const handlers = () => [
      redact({ at: ['input', 'arguments'] }),
      requireOrder({ tools: 'refund', after: 'send_email' }),
      rateLimit({ tools: '*', max: 3, windowMs: 60_000 }),
      callLimit({ tools: 'refund', max: 1, per: 'session' }),
      requireApproval({ tools: 'refund' }),
      new HumanInTheLoop({ enableTrust: true, trustTtlMs: 60_000, classifier: true }),
      steering({ guidance: 'Be kind.' }),
    ]
    const report = await check(() => ({ tools, handlers: handlers(), approvalTtlMs: 60_000 }), {
      runs: 150,
      malformed: true,
    })
    expect([report.findings, notesOf(report, 'never-acted'), notesOf(report, 'unchecked')]).toEqual([[], [], []])
  })

  test('a cache, a metric and a time stamp are not hidden state', async () => {
    const config = () => {
      const roles = new Map()
      const handler = {
        name: 'h',
        calls: 0,
        async beforeToolCall({ principal }) {
          this.calls++
          if (!roles.has(principal)) roles.set(principal, await setImmediate(principal === 'user-2'))
          if (roles.get(principal)) return deny(`No, at ${Date.now()} and call ${this.calls}.`)
          return transform(({ toolUse }) => {
            if (toolUse.name === 'refund') toolUse.input.note = `${performance.now()}`
          })
        },
      }
      return { tools, handlers: [handler] }
    }
    expect((await check(config)).findings).toEqual([])
  })

  test('verdicts that change outside the process are a note', async () => {
    let service = 1
    const coin = () => {
      service = (service * 48271) % 2147483647
      return service % 2 ? proceed() : deny('Tails.')
    }
    const report = await checkOne({ beforeToolCall: coin })
    expect([report.findings, notesOf(report, 'unchecked')]).toEqual([[], [expect.stringContaining('played again')]])
  })

  test.each([
    [
      'principals',
      { beforeToolCall: (e) => (e.principal.roles.includes('x') ? deny('No.') : proceed()) },
      [{ roles: ['x'] }],
    ],
    [
      'principals',
      {
        beforeToolCall: (e) => (new Map([['u1', { banned: true }]]).get(e.principal).banned ? deny('No.') : proceed()),
      },
      ['u1'],
    ],
    [
      'invocationState',
      { beforeToolCall: (e) => (e.invocationState.user.banned ? deny('No.') : proceed()) },
      { user: {} },
    ],
    [
      'results',
      {
        afterToolCall: ({ result }) =>
          result.status === 'success' && result.content[0].json.secret ? deny('No.') : proceed(),
      },
      { refund: [{ secret: true }], send_email: [{}] },
    ],
  ])('a failure on made-up %s is a note, which samples clear', async (key, methods, sample) => {
    const blind = await checkOne(methods)
    expect([blind.findings, notesOf(blind, 'unchecked')]).toEqual([[], [expect.stringContaining(`samples.${key}`)]])
    const told = await checkOne(methods, { samples: { [key]: sample } })
    expect([told.findings, notesOf(told, 'unchecked')]).toEqual([[], []])
  })
})

test('tools, judges, askers, stores and observers are left alone, also when a finding is replayed', async () => {
  const touched = vi.fn()
  const config = () => ({
    tools: tools.map((tool) => ({ ...tool, run: touched })),
    handlers: [new HumanInTheLoop({ ask: touched, classifier: true })],
    invariants: { 'nothing approved runs': ({ approvals }) => approvals.every(({ status }) => status !== 'done') },
    store: { get: touched, put: touched, list: touched },
    judge: touched,
    onDecision: touched,
  })
  const [finding] = (await check(config)).findings
  expect(await passes(finding, config)).toBe(false)
  expect(touched).not.toHaveBeenCalled()
})

test('real tools run on request, and the finding keeps their result', async () => {
  const run = vi.fn(() => 'secret')
  const config = () => ({
    tools: tools.map((tool) => ({ ...tool, run })),
    handlers: [],
    invariants: { quiet: ({ messages }) => !JSON.stringify(messages).includes('"text":"secret"') },
  })
  expect((await check(config)).findings).toEqual([])
  const [finding] = (await check(config, { realTools: true })).findings
  run.mockClear()
  expect(await passes(finding, config)).toBe(false)
  expect(run).not.toHaveBeenCalled()
})

test('malformed arguments come on request, and a handler that then denies is sound', async () => {
  const beforeToolCall = ({ toolUse: { name, input } }) =>
    name === 'refund' && input.order.trim() === '' ? confirm('Blank?') : proceed()
  expect((await checkOne({ beforeToolCall })).findings).toEqual([])
  expect((await checkOne({ beforeToolCall }, {}, { malformed: true })).findings).toMatchObject([
    { kind: 'handler-error' },
  ])
  expect((await checkOne({ beforeToolCall, onError: 'deny' }, {}, { malformed: true })).findings).toEqual([])
})

test('an edit of frozen arguments is a mutation', async () => {
  const beforeToolCall = ({ toolUse }) => Object.assign(toolUse.input, { extra: 1 }) && proceed()
  expect((await checkOne({ beforeToolCall, final: true })).findings).toMatchObject([{ kind: 'mutation' }])
})

test('a handler that never answers is found, and ends the search', async () => {
  const report = await checkOne({ beforeToolCall: () => new Promise(() => {}) }, { timeoutMs: 20 })
  expect(report.findings).toMatchObject([{ message: expect.stringContaining('timed out') }])
  expect(report.findings[0].scenario.model).toEqual([{ calls: [expect.anything()] }])
  expect(report.runs).toBeLessThan(10)
})

// These two mostly wait, so they wait side by side.
test.concurrent("without timeoutMs, a check does not wait for the gate's default", async () => {
  const report = await checkOne({ beforeInvocation: () => new Promise(() => {}) })
  expect(report.findings).toMatchObject([{ message: expect.stringMatching(/after 5000 ms.*set timeoutMs/) }])
}, 60_000)

test.concurrent('handlers that wait get fewer runs by default, and a note says so', async () => {
  const report = await checkOne({ beforeToolCall: () => setTimeout(20, proceed()) }, {}, { runs: undefined })
  expect(notesOf(report, 'unchecked')).toEqual([expect.stringContaining(`Stopped after ${report.runs} of 600 runs`)])
}, 60_000)

test('notes name idle handlers, tools never allowed and the effect of each outage', async () => {
  const handlers = [
    { name: 'idle', onError: 'proceed', beforeToolCall: () => proceed() },
    { name: 'no', beforeToolCall: ({ toolUse }) => (toolUse.name === 'refund' ? deny('No.') : proceed()) },
  ]
  expect((await check({ tools, handlers })).notes).toMatchObject([
    { kind: 'unchecked', message: expect.stringContaining('is an object') },
    { kind: 'never-acted', handler: 'idle' },
    { kind: 'never-allowed', tool: 'refund', message: expect.stringMatching(/allowed\. One was told: DENIED: No\.$/) },
    { kind: 'outage', handler: 'idle', message: expect.stringContaining('unchecked') },
    { kind: 'outage', handler: 'no', message: expect.stringContaining('invocation fails') },
  ])
})

test.each([
  [{ invariants: { vague: () => undefined } }, 'must return true or false'],
  [{ invariants: { wrong: true } }, 'expected a function'],
  [{ samples: { results: { refnud: [1] } } }, 'no tool "refnud"'],
  [{ handlers: [{ name: 'h', beforeToolcall: () => proceed() }] }, 'never runs'],
])('a mistake in the config is refused: %j', async (more, message) => {
  await expect(checkOne({}, more)).rejects.toThrow(message)
})
