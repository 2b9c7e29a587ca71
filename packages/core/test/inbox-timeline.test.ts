import { describe, expect, test } from 'vitest'
import { confirm, deny, memoryStore, proceed, transform } from '../src/index.ts'
import { asker, call, code, crashIn, double, on, watched } from './harness.ts'
import { asking, BOSS, CUSTOMER, desk, ESCALATES, FINANCE, finance, TWO } from './inbox-rig.ts'

const [A, B, C] = ['a', 'b', 'c'].map(finance)
const CUSTOM = { evaluate: (response) => response === '1234' }
const edit = (amount) => ({ input: { amount } })

function inWords(step) {
  if (step.type === 'changed') return `${step.handler ?? 'schema'} changed ${step.paths}`
  if (step.type === 'ended') return step.late ? `${step.outcome} late` : step.outcome
  if (step.type === 'reconciled') return step.ran ? 'found run' : 'found unrun'
  if (step.type !== 'answered') return step.type
  const changes = step.changes?.map(({ from, to }) => ` ${from}>${to}`) ?? []
  return `${step.by} ${step.verdict}${changes.join('')}`
}

/** The steps after `proposed`. */
const story = async (d) => (await d.report()).timeline.slice(1).map(inWords).join(', ')

async function waiting(...terms) {
  const d = desk(asking(...terms))
  await d.attempt()
  return d
}

test('a timeline has each time, person, reason, value and process', async () => {
  const d = desk([double, asker()])
  await d.attempt()
  d.clock.now = 5
  await d.say(A, { ...edit(7), reason: 'Too much.' })
  const answered = {
    ...{ type: 'answered', at: 5, ...A, response: true, reason: 'Too much.', verdict: 'approved', ...edit(7) },
    changes: [{ path: 'amount', from: 20, to: 7 }],
  }
  expect((await d.report()).timeline.at(-1)).toEqual(answered)
  d.clock.now = 9
  await d.attempt({ handlers: [asker()] })
  const { timeline, outcome, result } = await d.report()
  expect(timeline).toEqual([
    { type: 'proposed', at: 0 },
    { type: 'changed', at: 0, handler: 'double', paths: ['amount'] },
    { type: 'asked', at: 0, questions: [{ handler: 'ask', kind: 'confirm', prompt: 'ask: 20?' }] },
    answered,
    { type: 'started', at: 9, process: 'web-1' },
    { type: 'ended', at: 9, outcome: 'done' },
  ])
  expect([outcome, result]).toEqual(['done', { status: 'success', content: [{ type: 'text', text: 'run 1' }] }])
})

describe.each([
  ['stands still', 0],
  ['runs', 1],
  ['runs backwards', -1],
])('under a clock that %s', (_, tickMs) => {
  const RESUME = 'resume'
  /** A move is a person's answer, a resume, or a resume under other terms. */
  async function play(terms, ...moves) {
    const d = desk(asking(...terms))
    d.clock.now = 50
    await d.attempt()
    for (const move of moves) {
      d.clock.now += tickMs
      if (move === RESUME) await d.attempt()
      else if (Array.isArray(move)) await d.attempt({ handlers: asking(...move) })
      else await d.say(move)
    }
    return story(d)
  }
  const edits = (who, amount) => ({ ...who, ...edit(amount) })
  const says = (who, response) => ({ ...who, response })
  const THREE = { approvers: { roles: ['finance'], count: 3 } }

  test.each([
    ['a rejection', [[{}], says(A, 'no')], 'asked, a rejected, rejected'],
    ['votes', [[THREE], A, B, A, C, RESUME], 'asked, a approved, b approved, c approved, started, done'],
    ['a yes and then a no', [[TWO], A, says(A, false)], 'asked, a approved, a rejected, rejected'],
    [
      'a refused edit',
      [[{}], edits(A, 'x'), RESUME, edits(A, 5), RESUME],
      'asked, a approved 10>x, edit-refused, asked, a approved 10>5, started, done',
    ],
    ['an edit that meets its rule', [[FINANCE], edits(A, 5), RESUME], 'asked, a approved 10>5, started, done'],
    [
      'a chain of edits that ends where it began',
      [[TWO], A, edits(B, 5), edits(A, 10), B, RESUME],
      'asked, a approved, b approved 10>5, asked, a approved 5>10, asked, b approved, started, done',
    ],
    [
      'a refused edit under a rule',
      [[TWO], edits(A, 'x'), B, RESUME, B, A],
      'asked, a approved 10>x, asked, b approved, edit-refused, asked, b approved, a approved',
    ],
    [
      'a rule that gets stricter twice',
      [[FINANCE], A, [TWO], B, [THREE], C],
      'asked, a approved, asked, b approved, asked, c approved',
    ],
    ['a rule that comes after a yes', [[{}], A, [TWO], B], 'asked, a approved, asked, b approved'],
    ['a rule that comes after an edit', [[{}], edits(A, 5), [TWO], B], 'asked, a approved 10>5, asked, b approved'],
    ['one person at two questions', [[CUSTOM, TWO], says(A, '1234'), RESUME, A], 'asked, a custom, asked, a approved'],
    ['one person under two rules in turn', [[FINANCE], A, [FINANCE, TWO], A], 'asked, a approved, asked, a approved'],
    [
      'an edit that voids earlier votes',
      [[FINANCE, CUSTOM], A, RESUME, says(edits(B, 5), '1234'), RESUME, A],
      'asked, a approved, asked, b custom 10>5, asked, a approved',
    ],
    ['a withdrawal', [[TWO], A, says(CUSTOMER, false)], 'asked, a approved, customer withdrawn, cancelled'],
    [
      'a withdrawal after the yes',
      [[FINANCE], A, says(CUSTOMER, false)],
      'asked, a approved, customer withdrawn, cancelled',
    ],
    ['trust', [[{ trust: {} }], says(A, 'trust'), RESUME], 'asked, a trusted, started, done'],
    ['trust that is not on offer', [[{}], says(A, 'trust')], 'asked, a rejected, rejected'],
    ['a wrong custom answer', [[CUSTOM], says(A, '0000'), RESUME], 'asked, a custom, rejected'],
  ])('%s', async (_, moves, expected) => {
    expect(await play(...moves)).toBe(expected)
  })
})

describe('an escalation', () => {
  test('is told once, in its place, however many questions and rounds have it', async () => {
    const d = await waiting({ ...TWO, ...ESCALATES }, { ...FINANCE, ...ESCALATES })
    await d.say(A)
    expect(await story(d)).toBe('asked, a approved')
    d.clock.now = 100
    expect((await d.report()).timeline.at(-1)).toEqual({ type: 'escalated', at: 100, to: { roles: ['boss'] } })
    await d.say(BOSS, edit(5))
    expect(await story(d)).toBe('asked, a approved, escalated, bo approved 10>5, asked')
  })

  test('whose time came between two rounds is told in the second', async () => {
    const d = await waiting({ ...FINANCE, ...ESCALATES })
    await d.say(A)
    d.clock.now = 200
    expect(await story(d)).toBe('asked, a approved')
    await d.attempt({ handlers: asking({ ...TWO, ...ESCALATES }) })
    await d.say(BOSS)
    expect(await story(d)).toBe('asked, a approved, asked, escalated, bo approved')
  })

  test('is not told after an expiry', async () => {
    const d = await waiting({ ...FINANCE, ...ESCALATES, ttlMs: 50 })
    d.clock.now = 200
    expect([await story(d), (await d.report()).timeline.at(-1).at]).toEqual(['asked, expired', 50])
  })
})

describe('a tool', () => {
  const asksTwice = (_, { interrupt }) => [interrupt({ name: 'first' }), interrupt({ name: 'second' })]

  test('that pauses has its last start told', async () => {
    const d = await waiting({})
    const stories = []
    for (let i = 0; i < 3; i++) {
      await d.say(A)
      await d.attempt({ tool: asksTwice })
      stories.push(await story(d))
    }
    expect(stories).toEqual([
      'asked, a approved, started, asked',
      'asked, a approved, asked, a custom, started, asked',
      'asked, a approved, asked, a custom, asked, a custom, started, done',
    ])
  })

  test('that nobody was asked about had started before it paused, and takes no edit', async () => {
    const d = desk([])
    await d.attempt({ tool: asksTwice })
    expect([await story(d), (await d.report()).whyNoEdit]).toEqual(['started, asked', expect.stringMatching(/started/)])
    await expect(d.say(A, edit(5))).rejects.toMatchObject(code('invalid_input'))
  })

  test('that waits for its sub-agent started after its own question, and before a later one', async () => {
    const d = desk([asker()])
    const tool = (_, { interrupt, child }) => interrupt({ name: 'go' }) && child('clerk').execute(call(), d.tool)
    const present = (handlers = undefined) => d.attempt({ use: call('lookup'), tool, handlers })
    const parent = (await present()).approval.id
    const parentStory = () => story({ report: () => d.gate.inbox.get(parent) })
    await d.say(A)
    await present()
    expect(await parentStory()).toBe('asked, a custom, started')
    await d.say(A)
    await present([asker(), on('added', () => confirm('Still?'))])
    expect(await parentStory()).toBe('asked, a custom, started, asked')
  })

  const fail = () => Promise.reject(new Error('no funds'))
  const withhold = { name: 'withhold', afterToolCall: () => deny('private') }
  const broken = { name: 'broken', afterToolCall: fail }

  test.each([
    ['threw', fail, [], 'failed', /no funds/],
    ['was withheld', () => 'hush', [withhold], 'withheld', /DENIED: private/],
    ['threw and was withheld', () => Promise.reject(new Error('hush')), [withhold], 'withheld', /DENIED: private/],
    ['had its result meet a handler that throws', () => 'hush', [broken], 'withheld', /withheld/],
  ])('that %s', async (_, tool, after, outcome, shown) => {
    const d = desk([asker(), ...after])
    await d.attempt()
    await d.say(A)
    await d.attempt({ tool }).catch(() => {})
    const report = await d.report()
    expect([report.outcome, await story(d)]).toEqual([outcome, `asked, a approved, started, ${outcome}`])
    expect(report.result).toEqual({ status: 'error', content: [{ type: 'text', text: expect.stringMatching(shown) }] })
    expect(JSON.stringify(report)).not.toContain('hush')
  })
})

test.each([
  [false, 'found unrun', 'cancelled', 'not-run'],
  [true, 'found run', 'done', 'ran'],
])('a call in doubt is reconciled (ran: %s), and then its result comes', async (ran, finding, end, reconciledAs) => {
  const d = await waiting({})
  await d.say(A)
  d.clock.now = 3
  const { finish } = await crashIn(d, call(), { principal: 'customer' })
  expect((await d.report()).timeline.at(-1)).toEqual({ type: 'started', at: 3, process: 'web-1' })
  d.clock.now = 4
  await d.gate.reconcile(d.id, { by: 'op', ran, reason: 'Checked.' })
  expect(await story(d)).toBe(`asked, a approved, started, ${finding}, ${end}`)
  d.clock.now = 5
  await finish('paid')
  const { timeline, result, approval } = await d.report()
  expect(timeline.slice(-2)).toEqual([
    { type: 'reconciled', at: 4, by: 'op', ran, reason: 'Checked.' },
    { type: 'ended', at: 5, outcome: 'done', late: true },
  ])
  expect([result.content[0].text, approval.late.reconciledAs]).toEqual(['paid', reconciledAs])
})

describe('who changed the arguments', () => {
  const sets = (name, change, rest = {}) => on(name, () => transform((e) => void change(e.toolUse.input)), rest)

  test('is told for each Transform, final or not, and for the schema', async () => {
    const d = desk([
      sets('tenant', (input) => Object.assign(input, { tenant: 'acme' }), { final: true }),
      asker(),
      double,
      sets('idle', () => {}),
      sets('cap', (input) => Object.assign(input, { amount: 15, to: { ...input.to, bank: 'b' } })),
      sets('undone', (input) => Object.assign(input, { note: 'x' })),
      sets('undoer', (input) => delete input.note),
    ])
    const options = {
      use: call('pay', { amount: 10, to: { name: 'n' } }),
      parse: (input) => ({ unit: 'EUR', ...input }),
    }
    const changes = 'tenant changed tenant, double changed amount, cap changed amount,to.bank, schema changed unit'
    const { approval } = await d.attempt(options)
    expect(await story(d)).toBe(`${changes}, asked`)
    await d.say(A, { input: { ...approval.toolUse.input, amount: 3 } })
    await d.attempt(options)
    expect(await story(d)).toBe(`${changes}, asked, a approved 15>3, started, done`)
  })

  test.each([{}, TWO, { ...TWO, background: true }])('leaves what was redacted unstored, under %j', async (terms) => {
    const written = []
    const store = watched(memoryStore(), (_, args, go) => written.push(args) && go())
    const handlers = [
      sets('index', (input) => Object.assign(input.seen, { [input.card]: true })),
      asker('ask', terms),
      sets('redact', (input) => Object.assign(input, { card: '****', seen: {} })),
      on('last', () => proceed(), { final: true }),
    ]
    const d = desk(handlers, { store, events: true })
    const use = call('pay', { amount: 10, card: 'hush', seen: {} })
    await d.attempt({ use })
    await d.say(A, { input: { amount: 5, card: '****', seen: {} } })
    await d.say(B).catch(() => {})
    if (terms.background) await d.gate.outbox.run(d.id, [{ name: 'pay', parse: (input) => input, run: d.tool }])
    else await d.attempt({ use })
    expect(await story(d)).toMatch(/^redact changed card, asked, a approved 10>5.*done$/)
    expect(JSON.stringify([written, await d.report()])).not.toContain('hush')
  })
})

describe("the tool's schema", () => {
  const SCHEMA = { type: 'object', required: ['amount'] }
  const tools = [
    { name: 'other', inputSchema: {} },
    { name: 'pay', inputSchema: SCHEMA },
  ]
  const broken = () => {
    throw new Error('It has no JSON form.')
  }

  test.each([
    ['is found among the tools', { tools }, SCHEMA],
    ['comes with the call', { tools: broken, inputSchema: async () => SCHEMA }, SCHEMA],
    ['is left out if the tools cannot be listed', { tools: broken }, undefined],
    ['is left out if it has no JSON form', { inputSchema: broken }, undefined],
    ['is left out if it is too long', { inputSchema: () => ({ title: 'x'.repeat(65_536) }) }, undefined],
  ])('%s', async (_, options, expected) => {
    const d = desk([asker()])
    await d.attempt(options)
    const { inputSchema, whyNoEdit } = await d.report()
    expect([inputSchema, whyNoEdit]).toEqual([expected, undefined])
  })

  test('lasts through a second question whose host lists no tools, and goes with the end', async () => {
    const d = desk(asking({}, CUSTOM))
    await d.attempt({ tools })
    await d.say(A)
    await d.attempt()
    expect((await d.report()).inputSchema).toEqual(SCHEMA)
    await d.say(A, { response: '1234' })
    await d.attempt()
    expect((await d.report()).inputSchema).toBeUndefined()
  })

  test('offers no edit without a check, where one blocks the call', async () => {
    const d = desk([asker()])
    await d.attempt({ tools, parse: undefined })
    expect((await d.report()).whyNoEdit).toMatch(/no schema check/)
    await d.say(A, edit(5))
    expect((await d.attempt({ parse: undefined })).message).toMatch(/no schema check/)
    expect((await d.report()).whyNoEdit).toBeUndefined()
  })

  test('offers no edit of a background call that was judged by its conversation', async () => {
    const d = desk([on('reader', (e) => e.messages && proceed()), ...asking({ background: true })])
    await d.attempt()
    expect((await d.report()).whyNoEdit).toMatch(/"reader" judged it by the conversation/)
  })
})
