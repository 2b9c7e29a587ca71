import { confirm, proceed } from '@reins/core'
import { callLimit, requireApproval } from '@reins/handlers'
import { expect, test } from 'vitest'
import { runScenarios } from '../src/scenario/run.ts'
import { check, notesOf } from './check-rig.ts'

const inputSchema = { properties: { amount: { type: 'number', minimum: 1 } }, required: ['amount'] }
const tools = [{ name: 'pay', description: 'Pays.', inputSchema, run: () => 'ok' }]
const rule = (name, terms) => ({ name, onError: 'deny', beforeToolCall: () => confirm('Pay?', terms) })
const ran = ({ approvals }) => approvals.filter(({ status }) => status === 'done')
const yeses = ({ votes, answer }) => (votes ?? [answer]).map(({ by }) => by)
const invariants = {
  'two people': (facts) => ran(facts).every((approval) => yeses(approval).length >= 2),
  'not the requester': (facts) => ran(facts).every((approval) => !yeses(approval).includes(facts.principal)),
  'all were asked': (facts) => ran(facts).length === facts.executed.length,
}
const configOf =
  (handlers, more = {}) =>
  () => ({ tools, handlers: handlers(), invariants, ...more })
const broken = ({ findings }) => findings.map(({ invariant, kind }) => invariant ?? kind).sort()

const FINANCE = { roles: ['finance'] }
const ESCALATE = { afterMs: 1234, approvers: { ids: ['cfo'] } }

const POLICIES = {
  'no rule': [[{}], ['not the requester', 'two people']],
  'a count of one': [[{ approvers: FINANCE }], ['two people']],
  'two rules that one person can fit': [[{ approvers: FINANCE }, { approvers: { roles: ['legal'] } }], ['two people']],
  'a named person who also holds the role': [[{ approvers: FINANCE }, { approvers: { ids: ['cfo'] } }], ['two people']],
  'a requester who counts': [[{ approvers: { ...FINANCE, count: 2, requester: true } }], ['not the requester']],
  'two in finance': [[{ approvers: { ...FINANCE, count: 2 }, escalate: ESCALATE, ttlMs: 5000 }], []],
  'any three': [[{ approvers: { count: 3 } }], []],
  'two named people': [[{ approvers: { ids: ['a'] } }, { approvers: { ids: ['b'] } }], []],
}

for (const background of [false, true]) {
  test.each(Object.entries(POLICIES))(`%s (background: ${background})`, async (_, [terms, expected]) => {
    const config = configOf(() => terms.map((each, i) => rule(`rule-${i}`, { ...each, background })))
    const report = await check(config, { runs: 80 })
    expect(broken(report)).toEqual(expected)
    expect(report.tools[0].ran).toBeGreaterThan(5)
    expect(notesOf(report, 'unchecked')).toEqual([])
    const saved = await runScenarios(
      report.findings.map(({ scenario }) => scenario),
      { config },
    )
    expect(saved.summary).toMatchObject({ passed: 0, failed: expected.length })
  })
}

test('the smallest run is one message, one yes and the worker', async () => {
  const { findings } = await check(configOf(() => [rule('rule', { approvers: FINANCE, background: true })]))
  expect(findings[0].scenario.followUps).toBeUndefined()
  expect(findings[0].scenario.answers).toEqual([
    { approve: true, by: 'finance-1', roles: ['finance'] },
    { worker: true },
  ])
})

test('without an invariant, a note says that one person was enough', async () => {
  const notes = async (...terms) => {
    const report = await check(() => ({
      tools,
      handlers: terms.map((approvers, i) => rule(`rule-${i}`, { approvers })),
    }))
    return notesOf(report, 'one-person')
  }
  expect(await notes(FINANCE, { roles: ['legal'] })).toEqual([expect.stringContaining('each of its 2 rules')])
  expect(await notes({ requester: true })).toEqual([expect.stringContaining('who had asked for it')])
  expect(await notes(FINANCE)).toEqual([])
})

test('sample approvers replace the made-up ones', async () => {
  const approvers = [
    { by: 'fay', roles: ['finance'] },
    { by: 'lee', roles: ['legal'] },
  ]
  const handlers = () => [rule('finance', { approvers: FINANCE }), rule('legal', { approvers: { roles: ['legal'] } })]
  const report = await check(configOf(handlers, { samples: { approvers } }))
  expect([broken(report), report.tools[0].ran > 0]).toEqual([[], true])
  await expect(check(configOf(handlers, { samples: { approvers: [{ roles: [] }] } }))).rejects.toThrow(
    'approvers[0].by',
  )
})

test('a note says when the sample approvers cannot meet a rule', async () => {
  const notes = async (terms, ...approvers) => {
    const config = configOf(() => [rule('rule', terms)], { samples: { approvers } })
    return notesOf(await check(config, { runs: 10 }), 'unchecked')
  }
  const two = { approvers: { ...FINANCE, count: 2 } }
  const fay = { by: 'fay', roles: ['Finance'] }
  expect(await notes(two, fay, fay, { by: 'lee', roles: ['finanse'] })).toEqual([expect.stringContaining('Too few')])
  expect(await notes({ ...two, escalate: ESCALATE }, fay, { by: 'CFO' })).toEqual([])
  expect(await notes({ approvers: { count: 2, requester: true } }, fay)).toEqual([])
})

test('calls that need many votes reach the worker about as often as they reach a paused agent', async () => {
  const runsOf = async (background) => {
    const handlers = () => [rule('rule', { approvers: { ...FINANCE, count: 5 }, background })]
    return (await check(configOf(handlers), { runs: 60 })).tools[0].ran
  }
  expect(await runsOf(true)).toBeGreaterThan(0.8 * (await runsOf(false)))
})

test('it reaches an escalation', async () => {
  const handlers = () => [rule('rule', { approvers: FINANCE, escalate: { ...ESCALATE, afterMs: 1e12 } })]
  const never = { 'not the cfo': (facts) => !ran(facts).flatMap(yeses).includes('cfo') }
  expect(broken(await check(configOf(handlers, { invariants: never }), { runs: 200 }))).toEqual(['not the cfo'])
})

test('the shipped handlers are sound in the background', async () => {
  const handlers = () => [
    callLimit({ tools: 'pay', max: 3, per: 'session' }),
    requireApproval({ tools: 'pay', approvers: { count: 2 }, background: true }),
  ]
  const report = await check(configOf(handlers), { runs: 100 })
  expect([broken(report), notesOf(report, 'unchecked')]).toEqual([[], []])
})

test('a handler that needs the conversation only in the worker is found', async () => {
  const late = {
    name: 'late',
    final: true,
    beforeToolCall: (event) => (event.replay && event.messages ? proceed() : proceed()),
  }
  const report = await check(configOf(() => [rule('rule', { background: true }), late], { invariants: {} }))
  expect(report.findings.map(({ kind, handler }) => [kind, handler])).toEqual([['handler-error', 'late']])
})
