import { readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { Writable } from 'node:stream'
import { SpanStatusCode } from '@opentelemetry/api'
import { BasicTracerProvider, InMemorySpanExporter, SimpleSpanProcessor } from '@opentelemetry/sdk-trace-base'
import { confirm, deny, guide, proceed, ReinsError } from '@reins/core'
import { describe, expect, test } from 'vitest'
import {
  callLimit,
  denyTools,
  HumanInTheLoop,
  jsonLinesAudit,
  redact,
  redactor,
  requireApproval,
  shadow,
} from '../src/index.ts'
import { otelAudit } from '../src/otel/index.ts'
import { emptyFolder } from './empty-folder.ts'
import { rig, setting } from './gate-rig.ts'

const EMAIL = 'ann@example.com'
const fail = (message) => {
  throw new Error(message)
}

/** A gate with both sinks. */
function audited(handlers, options = {}) {
  const to = join(emptyFolder(), 'audit.jsonl')
  const exporter = new InMemorySpanExporter()
  const tracer = new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }).getTracer('test')
  const onDecision = [jsonLinesAudit({ to, ...options }), otelAudit({ tracer, ...options })]
  const text = () => readFileSync(to, 'utf8')
  const lines = () => text().trimEnd().split('\n').map(JSON.parse)
  return { ...rig(handlers, { onDecision }), to, text, lines, spans: () => exporter.getFinishedSpans() }
}

test('a call that its host ran with other arguments is flagged, without their names', async () => {
  const { gate, lines, spans } = audited([])
  const run = await gate.open({ sessionId: 's', invocationId: 'i' })
  const { id } = await run.claim({ name: 'pay', toolUseId: 't', input: { amount: 1 } })
  await run.settle(id, { kind: 'returned', result: 'paid', input: { amount: 1, [EMAIL]: 2 } })
  expect(lines()).toMatchObject([{ outcome: 'done', swapped: true, approvalId: id }])
  expect(JSON.stringify(lines())).not.toContain(EMAIL)
  expect(spans().at(-1).attributes['reins.swapped']).toBe(true)
})

test('a background call is recorded as waiting, and its run with everyone who approved', async () => {
  const ask = requireApproval({ tools: 'pay', approvers: { roles: ['finance'], count: 2 }, background: true })
  const { call, vote, work, lines, spans } = audited([ask], { input: true })
  const { approval } = await call('pay', { amount: 9 }, { principal: 'u1' })
  await vote(approval, 'ann')
  const edited = await vote(approval, 'bo', ['finance', 'lead'], { input: { amount: 5 } })
  await vote(edited, 'cy')
  await work(edited)
  const answers = [
    { by: 'ann', roles: ['finance'] },
    { by: 'bo', roles: ['finance', 'lead'], edited: true },
    { by: 'cy' },
  ]
  expect(lines().filter(({ type }) => type === 'outcome')).toMatchObject([
    { outcome: 'waiting', cause: 'background', approvalId: approval.id, input: { amount: 9 } },
    { outcome: 'done', principal: 'u1', approvalId: edited.id, input: { amount: 5 }, answers },
  ])
  expect(spans().filter(({ name }) => name.startsWith('reins.outcome'))).toMatchObject([
    { attributes: { 'reins.outcome': 'waiting' }, status: { code: SpanStatusCode.UNSET } },
    { attributes: { 'reins.outcome': 'done', 'reins.answered_by': ['ann', 'bo', 'cy'] } },
  ])
})

test('a shadowed rule holds no call, and one that the gate would refuse is recorded as an error', async () => {
  const approvers = ({ toolUse }) => ({ roles: toolUse.input.roles })
  const { call, lines, ran } = audited([shadow(requireApproval({ tools: 'pay', approvers, background: true }))])
  await call('pay', { roles: ['finance'] })
  await call('pay', { roles: [] })
  expect(ran).toHaveLength(2)
  expect(lines().filter(({ type }) => type === 'verdict')).toMatchObject([{ would: 'confirm' }, { action: 'error' }])
})

test('a Deny is recorded, with the handlers that it left out', async () => {
  const { call, lines, spans, to, clock } = audited([denyTools({ tools: 'drop' }), requireApproval({ tools: '*' })])
  await call('drop', { table: 'users' }, { invocationId: 'i', toolUseId: 't', principal: 'u1' })
  const common = { at: '2026-01-01T00:00:00.000Z', point: 'beforeToolCall', sessionId: 's', invocationId: 'i' }
  Object.assign(common, { agentPath: [], principal: 'u1', tool: 'drop', toolUseId: 't', turn: 1 })
  expect(lines()).toEqual([
    { ...common, type: 'verdict', handler: 'deny-tools:drop', action: 'deny', replay: false },
    { ...common, type: 'outcome', outcome: 'blocked', cause: 'deny', skipped: ['require-approval:*'] },
  ])
  expect(statSync(to).mode & 0o077).toBe(0)
  expect(spans()).toMatchObject([
    {
      name: 'reins.verdict deny-tools:drop',
      startTime: [clock.now / 1000, 0],
      attributes: { 'reins.action': 'deny', 'gen_ai.tool.name': 'drop', 'reins.invocation_id': 'i' },
    },
    { name: 'reins.outcome beforeToolCall', attributes: { 'reins.skipped': ['require-approval:*'] } },
  ])
})

test('a made-up session id is no conversation id, for a sub-agent either', async () => {
  const { gate, spans } = audited([denyTools({ tools: 'drop' })])
  for (const sessionIsGenerated of [true, false]) {
    const run = await gate.open({ sessionId: `${sessionIsGenerated}`, invocationId: 'i', sessionIsGenerated })
    const drop = (agent) => agent.execute({ name: 'drop', toolUseId: 'd', input: {} }, () => 'dropped')
    await run.execute({ name: 'delegate', toolUseId: 't', input: {} }, (_, { child }) => drop(child('helper')))
  }
  const ids = spans().map(({ attributes }) => [attributes['gen_ai.conversation.id'], attributes['reins.session_id']])
  expect(ids).toEqual([...Array(4).fill([undefined, 'true']), ...Array(4).fill(['false', undefined])])
})

test.each([
  [new TypeError(EMAIL), 'TypeError'],
  [new (class QuotaError extends Error {})(EMAIL), 'QuotaError'],
  [new ReinsError('timeout', EMAIL), 'timeout'],
  [Object.assign(new Error(), { name: EMAIL }), '_OTHER'],
  [EMAIL, '_OTHER'],
])('only a failed span has an error.type, which holds no text (%#)', async (error, type) => {
  const { call, spans } = audited([{ name: 'broken', onError: 'proceed', beforeToolCall: () => Promise.reject(error) }])
  await call('pay', {})
  expect(spans().map(({ attributes }) => attributes['error.type'])).toEqual([type, undefined])
})

test('who approved what is recorded, and the verdict is in the file before the tool starts', async () => {
  const { call, lines, spans } = audited([requireApproval({ tools: 'pay' })], { input: true })
  const paused = await call('pay', { amount: 9 }, { tool: () => lines().at(-1) })
  expect((await paused.answer('yes', { input: { amount: 5 } })).result).toMatchObject({ type: 'verdict', replay: true })
  const approvalId = paused.approval.id
  expect(lines().filter(({ type }) => type === 'outcome')).toMatchObject([
    { outcome: 'paused', approvalId, input: { amount: 9 } },
    { outcome: 'done', approvalId, input: { amount: 5 }, answers: [{ by: 'lead', response: 'yes', edited: true }] },
  ])
  const { attributes } = spans().at(-1)
  expect(attributes).toMatchObject({ 'reins.answered_by': ['lead'], 'reins.approval_id': approvalId })
  expect(attributes['gen_ai.tool.call.arguments']).toBe('{"amount":5}')
})

test.each([
  ['by default', undefined, undefined],
  ['through a redactor', await redactor(), { to: '[email]', amount: 5 }],
  ['through a filter that throws', () => fail('no'), undefined],
])('an argument that the tool needs is not recorded %s', async (_, input, expected) => {
  const { call, ran, lines, spans } = audited([redact({ at: ['input', 'results', 'answers'] })], { input })
  await call('mail', { to: EMAIL, amount: 5 })
  expect(ran).toEqual([['mail', { to: EMAIL, amount: 5 }]])
  expect(lines().at(-1).input).toEqual(expected)
  expect(spans().at(-1).attributes['gen_ai.tool.call.arguments']).toBe(JSON.stringify(expected))
})

test.each([
  ['with arguments', { input: true }, false],
  ['with a redactor for text', { input: true, text: await redactor() }, false],
  ['with a filter that throws', { text: () => fail('no') }, false],
  ['unless text is true', { text: true }, true],
])('redacted content is not recorded %s', async (_, options, leaks) => {
  const quote = (event) => JSON.stringify(event.result ?? event.toolUse.input)
  const quoting = {
    name: 'quoting',
    onError: 'proceed',
    beforeToolCall: (event) => ({ guided: guide, asked: confirm, thrown: fail })[event.toolUse.name](quote(event)),
    afterToolCall: (event) => fail(quote(event)),
  }
  const shadowed = shadow({ name: 'new', afterToolCall: (event) => deny(quote(event)) })
  const { call, text, spans, lines } = audited([quoting, shadowed, redact()], options)
  const input = { [EMAIL]: EMAIL }
  await call('guided', input)
  await call('thrown', input, { tool: () => fail(EMAIL) })
  await (await call('asked', input)).answer(true, { input, reason: EMAIL })
  await (await call('asked', input)).answer({ note: EMAIL })
  expect(lines().filter(({ type }) => type === 'outcome')).toHaveLength(6)
  expect(spans()).toHaveLength(lines().length)
  expect(text().includes(EMAIL)).toBe(leaks)
  expect(JSON.stringify(spans().map(({ attributes, status }) => [attributes, status])).includes(EMAIL)).toBe(leaks)
  expect(spans().filter(({ status }) => status.code === SpanStatusCode.ERROR)).toHaveLength(2)
})

describe('jsonLinesAudit', () => {
  test('keeps a record on one line, whatever it holds', async () => {
    const { call, text, lines } = audited([], { input: true })
    const note = 'a\n\u2028\u009b\u001b[2J\u202e'
    await call('pay', { note, big: 5n })
    expect(text()).toMatch(/^[ -~]+\n$/)
    expect(lines()[0].input).toEqual({ note, big: '5' })
  })

  test('ends a torn line, follows a rotation, and hands over what it cannot write', async () => {
    const directory = emptyFolder()
    const to = join(directory, 'log')
    writeFileSync(to, '{"torn')
    const lost = []
    const { call, ran } = rig([], { onDecision: jsonLinesAudit({ to, onFailure: (_, line) => lost.push(line) }) })
    await call('a')
    expect(JSON.parse(readFileSync(to, 'utf8').split('\n')[1]).tool).toBe('a')
    renameSync(to, `${to}.1`)
    await call('b')
    expect(JSON.parse(readFileSync(to, 'utf8')).tool).toBe('b')
    rmSync(directory, { recursive: true })
    await call('c')
    expect([lost.map((line) => JSON.parse(line).tool), ran.length]).toEqual([['c'], 3])
    expect(() => jsonLinesAudit({ to })).toThrow(/cannot append to .*ENOENT/)
  })

  test('reports a stream that fails', async () => {
    const to = new Writable({ write: (_line, _encoding, done) => done(new Error('full')) }).on('error', () => undefined)
    const { promise, resolve } = Promise.withResolvers()
    await rig([], { onDecision: jsonLinesAudit({ to, onFailure: resolve }) }).call('a')
    expect((await promise).message).toBe('full')
  })
})

describe('shadow', () => {
  const on = (beforeToolCall) => ({ name: 'new', beforeToolCall })

  test.each([
    ['deny', denyTools({ tools: 'pay' })],
    ['guide', on(() => guide('No.'))],
    ['confirm', new HumanInTheLoop({ ask: () => fail('asked') })],
    ['transform', setting({ amount: 0 })],
    ['interrupt', on((event) => event.interrupt({ name: 'code' }))],
    ['proceed', on((event) => Object.assign(event.toolUse.input, { amount: 0 }) && proceed())],
    ['error', on(() => fail('broken'))],
    ['error', on(() => undefined)],
  ])('records a %s and lets the call run as it was', async (expected, handler) => {
    const { call, ran, lines } = audited([shadow(handler)])
    await call('pay', { amount: 5 })
    expect(ran).toEqual([['pay', { amount: 5 }]])
    expect(lines()[0].would ?? `${lines()[0].action}`).toBe(expected)
    expect(lines()[0].handler).toBe(`shadow:${handler.name}`)
  })

  test('keeps state of its own beside the handler that it may replace', async () => {
    const limit = (max) => callLimit({ tools: 'pay', max, per: 'session' })
    const { call, ran, lines } = audited([shadow(limit(1)), limit(2)], { text: true })
    for (let i = 0; i < 3; i++) await call('pay')
    expect(ran).toHaveLength(2)
    expect(lines().flatMap(({ would }) => would ?? [])).toEqual(['proceed', 'deny', 'deny'])
    expect(lines().find(({ would }) => would === 'deny').text).toBe('The limit for pay is 1 call per session.')
  })

  test('cannot edit a result in place, or leak it through an error', async () => {
    const afterToolCall = ({ result }) => fail(result.content.pop().text)
    const { call, records } = rig([shadow({ name: 'new', afterToolCall })])
    expect((await call('a', {}, { tool: () => EMAIL })).result).toBe(EMAIL)
    expect(records[0].error.stack).not.toContain(EMAIL)
  })

  test('refuses what is not one handler', () => {
    expect(() => shadow([on(proceed)])).toThrow('use list.map(shadow)')
  })
})
