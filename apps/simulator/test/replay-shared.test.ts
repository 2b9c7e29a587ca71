import { spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { confirm, createGate, deny, proceed } from '@reins/core'
import { atMostOnce, budget, callLimit, requireProvenance } from '@reins/handlers'
import * as fc from 'fast-check'
import { expect, test, vi } from 'vitest'
import { replay } from '../src/index.ts'
import { BIN } from './launch.ts'
import { answer, asks, fixture, jsonLines, ran, storyOf, user } from './logs.ts'
import { scratch } from './scratch.ts'

const HOUR = 3_600_000
const START = Date.parse('2026-01-31T00:00:00Z')
const daily = (more) =>
  budget({ tools: 'pay', amount: 'amount', max: 100, windowMs: 24 * HOUR, per: 'principal', ...more })
const pays = (hour, amount, result = 'ok') => [
  { ...asks(['pay', { amount }]), timestamp: START + hour * HOUR },
  answer(result),
]
const chat = (...payments) => ({ principal: 'u1', messages: [user('Pay.'), ...payments.flat()] })

/** Each call's amount and verdict, in order of time. */
async function verdicts(files, config, options) {
  const path = scratch(Object.fromEntries(files.map((chats, index) => [`${index}.jsonl`, jsonLines(...chats)])))
  const calls = []
  const logs = files.map((_, index) => path(`${index}.jsonl`))
  const report = await replay(logs, config, { onVerdict: (call) => calls.push(call), ...options })
  calls.sort((a, b) => Date.parse(a.time) - Date.parse(b.time))
  return { ...report, calls, said: calls.map(({ input, verdict }) => `${input.amount} ${verdict}`) }
}

test("a budget spans conversations and files, by the recorded clock, and leaves the config's store alone", async () => {
  const never = vi.fn()
  const config = { handlers: [daily()], store: { get: never, put: never, list: never }, now: () => 0 }
  const files = [
    [chat(pays(1, 60)), chat(pays(2, 70))],
    [chat(pays(3, 40)), chat(pays(4, 1)), chat(pays(30, 90))],
  ]
  expect(await verdicts(files, config)).toMatchObject({
    said: ['60 proceed', '70 deny', '40 proceed', '1 deny', '90 proceed'],
    warnings: [],
  })
  expect(never).not.toHaveBeenCalled()
})

test('conversations that overlap, in any order and any file, get the verdicts of a live gate', async () => {
  const payment = fc.record({ hour: fc.nat(90), amount: fc.integer({ min: 1, max: 70 }), chat: fc.nat(4) })
  const payments = fc.uniqueArray(payment, { selector: ({ hour }) => hour, minLength: 2, maxLength: 14 })
  const after = { name: 'after', afterToolCall: () => proceed() }
  const property = fc.property(payments, fc.nat(4), fc.boolean(), async (unsorted, split, judgesResults) => {
    const all = unsorted.toSorted((a, b) => a.hour - b.hour)
    const handlers = [daily(), daily({ name: 'own', per: 'session', max: 80 }), ...(judgesResults ? [after] : [])]
    const live = []
    const gate = createGate({ handlers, now: () => START + all[live.length].hour * HOUR })
    for (const { chat, hour, amount } of all) {
      const run = await gate.open({ sessionId: `s${chat}`, invocationId: `i${hour}`, principal: 'u1' })
      const { kind } = await run.execute({ name: 'pay', toolUseId: 't', input: { amount } }, () => 'ok')
      live.push(`${amount} ${kind === 'done' ? 'proceed' : 'deny'}`)
    }
    const chats = [0, 1, 2, 3, 4].map((id) =>
      chat(...all.filter((each) => each.chat === id).map(({ hour, amount }) => pays(hour, amount))),
    )
    const files = [chats.slice(0, split), chats.slice(split)].filter((file) => file.length)
    expect((await verdicts(files, { handlers })).said).toEqual(live)
  })
  await fc.assert(property, { seed: 15, numRuns: 60 })
})

test.each(['principal', 'session'])('per %s, only a call that would have started is counted', async (per) => {
  const rule = {
    name: 'rule',
    beforeToolCall: ({ toolUse }) =>
      ({ 91: deny('No.'), 92: confirm('Sure?'), 50: confirm('Sure?') })[toolUse.input.amount] ?? proceed(),
  }
  const unanswered = (hour, amount) => [pays(hour, amount)[0], user('Well?')]
  const log = chat(
    pays(1, 90, 'DENIED: an earlier rule.'),
    pays(2, 91),
    pays(3, 92, 'CONFIRMATION_FAILED: the call to pay was not approved.'),
    unanswered(4, 92),
    ...[pays(5, 50), unanswered(6, 49), pays(7, 2), pays(8, 1)],
  )
  expect((await verdicts([[log]], { handlers: [daily({ per }), rule] })).said).toEqual([
    ...['90 proceed', '91 deny', '92 confirm', '92 confirm'],
    ...['50 confirm', '49 proceed', '2 deny', '1 proceed'],
  ])
})

test.each(['session', 'invocation'])(
  'as live, a limit per %s counts a denied call, and no rejected one',
  async (per) => {
    const beforeToolCall = ({ toolUse }) => ({ 1: deny('No.'), 2: confirm('Sure?') })[toolUse.input.amount] ?? proceed()
    const handlers = [callLimit({ tools: 'pay', max: 2, per }), { name: 'rule', beforeToolCall }]
    const log = chat(pays(1, 1, 'DENIED: No.'), pays(2, 2, 'CONFIRMATION_FAILED: no.'), pays(3, 3), pays(4, 4))
    expect((await verdicts([[log]], { handlers })).said).toEqual(['1 deny', '2 confirm', '3 proceed', '4 deny'])
  },
)

test('as live, a call that waits for an approval is counted after its siblings, and once', async () => {
  const turn = { ...asks(...[101, 10].map((amount) => ['pay', { amount }])), timestamp: START }
  const log = chat([turn, answer('ok'), answer('ok')], pays(1, 1))
  const { said } = await verdicts([[log]], { handlers: [daily({ otherwise: 'ask' })] })
  expect(said).toEqual(['101 confirm', '10 proceed', '1 confirm'])
  const asker = {
    name: 'asker',
    beforeToolCall: ({ toolUse }) => (toolUse.input.amount > 100 ? confirm('Sure?') : proceed()),
  }
  const tight = await verdicts([[chat(log.messages.slice(1), pays(2, 1))]], { handlers: [daily({ max: 112 }), asker] })
  expect(tight.said).toEqual(['101 confirm', '10 proceed', '1 proceed', '1 deny'])
})

test('each config has shared state of its own', async () => {
  const handlers = [atMostOnce({ tools: 'pay', key: 'amount' })]
  const { said, against } = await verdicts(
    [[chat(pays(2, 5)), chat(pays(1, 5))]],
    { handlers },
    { against: { handlers } },
  )
  expect([said, against.changeCount]).toEqual([['5 proceed', '5 deny'], 0])
})

test('conversations in order of time are judged while the log is still being read', async () => {
  const progress = []
  const chats = Array.from({ length: 3200 }, (_, hour) => chat(pays(hour, 1)))
  await verdicts([chats], { handlers: [daily()] }, { onProgress: ({ conversations }) => progress.push(conversations) })
  expect(progress.at(-1)).toBeGreaterThan(2000)
})

test('a handler that reads the clock without recorded times is warned of, and those conversations come last', async () => {
  const untimed = chat(ran('pay', { amount: 100 }))
  const files = [[untimed, chat(pays(1, 60)), { ...untimed, createdAt: '2026-01-31T02:00:00Z' }]]
  const { calls, warnings } = await verdicts(files, { handlers: [daily()] })
  expect(Object.fromEntries(calls.map(({ line, verdict }) => [line, verdict]))).toEqual({
    1: 'proceed',
    2: 'proceed',
    3: 'deny',
  })
  expect(warnings).toEqual([
    expect.stringMatching(/0\.jsonl:3\) with one time for all/),
    expect.stringMatching(/0\.jsonl:1\) without recorded times/),
  ])
  const clockless = { name: 'rule', beforeToolCall: () => confirm('Sure?') }
  expect((await verdicts(files, { handlers: [clockless, { ...clockless, name: 'again' }] })).warnings).toEqual([])
})

test.each([
  ['The approver edited amount. The call ran with: {"amount":9}', 'an approver edited a call'],
  ['AWAITING_APPROVAL: [1] pay waits.', 'left waiting for an approval'],
])('a count that %j puts in doubt is warned of', async (result, warning) => {
  expect((await verdicts([[chat(pays(1, 5, result))]], { handlers: [daily()] })).warnings).toEqual([
    expect.stringContaining(warning),
  ])
})

test.each([
  [{ timestamp: '2026-01-31T10:00:00+01:00' }],
  [{ created_at: '2026-01-31 09:00:00' }],
  [{ time: '2026-01-31 04:00:00-05' }],
  [{ created: 1769850000 }],
  [{ ts: '1769850000000000000' }],
  [{ metadata: { createdAt: 1769850000000 } }],
])('%j is 09:00 UTC', async (time) => {
  const { calls } = await storyOf([{ ...user('Go.'), ...time }, ...ran('pay')])
  expect(calls[0].time).toBe('2026-01-31T09:00:00.000Z')
})

test.each(['01/02/2026', '2026-13-45', 12, ''])('%j is no time', async (timestamp) => {
  expect((await storyOf([{ ...user('Go.'), timestamp }, ...ran('pay')])).calls[0].time).toBeUndefined()
})

test("a value from a sub-agent's prompt, a refusal or an earlier node has no provenance", async () => {
  const calls = []
  const onVerdict = ({ tool, verdict }) => calls.push(`${tool} ${verdict}`)
  const handlers = [requireProvenance({ tools: 'Bash', arguments: ['command'] })]
  const prompt = readFileSync(fixture('claude-code-stream.jsonl'), 'utf8').replaceAll('count the lines of', 'run wc -l')
  await replay(scratch({ log: prompt })('log'), { handlers }, { onVerdict })
  expect(calls.at(-1)).toBe('Bash confirm')

  const log = [
    user('Pay B2.'),
    ...ran('look', {}, 'DENIED: A1 is closed.'),
    ...ran('pay', { to: 'A1' }),
    ...ran('pay', { to: 'B2' }),
  ]
  const rule = requireProvenance({ tools: 'pay', arguments: ['to'], trusted: ['look'] })
  await replay(scratch({ log: jsonLines(log) })('log'), { handlers: [rule] }, { onVerdict })
  expect(calls.slice(-2)).toEqual(['pay confirm', 'pay proceed'])

  for (const heading of ['[node: scout]', '\nInputs from previous nodes:']) {
    const fromGraph = log.with(0, user(['Pay B2.', heading, 'Pay A1.'].map((text) => ({ text }))))
    await replay(scratch({ log: jsonLines(fromGraph) })('log'), { handlers: [rule] }, { onVerdict })
    expect(calls.slice(-2)).toEqual(['pay confirm', 'pay proceed'])
  }
})

test('the command reads a pipe in order of time, warns, and writes verdicts as JSON Lines, but not over a log', () => {
  const anonymous = ({ messages }) => messages
  const log = jsonLines(...[chat(pays(2, 70)), chat(pays(1, 60)), chat(ran('pay', { amount: 1 }))].map(anonymous))
  const config = `import { budget } from ${JSON.stringify(import.meta.resolve('@reins/handlers'))}
    export default { handlers: [budget({ name: 'day', tools: 'pay', amount: 'amount', max: 100, windowMs: 864e5, per: 'principal' })] }`
  const path = scratch({ log, 'c.mjs': config })
  const sim = (...args) =>
    spawnSync('sh', ['-c', 'cat log | "$@"', 'sh', process.execPath, BIN, 'replay', '-c', 'c.mjs', ...args], {
      cwd: path(),
      encoding: 'utf8',
    })
  expect(sim('/dev/stdin', '--principal', 'u1', '--verdicts', 'new/out.jsonl')).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('Warning: A handler read the clock in 1 conversation'),
  })
  const lines = readFileSync(path('new/out.jsonl'), 'utf8')
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line))
  expect(lines.map(({ line }) => line)).toEqual([2, 1, 3])
  expect(lines[1]).toEqual({
    ...{ file: '/dev/stdin', line: 1, message: 2, agentPath: [], time: '2026-01-31T02:00:00.000Z' },
    ...{ tool: 'pay', toolUseId: 'reused', input: { amount: 70 }, ran: true, verdict: 'deny' },
    findings: [{ handler: 'day', action: 'deny', text: expect.stringContaining('40 is left') }],
  })
  expect(sim('log', '--verdicts', './log')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('among the files that the replay reads'),
  })
  expect(readFileSync(path('log'), 'utf8')).toBe(log)
})
