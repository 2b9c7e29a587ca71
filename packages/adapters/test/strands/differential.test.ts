// The same handlers and script, on Strands' own `interventions` and on the plugin.
import { readFileSync } from 'node:fs'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { both } from './differential-rig.ts'
import { pay } from './rig.ts'

const onCall = (...moves) => moves.map((move) => ({ beforeToolCall: move }))

// The generators keep clear of the listed differences, bar the two that `comparable` leaves out.
function comparable(seen) {
  const text = JSON.stringify(seen, (key, value) => (key === 'input' ? undefined : value))
  return JSON.parse(text.replace(/(?<=CONFIRMATION_FAILED: )[^"\\]*/g, ''))
}
const side = fc.constantFrom('proceed', 'proceed', 'deny', 'guide', 'double', 'throws')
const byAmount =
  (small, large) =>
  ({ toolUse }) =>
    toolUse.input.amount < 5 ? small : large
const plainRule = fc
  .tuple(side, side)
  .map(([small, large]) => ({ beforeToolCall: byAmount(small, large), onError: 'proceed' }))
const passing = fc.constantFrom({ beforeToolCall: 'proceed' }, { beforeToolCall: 'throws', onError: 'proceed' })
const asks = fc.constantFrom('confirm', 'confirm', 'preapproved', 'proceed', 'deny')
const askingRule = fc.tuple(asks, asks).map(([small, large]) => ({ beforeToolCall: byAmount(small, large) }))
const stacks = fc.oneof(
  fc.array(plainRule, { maxLength: 4 }),
  fc.tuple(fc.array(passing, { maxLength: 2 }), askingRule, passing).map((parts) => parts.flat()),
)
const others = fc.subarray([
  { beforeInvocation: 'proceed' },
  { beforeModelCall: 'proceed' },
  { afterModelCall: 'proceed' },
])
// At most three calls, so that no limit is reached, and no amount twice, so that no rejection is remembered.
const scripts = fc
  .tuple(fc.uniqueArray(fc.integer({ min: 1, max: 9 }), { minLength: 1, maxLength: 3 }), fc.nat(3))
  .map(([amounts, cut]) =>
    [amounts.slice(0, cut), amounts.slice(cut)].filter(({ length }) => length).map((turn) => pay(...turn)),
  )

test('random stacks give the same runs, questions, requests, history and reply', async () => {
  const trial = fc.record({
    rules: fc.tuple(stacks, others).map((parts) => parts.flat()),
    turns: scripts,
    reply: fc.constantFrom(true, ' Yes ', 'y', false, 'no', 'maybe'),
    streaming: fc.boolean(),
  })
  const seen = []
  const property = fc.property(trial, async (trial) => {
    const [native, gated] = await both(trial)
    expect(comparable(gated)).toEqual(comparable(native))
    seen.push(JSON.stringify([native.told, native.asked]))
  })
  await fc.assert(property, { seed: 19, numRuns: Number(process.env.REINS_RUNS ?? 150) })
  for (const word of ['Paid', 'DENIED', 'GUIDANCE', 'CONFIRMATION_FAILED', 'Sure?']) {
    expect(seen.filter((text) => text.includes(word)).length, word).toBeGreaterThan(5)
  }
}, 60_000)

test('a Transform of a result agrees', async () => {
  const [native, gated] = await both({ rules: [{ afterToolCall: 'redact' }] })
  expect(gated).toEqual(native)
  expect(gated.told.at(-1)).toBe('***')
})

test.each([
  ['beforeInvocation', 'deny', 'DENIED: No.'],
  ['beforeInvocation', 'guide', 'GUIDANCE: [h0] Otherwise.'],
  ['beforeModelCall', 'deny', 'DENIED: No.'],
])('%s ends with the same reply on %s', async (point, move, reply) => {
  for (const seen of await both({ rules: [{ [point]: move }] }))
    expect(seen).toMatchObject({ reply, ran: [], told: [] })
})

const has = (text) => expect.stringContaining(text)
const lacks = (text) => expect.not.stringContaining(text)
const lastTold = (text) => ({ told: ['Go.', text] })

/** The name in the docs, the trial, what Strands does, and what Reins does. */
const DIFFERENCES = [
  ['Confirm, then Deny', { rules: onCall('confirm', 'deny') }, { asked: ['h0: Sure?'] }, { asked: [] }],
  ['Confirm with Guide', { rules: onCall('guide', 'confirm') }, { asked: ['h1: Sure?'] }, { asked: [] }],
  [
    'Two Confirms',
    { rules: onCall('confirm', 'confirm') },
    { asked: ['h0: Sure?', 'h1: Sure?'] },
    { asked: [has('h0')], ran: [1] },
  ],
  [
    'Transform of arguments',
    { rules: onCall('double') },
    { history: has('"amount":2') },
    { history: has('"amount":1'), ran: [2] },
  ],
  ['Transform, then Confirm', { rules: onCall('double', 'confirm') }, { ran: [4] }, { ran: [2] }],
  [
    'Confirm, then Transform',
    { rules: onCall(byAmount('confirm', 'deny'), 'double'), turns: [pay(4)] },
    { ran: [8] },
    { ran: [], asked: [] },
  ],
  [
    'A handler changes its mind on resume',
    { rules: onCall(['confirm', 'proceed']), reply: false },
    { ran: [1] },
    { ran: [] },
  ],
  [
    'A rejection',
    { rules: onCall('confirm'), reply: false },
    lastTold('CONFIRMATION_FAILED: Sure?'),
    lastTold('CONFIRMATION_FAILED: the call to pay was not approved.'),
  ],
  ['Async `evaluate`', { rules: onCall('asyncNo') }, { ran: [1] }, { ran: [] }],
  [
    'A rejected call is repeated',
    { rules: onCall('confirm'), turns: [pay(1), pay(1)], reply: false },
    { asked: Array(2).fill('h0: Sure?') },
    { asked: ['h0: Sure?'] },
  ],
  [
    'A message during a pause',
    { rules: onCall('confirm'), message: 'Stop.' },
    { stopReason: 'threw TypeError' },
    { ran: [], ...lastTold(has('CANCELLED')) },
  ],
  [
    'beforeInvocation on resume',
    { rules: [{ beforeInvocation: ['proceed', 'deny'] }, ...onCall('confirm')] },
    { ran: [] },
    { ran: [1] },
  ],
  ['Arguments that break the schema', { rules: onCall('spoil') }, { ran: ['many'] }, { ran: [] }],
  [
    'One id for two calls',
    { rules: onCall('confirm'), turns: [{ calls: pay(1, 2).calls.map((call) => ({ ...call, id: 'same' })) }] },
    { asked: ['h0: Sure?'], ran: [1, 2] },
    { asked: Array(2).fill('h0: Sure?') },
  ],
  [
    'A handler throws',
    { rules: onCall('throws'), turns: [pay(1), pay(2)] },
    { ran: [2] },
    { ran: [], stopReason: 'threw ReinsError' },
  ],
  [
    "`onError: 'deny'`",
    { rules: [{ beforeToolCall: 'throws', onError: 'deny' }] },
    lastTold(has('Down.')),
    { ran: [], ...lastTold(lacks('Down.')) },
  ],
  [
    'An unknown or misplaced action',
    { rules: onCall('nothing') },
    { ran: [1] },
    { ran: [], stopReason: 'threw ReinsError' },
  ],
  ['Deny after a tool', { rules: [{ afterToolCall: 'deny' }] }, lastTold('Paid 1.'), lastTold(has('DENIED: No.'))],
  [
    'Deny after the model',
    { rules: [{ afterModelCall: 'deny' }] },
    { ran: [1], reply: 'Done.' },
    { ran: [], reply: 'DENIED: No.' },
  ],
  [
    'A blocked invocation',
    { rules: [{ beforeModelCall: 'deny' }] },
    { stopReason: 'endTurn', history: has('Go.') },
    { stopReason: 'guardrailIntervened', history: '[]' },
  ],
  [
    'Guide at a model point',
    { rules: [{ afterModelCall: ['guide'] }] },
    { history: has('Otherwise.') },
    { history: lacks('Otherwise.'), ...lastTold(has('Otherwise.')) },
  ],
  [
    'Endless Guides or blocks',
    { rules: onCall('guide'), turns: Array(12).fill(pay(1)) },
    { reply: 'Done.' },
    { stopReason: 'guardrailIntervened' },
  ],
]

test.each(DIFFERENCES)('differs as listed: %s', async (_, trial, strands, reins) => {
  const [native, gated] = (await both(trial)).map((seen) => ({ ...seen, history: JSON.stringify(seen.history) }))
  expect(native).toMatchObject(strands)
  expect(gated).toMatchObject(reins)
})

test('the docs list exactly these differences', () => {
  const page = readFileSync(new URL('../../../../docs/migrating-from-strands.md', import.meta.url), 'utf8')
  const rows = page
    .split('## Differences')[1]
    .split('\n## ')[0]
    .match(/(?<=^\| ).*?(?= \|)/gm)
  expect(rows.slice(1)).toEqual(DIFFERENCES.map(([name]) => name))
})
