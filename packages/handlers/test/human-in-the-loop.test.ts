import { confirm, createGate, transform } from '@reins/core'
import { describe, expect, test, vi } from 'vitest'
import { HumanInTheLoop } from '../src/index.ts'
import { catchWarnings, messagesOf } from './warnings.ts'

function rig(config, { after = [], tools, ...options } = {}) {
  const gate = createGate({ handlers: [new HumanInTheLoop(config), ...after], ...options })
  const ran = []
  /** The same `id` again is a resume. */
  async function call(name, { input = {}, id = crypto.randomUUID(), sessionId = 's', principal = 'ann' } = {}) {
    const run = await gate.open({ sessionId, invocationId: id, principal, tools: tools?.map((name) => ({ name })) })
    const outcome = await run.execute({ name, toolUseId: 't', input }, (given) => ran.push([name, given]), {
      validate: () => true,
    })
    const answer = async (response, more) => {
      await gate.decide(outcome.approval.id, { response, by: 'lead', ...more })
      return call(name, { input, id, sessionId, principal })
    }
    return { ...outcome, answer }
  }
  return { gate, ran, call }
}

test('by default every call pauses, and only a yes runs it', async () => {
  const { call, ran } = rig()
  const paused = await call('pay', { input: { amount: 5 } })
  expect(paused.approval.prompt).toBe('Approve "pay"?\n  Input: {"amount":5}')
  expect(ran).toEqual([])
  expect((await paused.answer(' YES ')).kind).toBe('done')
  expect((await (await call('pay')).answer('t')).message).toMatch(/^CONFIRMATION_FAILED/)
  expect(ran).toEqual([['pay', { amount: 5 }]])
})

test('one answer also serves another handler’s plain Confirm', async () => {
  const { call } = rig({ enableTrust: true }, { after: [{ name: 'other', beforeToolCall: () => confirm('Sure?') }] })
  const paused = await call('pay')
  expect(paused.approval.questions).toHaveLength(2)
  expect((await paused.answer('y')).kind).toBe('done')
})

test('the prompt shows the arguments after a later Transform', async () => {
  const cap = { name: 'cap', beforeToolCall: () => transform((event) => Object.assign(event.toolUse.input, { n: 1 })) }
  expect((await rig({}, { after: [cap] }).call('pay', { input: { n: 9 } })).approval.prompt).toContain('{"n":1}')
})

test('arguments that cannot be stored block the call', async () => {
  expect((await rig().call('pay', { input: { n: 1n } })).message).toMatch(/^DENIED: .*JSON/)
})

test('ask gets the prompt and the approval, and nothing pauses', async () => {
  const ask = vi.fn(async (_, approval) => approval.toolUse.name === 'read')
  const { call, ran } = rig({ ask })
  expect([(await call('read')).kind, (await call('pay')).kind]).toEqual(['done', 'blocked'])
  expect(ask.mock.calls[0][0]).toContain('Approve "read"?')
  expect(ran).toHaveLength(1)
})

test('evaluate replaces the default answers', async () => {
  const { call } = rig({ evaluate: async (response) => response?.code === 42 })
  expect((await (await call('pay')).answer('yes')).kind).toBe('blocked')
  expect((await (await call('pay')).answer({ code: 42 })).kind).toBe('done')
})

describe('allowedTools', () => {
  test.each([
    [['read'], 'read', 'done'],
    [['read'], 'Read', 'paused'],
    [['read'], 'read_all', 'paused'],
    [['get_*'], 'get_user', 'done'],
    [['get_*'], 'forget_user', 'paused'],
    [['fs.read'], 'fs_read', 'paused'],
    [['fs.{read,stat}'], 'fs.stat', 'done'],
    [['*'], 'github/repos.get', 'done'],
    [['*'], '.hidden', 'done'],
    [['*'], '..', 'done'],
    [['github/*'], 'github/a/.b', 'done'],
    [['!pay'], 'read', 'paused'],
    [['!pay', 'pay', '*'], 'pay', 'paused'],
    [['*', '!Pay'], 'pay', 'paused'],
    [['*', ' ! pay '], 'pay', 'paused'],
    [['*', '!*delete*'], 'fs/../.x/delete\nall', 'paused'],
    [['*', '!fs/*'], 'fs/../rm', 'paused'],
    [['*', '!pay[eu]'], 'pay[eu]', 'paused'],
    [['*', '!pay(eu)'], 'PAY(eu)', 'paused'],
  ])('%j with %j is %s', async (allowedTools, tool, kind) => {
    expect((await rig({ allowedTools }).call(tool)).kind).toBe(kind)
  })

  test('entries that match no tool are reported by name, once', async () => {
    const seen = catchWarnings()
    const { call } = rig({ allowedTools: ['*', 'read', '!Pay', '!dorp_*'] }, { tools: ['read', 'pay', 'drop_table'] })
    await call('read')
    await call('read')
    expect(messagesOf(seen)).toEqual([
      expect.stringMatching(/"!Pay".*"pay" differs/),
      expect.stringContaining('"!dorp_*"'),
    ])
  })
})

describe('the classifier', () => {
  const large = () =>
    vi.fn(({ toolUse }) => ({ requiresHumanInTheLoop: toolUse.input.n > 100, reason: `n is\n${toolUse.input.n}` }))

  test('decides only what the list leaves open, and not again on resume', async () => {
    const classifier = large()
    const { call } = rig({ allowedTools: ['read', '!drop'], classifier })
    expect([(await call('read')).kind, (await call('drop')).kind]).toEqual(['done', 'paused'])
    expect((await call('pay', { input: { n: 1 } })).kind).toBe('done')
    const paused = await call('pay', { input: { n: 500, a: 1 } })
    expect(paused.approval.prompt).toContain('Approve "pay" (n is 500)?')
    expect((await paused.answer(true)).kind).toBe('done')
    expect(classifier).toHaveBeenCalledTimes(2)
  })

  test('its pass holds across another handler’s pause, but not across an edit', async () => {
    const classifier = large()
    const { call } = rig({ classifier }, { after: [{ name: 'other', beforeToolCall: () => confirm('Sure?') }] })
    expect((await (await call('pay', { input: { n: 1 } })).answer(true)).kind).toBe('done')
    expect(classifier).toHaveBeenCalledTimes(1)
    const edited = await (await call('pay', { input: { n: 1 } })).answer(true, { input: { n: 900 } })
    expect(edited.approval.prompt).toContain('n is 900')
  })

  test('is not consulted again when the tool itself pauses and restarts', async () => {
    const classifier = large()
    const { gate } = rig({ classifier })
    const play = async () =>
      (await gate.open({ sessionId: 's', invocationId: 'i' })).execute(
        { name: 'pay', toolUseId: 't', input: { n: 1 } },
        (_, { interrupt }) => interrupt({ name: 'account' }),
      )
    await gate.decide((await play()).approval.id, { response: 'savings', by: 'lead' })
    expect((await play()).result).toBe('savings')
    expect(classifier).toHaveBeenCalledTimes(1)
  })

  test('judges what a later Transform makes of the arguments', async () => {
    const raise = { name: 'raise', beforeToolCall: () => transform((e) => Object.assign(e.toolUse.input, { n: 900 })) }
    expect((await rig({ classifier: large() }, { after: [raise] }).call('pay', { input: { n: 1 } })).kind).toBe(
      'paused',
    )
  })

  test.each([
    ['throws', () => JSON.parse('{')],
    ['rejects', () => Promise.reject(new Error('down'))],
    ['returns nothing', () => undefined],
    ['returns another shape', () => ({ requiresHumanInTheLoop: 0 })],
    ['hangs', () => new Promise(() => undefined)],
  ])('a person is asked when it %s', async (_, classifier) => {
    const seen = catchWarnings()
    const paused = await rig({ classifier, classifierTimeoutMs: 20 }).call('pay')
    expect(paused.approval.prompt).toContain('(the classifier failed)')
    expect((await paused.answer('y')).kind).toBe('done')
    expect(messagesOf(seen)).toEqual([expect.stringContaining('failed on "pay"')])
  })
})

describe('trust', () => {
  test('covers one tool, session and principal until it is revoked', async () => {
    const { call, gate } = rig({ enableTrust: true })
    expect((await (await call('pay')).answer('Trust')).kind).toBe('done')
    expect((await call('pay')).kind).toBe('done')
    const others = [await call('drop'), await call('pay', { sessionId: 'x' }), await call('pay', { principal: 'bob' })]
    expect(others.map(({ kind }) => kind)).toEqual(['paused', 'paused', 'paused'])
    for await (const { id } of gate.trusted()) await gate.revokeTrust(id)
    expect((await call('pay')).kind).toBe('paused')
  })

  test('expires', async () => {
    let time = 0
    const { call } = rig({ enableTrust: true, trustTtlMs: 1000 }, { now: () => time })
    await (await call('pay')).answer('t')
    time = 999
    expect((await call('pay')).kind).toBe('done')
    time = 1000
    expect((await call('pay')).kind).toBe('paused')
  })

  test('is not on offer for a negated tool, and earlier trust does not count', async () => {
    const before = rig({ enableTrust: true })
    await (await before.call('pay')).answer('t')
    const { call, ran } = rig({ enableTrust: true, allowedTools: ['!pay'] }, { store: before.gate.store })
    expect((await (await call('pay')).answer('t')).kind).toBe('blocked')
    expect(ran).toEqual([])
  })

  test('evaluateTrust replaces the words, and a question asked earlier is still judged', async () => {
    const { call } = rig({ enableTrust: true, evaluateTrust: (response) => response === 'always' })
    const [first, second, third] = [await call('pay'), await call('pay'), await call('pay')]
    expect((await first.answer('always')).kind).toBe('done')
    expect((await second.answer('t')).message).toMatch(/^CONFIRMATION_FAILED/)
    expect((await third.answer('y')).kind).toBe('done')
    expect((await call('pay')).kind).toBe('done')
  })
})

test.each([
  [['read'], 'an object of options'],
  [{ allowedTools: 'read' }, 'allowedTools must be an array'],
  [{ allowedTools: ['read', '!'] }, 'allowedTools[1]'],
  [{ evalute: () => true }, '"evalute" is not one of'],
  [{ ask: 'terminal' }, 'ask must be'],
  [{ enableTrust: 'false' }, 'enableTrust must be'],
  [{ trustTtlMs: 0 }, 'trustTtlMs must be'],
  [{ classifier: 'strict' }, 'classifier must be'],
  [{ onError: 'proceed' }, 'would skip the person'],
])('%j is refused at set-up', (config, message) => {
  expect(() => new HumanInTheLoop(config)).toThrow(message)
})
