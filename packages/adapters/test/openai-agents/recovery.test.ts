import { Agent, assistant, MemorySession, Runner, RunState, tool, toolNamespace } from '@openai/agents'
import { deny, memoryStore, proceed, transform } from '@reins/core'
import { describe, expect, test } from 'vitest'
import { z } from 'zod'
import { asking, call, echo, rig } from './rig.ts'

const agentWith = (...tools) => new Agent({ name: 'main', tools })
const payment = call('pay', { amount: 1 })
const user = (content) => ({ role: 'user', content })
const sessionOf = (initialItems = []) => new MemorySession({ sessionId: 'chat', initialItems })
/** The SDK resumes no withheld turn from text on a session that has transactions. */
const plainSession = (items) => Object.assign(sessionOf(items), { applyHistoryTransaction: undefined })
const halving = {
  name: 'halve',
  beforeToolCall: ({ toolUse }) =>
    toolUse.name === 'pay'
      ? transform((e) => {
          e.toolUse.input.amount /= 2
        })
      : proceed(),
}

/** The results in the model's last request. */
const resultsIn = (requests) =>
  requests
    .at(-1)
    .body.input.filter(({ type }) => type === 'function_call_output')
    .map(({ output }) => (typeof output === 'string' ? output : output.map(({ text }) => text).join('\n')))

/** A store whose next call of one kind fails, once it is armed. */
function failingStore() {
  const store = memoryStore()
  const fails = { when: undefined }
  const failing = new Proxy(store, {
    get:
      (_, method) =>
      (...args) => {
        if (!fails.when?.(method, args)) return store[method](...args)
        return Promise.reject(new Error('The store is down.'))
      },
  })
  return { store: failing, fails }
}

describe.each([false, true])('streaming: %s', (stream) => {
  const passes = { name: 'ok', execute: async () => ({ tripwireTriggered: false }) }
  const SETUPS = {
    'a plain call': { turns: [payment], build: (pay) => agentWith(pay()) },
    'a stand-in': { turns: [payment], handlers: [halving], build: (pay) => agentWith(pay()) },
    'a call whose id was used before': {
      turns: ['look', 'pay'].map((name) => ({ calls: [{ name, toolUseId: 'same', input: { amount: 1 } }] })),
      build: (pay) => agentWith(pay(), pay({ name: 'look', execute: () => 'seen' })),
    },
    'a call after a handoff': {
      turns: [call('transfer_to_clerk'), payment],
      build: (pay) => new Agent({ name: 'main', handoffs: [new Agent({ name: 'clerk', tools: [pay()] })] }),
    },
    'a sub-agent': {
      turns: [call('clerk', { input: 'Pay' }), payment, echo],
      build: (pay) => agentWith(new Agent({ name: 'clerk', tools: [pay()] }).asTool({})),
    },
    'a call that the SDK keeps out of the session': {
      turns: [{ calls: ['look', 'pay'].map((name) => ({ name, input: { amount: 1 } })) }],
      build: (pay) =>
        agentWith(pay(), pay({ name: 'look', execute: () => 'seen' })).clone({
          outputGuardrails: [passes],
          toolUseBehavior: { stopAtToolNames: ['other'] },
        }),
    },
  }

  describe.each(Object.keys(SETUPS))('%s', (name) => {
    const { turns, handlers = [], build } = SETUPS[name]
    const start = (options = {}) =>
      rig([...turns, 'Done', 'Hello', 'Hello'], [...handlers, asking('pay')], { stream, ...options })

    test('that ran before a crash has its real result after a new message', async () => {
      const { run, answer, pay, ran, requests } = start()
      const first = plainSession()
      const paused = await run(build(pay), 'Go', { session: first })
      const saved = await first.getItems()
      const dying = Object.assign(plainSession(saved), {
        addItems: () => Promise.reject(new Error('died')),
      })
      await expect(answer(paused, build(pay), [true], { session: dying })).rejects.toThrow('died')
      const session = sessionOf(saved)
      for (const message of ['Well?', 'Sure?']) {
        await run(build(pay), message, { session })
        expect(resultsIn(requests).filter((text) => !/seen|assistant/.test(text))).toEqual(['paid'])
      }
      expect(ran).toHaveLength(1)
    })

    test.each([{ sessionId: 'chat' }, {}])('has it in a history passed as input too: %j', async (options) => {
      const { run, answer, pay, requests } = start(options)
      const paused = await run(build(pay), 'Go')
      const history = JSON.parse(JSON.stringify(paused.history))
      await answer(paused, build(pay), [true])
      await run(build(pay), [...history, user('Well?')])
      expect(resultsIn(requests).at(-1)).toBe('paid')
      expect(JSON.stringify(requests.map(({ body }) => body))).not.toMatch(/reins|WAITING/)
    })

    test('is cancelled by a new message that has no session, only the history', async () => {
      const { run, gate, pay, requests } = start()
      const { history } = await run(build(pay), 'Go')
      await run(build(pay), [...JSON.parse(JSON.stringify(history)), user('Never mind')])
      expect(resultsIn(requests).at(-1)).toMatch(/new message/)
      expect((await gate.list({ status: 'pending' })).approvals).toEqual([])
    })
  })

  test('a namespaced call has its real result', async () => {
    const turns = [call('pay', { amount: 1 }), 'Done', 'Hello']
    const { run, answer, pay, requests, modelProvider } = rig(turns, [asking('bank.pay')], {
      stream,
      sessionId: 'chat',
    })
    const real = await modelProvider.getModel('m')
    const name = (output) =>
      output.map((item) => (item.type === 'function_call' ? { ...item, namespace: 'bank' } : item))
    const model = {
      getResponse: (request) => real.getResponse(request).then((one) => ({ ...one, output: name(one.output) })),
      async *getStreamedResponse(request) {
        for await (const event of real.getStreamedResponse(request)) {
          if (event.type === 'response_done') event.response.output = name(event.response.output)
          yield event
        }
      },
    }
    const tools = toolNamespace({ name: 'bank', description: 'Banking.', tools: [pay()] })
    const agent = new Agent({ name: 'main', model, tools })
    const paused = await run(agent, 'Go')
    await answer(paused, agent, [true])
    await run(agent, [...paused.history, user('Well?')])
    expect(resultsIn(requests)).toEqual(['paid'])
  })

  test('another principal’s copy of the history cancels nothing, and learns nothing', async () => {
    const { run, gate, pay, requests } = rig([payment, 'Hi'], [asking('pay')], { stream, principal: ({ id }) => id })
    const { history } = await run(agentWith(pay()), 'Go', { context: { id: 'ann' } })
    await run(agentWith(pay()), [...history, user('Never mind')], { context: { id: 'bob' } })
    expect(resultsIn(requests)).toEqual([expect.stringMatching(/may or may not have run/)])
    expect((await gate.list({ status: 'pending' })).approvals).toHaveLength(1)
  })

  test('context that was added to the session after the pause hides no call', async () => {
    const { run, pay, requests } = rig([payment, 'Hi'], [asking('pay')], { stream })
    const session = sessionOf()
    await run(agentWith(pay()), 'Go', { session })
    await session.addItems([{ role: 'system', content: 'It is Monday.' }])
    await run(agentWith(pay()), 'Never mind', { session })
    expect(resultsIn(requests)).toEqual([expect.stringMatching(/^CANCELLED/)])
  })

  describe.each([
    ['a read', (method) => method === 'get'],
    ['the claim', (method, [, value]) => method === 'put' && value.includes('"running"')],
  ])('after the store failed on %s', (_, isHit) => {
    async function failedResume() {
      const { store, fails } = failingStore()
      const test = rig([payment, echo, 'Hi'], [asking('pay')], { stream, store })
      const [agent, session] = [agentWith(test.pay()), sessionOf()]
      const { state } = await test.run(agent, 'Go', { session })
      const text = state.toString()
      const [{ approval }] = await test.runner.approvals(state)
      await test.gate.decide(approval.id, { response: true, by: 'boss' })
      fails.when = isHit
      await expect(test.run(agent, state, { session })).rejects.toThrow(/store is down/)
      fails.when = undefined
      return { ...test, agent, session, state, text }
    }

    test.each(['object', 'text'])('the state’s %s resumes, and later turns read the result', async (form) => {
      const { run, agent, session, state, text, ran, requests } = await failedResume()
      const again = form === 'object' ? state : await RunState.fromString(agent, text)
      expect((await run(agent, again, { session })).finalOutput).toBe('paid')
      await run(agent, 'Well?', { session })
      expect([resultsIn(requests), ran.length]).toEqual([['paid'], 1])
    })

    test('a new message cancels the call', async () => {
      const { run, agent, session, requests } = await failedResume()
      await run(agent, 'Never mind', { session })
      expect(resultsIn(requests)).toEqual([expect.stringMatching(/^CANCELLED/)])
    })
  })

  test.each(['input', 'session'])(
    'input that was redacted or denied stays so in a raw copy in the %s',
    async (where) => {
      const screen = {
        name: 'screen',
        beforeInvocation({ input }) {
          if (JSON.stringify(input).includes('banned')) return deny('no')
          return transform((e) => {
            for (const block of e.input[0].content) block.text = block.text.replace('4111', '[card]')
          })
        },
      }
      const { run, requests } = rig(() => 'Hi', [screen], { stream, sessionId: 'chat' })
      const copy = []
      for (const message of ['Card 4111', 'banned', 'Thanks']) {
        const session = where === 'session' ? sessionOf(copy) : undefined
        const { finalOutput } = await run(agentWith(), session ? message : [...copy, user(message)], { session })
        copy.push(user(message), assistant(finalOutput))
      }
      const sent = JSON.stringify(requests.at(-1).body.input)
      expect(sent).toMatch(/Card \[card\].*Hi.*Thanks/)
      expect(sent).not.toMatch(/4111|banned|DENIED/)
    },
  )

  test('the application’s retries, input filter and error text still apply', async () => {
    const watch = { name: 'watch', afterModelCall: () => proceed(), afterToolCall: () => proceed() }
    const { run, pay, requests, modelProvider } = rig([payment, echo], [watch], { stream })
    const real = await modelProvider.getModel('m')
    let attempts = 0
    const flaky = (method) => (request) => {
      if (++attempts === 1) throw new Error('Throttled.')
      return real[method](request)
    }
    const agent = agentWith(
      pay({ execute: () => Promise.reject(new Error('secret')), errorFunction: () => 'Masked' }),
    ).clone({
      model: { getResponse: flaky('getResponse'), getStreamedResponse: flaky('getStreamedResponse') },
      modelSettings: { retry: { maxRetries: 1, backoff: { initialDelayMs: 0 }, policy: () => true } },
    })
    const callModelInputFilter = ({ modelData }) => ({ ...modelData, instructions: 'Filtered' })
    const { finalOutput } = await run(agent, 'Go', { callModelInputFilter })
    expect([finalOutput, attempts, requests.at(-1).body.instructions]).toEqual(['Masked', 3, 'Filtered'])
  })

  test('a regenerated turn leaves one question, and inherits no rejection', async () => {
    const turns = ({ told }) =>
      told === 'Go' ? { calls: [{ name: 'pay', toolUseId: 'c', input: { amount: 1 } }] } : told
    const { run, answer, gate, pay } = rig(turns, [asking('pay')], { stream, sessionId: 'chat' })
    await answer(await run(agentWith(pay()), 'Go'), agentWith(pay()), ['no'])
    await run(agentWith(pay()), 'Go')
    const last = await run(agentWith(pay()), 'Go')
    expect((await gate.list({ status: 'pending' })).approvals).toHaveLength(1)
    expect((await answer(last, agentWith(pay()), [true])).finalOutput).toBe('paid')
  })

  test('an ungated run sends the provider nothing of the mark on a paused history', async () => {
    const { run, pay, requests, modelProvider } = rig([payment, 'Hi'], [asking('pay')], { stream })
    const { history } = await run(agentWith(pay()), 'Go')
    expect(history.at(-1).reins.calls).toHaveLength(1)
    await new Runner({ modelProvider, tracingDisabled: true }).run(agentWith(), [...history, user('Hello')])
    expect(JSON.stringify(requests.at(-1).body)).not.toMatch(/reins|pay/)
  })

  test('a pause whose tool is gone loads with restore, and the other call still runs', async () => {
    const both = { calls: ['pay', 'send'].map((name) => ({ name, input: { amount: 1 } })) }
    const { run, runner, pay, requests } = rig([both, 'Done'], [asking('pay'), { ...asking('send'), name: 'too' }], {
      stream,
    })
    const text = (await run(agentWith(pay(), pay({ name: 'send' })), 'Go')).state.toString()
    const agent = agentWith(pay())
    await expect(RunState.fromString(agent, text)).rejects.toThrow('Tool send not found')
    const state = await runner.restore(agent, text)
    for (const item of state.getInterruptions()) state.approve(item)
    await run(agent, state)
    expect(resultsIn(requests)).toEqual(['paid', expect.stringMatching(/Unknown tool "send"/)])
    expect(requests.at(-1).body.tools.map(({ name }) => name)).toEqual(['pay'])
  })

  test('the bytes stored for a call do not grow with the conversation', async () => {
    const { store, fails } = failingStore()
    const written = []
    fails.when = (method, [, value]) => void (method === 'put' && written.push(written.pop() + value.length))
    const edit = {
      name: 'edit',
      beforeInvocation: () => transform(({ input }) => void input[0].content.push({ type: 'text', text: '!' })),
    }
    const { run, answer, pay } = rig(({ told }) => (told === 'paid' ? 'Done' : payment), [edit, asking('pay')], {
      stream,
      store,
    })
    const session = sessionOf()
    for (let round = 0; round < 8; round++) {
      written.push(0)
      await answer(await run(agentWith(pay()), `Go ${round}`, { session }), agentWith(pay()), [true], { session })
    }
    expect(written[1]).toBeGreaterThan(0)
    expect(written[7]).toBeLessThan(written[1] * 1.1)
  })

  test('a yes on a gate that has lost its store is an error', async () => {
    const { run, pay } = rig([payment], [asking('pay')], { stream })
    const paused = await run(agentWith(pay()), 'Go')
    const other = rig([], [asking('pay')], { stream })
    await expect(other.answer(paused, agentWith(pay()), [true])).rejects.toThrow(/shares the store/)
  })

  test('an edit is known on later turns, and a reconciliation after the user wrote first', async () => {
    const { run, answer, runner, gate, pay, requests } = rig([payment, 'A', payment, 'B', 'C'], [asking('pay')], {
      stream,
    })
    const session = sessionOf()
    const edited = await run(agentWith(pay()), 'Go', { session })
    const [first] = await runner.approvals(edited.state)
    await gate.decide(first.approval.id, { response: true, by: 'boss', input: { amount: 77 } })
    await answer(edited, agentWith(pay()), [], { session })

    const paused = await run(agentWith(pay()), 'Again', { session })
    const [{ approval }] = await runner.approvals(paused.state)
    const started = Promise.withResolvers()
    void answer(paused, agentWith(pay({ execute: () => new Promise(started.resolve) })), [true], { session })
    await started.promise
    await run(agentWith(pay()), 'Well?', { session })
    expect(resultsIn(requests)[1]).toMatch(/^IN_DOUBT/)
    await gate.reconcile(approval.id, { by: 'boss', ran: true, result: 'receipt 9' })
    await run(agentWith(pay()), 'And now?', { session })
    expect(resultsIn(requests)).toEqual([expect.stringMatching(/paid.*77/s), expect.stringMatching(/receipt 9/)])
  })

  test('a limit holds when the run goes on after an error', async () => {
    const once = {
      name: 'once',
      beforeToolCall({ state }) {
        if (state.invocation.get('called')) return deny('once')
        state.invocation.set('called', true)
        return proceed()
      },
    }
    const { run, pay, ran } = rig([payment, payment, echo], [once], { stream })
    const agent = agentWith(pay())
    const { state } = await run(agent, 'Go', { maxTurns: 1 }).catch((error) => error)
    expect([(await run(agent, state, { maxTurns: 5 })).finalOutput, ran.length]).toEqual(['DENIED: once', 1])
  })

  test('sub-agents that start in another order keep their own answers', async () => {
    const turns = ({ told }) =>
      told === 'Go' ? call('job') : /^\d$/.test(told) ? call('pay', { amount: Number(told) }) : told
    const { run, answer, runner, pay, ran } = rig(turns, [asking('pay')], { stream })
    const clerk = new Agent({
      name: 'clerk',
      tools: [pay({ execute: ({ amount }) => ran.push(amount) && `paid ${amount}` })],
    })
    const order = ['1', '2']
    const execute = async () => {
      const replies = await Promise.all(order.map(async (amount) => [amount, (await run(clerk, amount)).finalOutput]))
      return Object.fromEntries(replies)
    }
    const build = () => agentWith(tool({ name: 'job', description: '', parameters: z.object({}), execute }))
    const paused = await run(build(), 'Go')
    const asked = await runner.approvals(paused.state)
    order.reverse()
    const result = await answer(
      paused,
      build(),
      asked.map(({ approval }) => approval.toolUse.input.amount === 2 || 'no'),
    )
    expect([JSON.parse(result.finalOutput), ran]).toEqual([
      { 1: expect.stringMatching(/^CONFIRMATION_FAILED/), 2: 'paid 2' },
      [2],
    ])
  })

  describe('a call whose tool is gone ends blocked', () => {
    const delegate = call('clerk', { input: 'Pay' })
    const clerkWith = (...tools) => agentWith(new Agent({ name: 'clerk', tools }).asTool({}))
    const ended = async (gate) =>
      (await gate.list({ status: 'ended' })).approvals.find(({ toolUse }) => toolUse.name === 'pay')?.status

    test('in a sub-agent', async () => {
      const { run, answer, gate, pay } = rig([delegate, payment, echo, echo], [asking('pay')], { stream })
      const result = await answer(await run(clerkWith(pay()), 'Go'), clerkWith(), [true])
      expect([result.finalOutput, await ended(gate)]).toEqual([expect.stringMatching(/Unknown tool "pay"/), 'blocked'])
    })
  })
})
