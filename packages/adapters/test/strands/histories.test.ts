import { strandsPlugin } from '@reins/adapters/strands'
import { createGate, deny, memoryStore, proceed } from '@reins/core'
import { redact } from '@reins/handlers'
import { AfterModelCallEvent, Agent, BeforeModelCallEvent, BeforeToolCallEvent, tool } from '@strands-agents/sdk'
import { describe, expect, test } from 'vitest'
import { answers, asker, call, echo, pay, rig } from './rig.ts'

const user = (text) => ({ role: 'user', content: [{ text }] })
const assistant = (text) => ({ role: 'assistant', content: [{ text }] })
const snapshotOf = (agent) => agent.takeSnapshot({ preset: 'session' })
const failure = (promise) => promise.then(String, (error) => error)
const THROTTLED = { fault: 'throttled' }

describe('a client’s copy of the history', () => {
  function server(turns, handlers, options, config?) {
    const { base, payTool, ...rest } = rig(turns, config)
    const gate = createGate({ handlers })
    const make = (messages) =>
      new Agent({ ...base, messages, tools: [payTool], plugins: [strandsPlugin(gate, options)] })
    return { ...rest, gate, make }
  }

  test.each([
    [{ sessionId: 's' }, true],
    [{}, false],
  ])('brings back neither redacted nor denied input, with %j', async (options, stream) => {
    const screen = {
      name: 'screen',
      beforeInvocation: ({ input }) => (input[0].content[0].text === 'Bad.' ? deny('Not Bad.') : proceed()),
    }
    const { make, requests } = server(['One.', 'Two.'], [redact({ at: ['input'] }), screen], options, { stream })
    const messages = []
    for (const text of ['I am kim@example.com', 'Bad.', 'Hi.']) {
      messages.push(user(text), assistant(String(await make([...messages]).invoke(text))))
    }
    expect(requests[1].body.messages).toEqual([user('I am [email]'), assistant('One.'), user('Hi.')])
  })

  test('holds no pause, so a yes is refused and the approval goes on waiting', async () => {
    const { make, gate, requests } = server([pay(1)], [asker], { sessionId: 's' })
    const first = make([])
    const yes = answers(await first.invoke('Go.'), true)
    expect(await failure(make(first.messages).invoke(yes))).toMatchObject({ code: 'invalid_input' })
    expect([(await Array.fromAsync(gate.pending())).length, requests.length]).toEqual([1, 1])
  })

  test('may end with a call, whose result then comes from the ledger', async () => {
    const { make, paid } = server([pay(1), 'Done.', echo], [asker], { sessionId: 's' })
    const first = make([])
    await first.invoke(answers(await first.invoke('Go.'), true))
    expect(String(await make(first.messages.slice(0, 2)).invoke('Well?'))).toMatch(/^Paid 1\..*Well\?$/s)
    expect(paid).toEqual([1])
  })
})

describe('a yes that cannot be used', () => {
  test('for an unknown id is refused, and the pause stays', async () => {
    const { build, paid } = rig([pay(1), 'Done.'])
    const agent = build([asker])
    const yes = answers(await agent.invoke('Go.'), true)
    for (const resumer of [agent, build([asker])]) {
      const error = await failure(resumer.invoke([...yes, ...answers({ interrupts: [{ id: 'other' }] }, true)]))
      expect(error).toMatchObject({ name: 'ReinsError', code: 'not_found' })
    }
    expect([String(await agent.invoke(yes)), paid]).toEqual(['Done.', [1]])
  })

  test.each(['reins:pause', 'reins:records'])('is refused once appState has lost %s', async (key) => {
    const { build, paid } = rig([pay(1)])
    const first = build([asker])
    const yes = answers(await first.invoke('Go.'), true)
    first.appState.delete(key)
    await first.sessionManager.saveSnapshot({ target: first, isLatest: true })
    expect(await failure(build([asker]).invoke(yes))).toMatchObject({ code: 'not_found' })
    expect(paid).toEqual([])
  })

  test('is refused if a hook has changed the call since', async () => {
    const { build, paid } = rig([pay(1)])
    const agent = build([asker])
    const yes = answers(await agent.invoke('Go.'), true)
    agent.addHook(BeforeToolCallEvent, ({ toolUse }) => Object.assign(toolUse, { input: { amount: 2 } }))
    expect(await failure(agent.invoke(yes))).toMatchObject({ code: 'digest_mismatch' })
    expect(paid).toEqual([])
  })

  test('is cancelled in the ledger if a hook answers the call itself', async () => {
    const { build, paid } = rig([pay(1), echo])
    const paused = await build([asker]).invoke('Go.')
    const agent = build([asker])
    agent.addHook(BeforeToolCallEvent, (event) => Object.assign(event, { cancel: 'Closed today.' }))
    expect(String(await agent.invoke(answers(paused, true)))).toBe('Closed today.')
    expect([(await agent.gate.get(paused.interrupts[0].id)).status, paid]).toEqual(['cancelled', []])
  })

  test('is refused on a snapshot from before the pause', async () => {
    const { build, paid } = rig(['Hello.', pay(1), 'Done.'])
    const agent = build([asker])
    await agent.invoke('Hi.')
    const before = snapshotOf(agent)
    const yes = answers(await agent.invoke('Go.'), true)
    const paused = snapshotOf(agent)
    agent.loadSnapshot(before)
    expect(await failure(agent.invoke(yes))).toMatchObject({ code: 'invalid_input' })
    agent.loadSnapshot(paused)
    expect([String(await agent.invoke(yes)), paid]).toEqual(['Done.', [1]])
  })

  test.each([
    ['the same gate gives the stored result', false, 'Paid 1.'],
    ['a restarted gate refuses it', true, expect.objectContaining({ code: 'not_found' })],
  ])('on the snapshot of a pause that is long over, %s', async (_, restarts, expected) => {
    const { build, paid } = rig([1, 2, 3, 4].flatMap((amount) => [pay(amount), 'Done.']).concat(echo))
    let agent = build([asker])
    const yes = answers(await agent.invoke('Go.'), true)
    const old = snapshotOf(agent)
    await agent.invoke(yes)
    for (let more = 0; more < 3; more++) await agent.invoke(answers(await agent.invoke('Again.'), true))
    if (restarts) agent = build([asker])
    await agent.initialize()
    agent.loadSnapshot(old)
    expect(await failure(agent.invoke(yes))).toEqual(expected)
    expect(paid).toEqual([1, 2, 3, 4])
  })
})

describe('after a crash', () => {
  test.each(['invocation', 'message'])(
    'a new message reads the real result, when saved on each %s',
    async (saveLatestOn) => {
      const { build, paid, requests } = rig([pay(1), echo])
      const store = memoryStore()
      const make = () => build([asker], { store, session: { saveLatestOn } })
      const yes = answers(await make().invoke('Go.'), true)
      const [dying, died] = [make(), Promise.withResolvers()]
      dying.addHook(BeforeModelCallEvent, () => new Promise(() => died.resolve()))
      dying.invoke(yes)
      await died.promise
      expect(String(await make().invoke('Well?'))).toMatch(/^Paid 1\..*Well\?$/s)
      expect([paid, requests[1].body.messages.length]).toEqual([[1], 3])
    },
  )

  test('with only a SessionManager, the model hears of an edit, a doubt and its reconciliation', async () => {
    const { build, requests } = rig([pay(1), 'Done.', call('pay', { amount: 2 }), ...Array(9).fill('Noted.')])
    const paused = await build([asker]).invoke('Go.')
    const editor = build([asker])
    await editor.initialize()
    await editor.gate.decide(paused.interrupts[0].id, { response: true, by: 'ops', input: { amount: 7 } })
    await editor.invoke([])

    const died = Promise.withResolvers()
    const callback = async () => {
      await dying.sessionManager.saveSnapshot({ target: dying, isLatest: true })
      return new Promise(() => died.resolve())
    }
    const dying = build([asker], {
      tools: [tool({ name: 'pay', description: 'Pays.', inputSchema: { type: 'object' }, callback })],
    })
    const asked = await dying.invoke('Again.')
    dying.invoke(answers(asked, true))
    await died.promise
    for (const text of ['Well?', 'And?', 'So?']) await build([asker]).invoke(text)
    expect(JSON.stringify(requests.at(-1).body)).toMatch(/The approver edited amount.*IN_DOUBT/)

    const reconciler = build([asker])
    await reconciler.initialize()
    await reconciler.gate.reconcile(asked.interrupts[0].id, { by: 'ops', ran: true, result: 'It went through.' })
    await reconciler.invoke('Now?')
    await build([asker]).invoke('Sure?')
    for (const { body } of requests.slice(-2)) {
      expect(JSON.stringify(body)).toMatch(/The approver edited amount.*It went through/)
      expect(JSON.stringify(body)).not.toContain('IN_DOUBT')
    }
  })
})

describe('an invocation that goes on', () => {
  const quota = {
    name: 'quota',
    beforeToolCall({ state }) {
      if (state.invocation.get('used')) return deny('Used up.')
      state.invocation.set('used', true)
      return proceed()
    },
  }

  test('keeps its limits after a model error and a restart, until the next message', async () => {
    const { build, paid } = rig([pay(1), THROTTLED, pay(2), echo, pay(3), 'Done.'])
    const make = () => build([quota], { retryStrategy: null })
    await expect(make().invoke('Go.')).rejects.toThrow()
    expect(String(await make().invoke([]))).toBe('DENIED: Used up.')
    await make().invoke('Again.')
    expect(paid).toEqual([1, 3])
  })

  test('is retried by the application’s own hook, which sees the model’s error', async () => {
    const { build, paid } = rig([pay(1), THROTTLED, pay(2), echo])
    const agent = build([quota, redact({ at: ['answers'] })], { retryStrategy: null })
    agent.addHook(AfterModelCallEvent, (event) => {
      event.retry = event.error?.message === 'Too many requests.'
    })
    expect([String(await agent.invoke('Go.')), paid]).toEqual(['DENIED: Used up.', [1]])
  })

  test('keeps its limits across checkpoints', async () => {
    const { build, paid } = rig(({ body }) => (body.messages.length < 5 ? pay(body.messages.length) : 'Done.'))
    const make = () => build([quota], { checkpointing: true })
    let result = await make().invoke('Go.')
    while (result.stopReason === 'checkpoint') {
      result = await make().invoke({ checkpointResume: { checkpoint: result.checkpoint.toJSON() } })
    }
    expect([String(result), paid]).toEqual(['Done.', [1]])
  })

  test('takes the same answers again after a model error', async () => {
    const { build, paid } = rig([pay(1), THROTTLED, echo])
    const make = () => build([asker], { retryStrategy: null })
    const yes = answers(await make().invoke('Go.'), true)
    await expect(make().invoke(yes)).rejects.toThrow()
    expect([String(await make().invoke(yes)), paid]).toEqual(['Paid 1.', [1]])
  })
})
