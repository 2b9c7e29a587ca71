import { agentCoreHandler } from '@reins/adapters/agentcore'
import { BedrockAgent } from '@reins/adapters/bedrock'
import { strandsPlugin } from '@reins/adapters/strands'
import { confirm, createGate, deny, memoryStore, proceed } from '@reins/core'
import * as Strands from '@strands-agents/sdk'
import { InMemoryStorage } from '@strands-agents/sdk/storage'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { asker, calls, onCall, pay, scriptedModel } from '../scripted.ts'

const AGENTS = {
  Bedrock: ({ gate, model: { client, modelId }, run, sessionId, principal }) =>
    new BedrockAgent({
      gate,
      client,
      modelId,
      sessionId,
      principal,
      tools: [{ name: 'pay', inputSchema: { type: 'object' }, run }],
    }),
  Strands: ({ gate, model: { clientConfig, modelId }, run, sessionId, storage }) =>
    new Strands.Agent({
      model: new Strands.BedrockModel({ modelId, clientConfig }),
      tools: [Strands.tool({ name: 'pay', description: 'Pays.', inputSchema: { type: 'object' }, callback: run })],
      sessionManager: new Strands.SessionManager({ sessionId, storage }),
      plugins: [strandsPlugin(gate)],
      printer: false,
      retryStrategy: null,
    }),
}

/** AgentCore Runtime passes on a success, and keeps nothing of any other response but its number. */
const behindRuntime = (handler) => async (request) => {
  const response = await handler(request)
  return response.ok ? response : Response.json({ message: `Status ${response.status}: see the log.` }, { status: 424 })
}

describe.each([
  ['Bedrock', 'a store'],
  ['Strands', 'a store'],
  ['Strands', 'only its own session'],
])('%s with %s', (kind, keeps) => {
  /** Each request meets a new gate and handler, as after a restart, unless `handler` is given. */
  function rig(turns, handlers = [asker], more = {}) {
    const model = scriptedModel(turns)
    onTestFinished(model.close)
    const store = keeps === 'a store' ? memoryStore() : undefined
    const storage = new InMemoryStorage()
    const [ran, errors] = [[], []]
    const run = ({ amount }) => `paid ${ran.push(amount)}`
    const start = () => {
      const gate = createGate({ handlers, store })
      const agent = (session, gate) => AGENTS[kind]({ gate, model, run, storage, ...session })
      const principal = ({ headers }) => headers.get('user') ?? Promise.reject(new Error('No user.'))
      return agentCoreHandler({ gate, agent, principal, onError: (error) => errors.push(error), ...more })
    }
    async function post(body, { session = 'one', user = 'u1', handler = start() } = {}) {
      const headers = { 'x-amzn-bedrock-agentcore-runtime-session-id': session, ...(user && { user }) }
      const text = typeof body === 'string' ? body : JSON.stringify(body)
      const response = await handler(
        new Request('http://127.0.0.1/invocations', { method: 'POST', headers, body: text }),
      )
      return { code: response.status, ...(await response.json()) }
    }
    const pause = async (options?) => (await post({ message: 'Pay.' }, options)).interrupts
    return { model, ran, errors, store, start, post, pause }
  }
  const say = ({ interrupt_id }, response, more?) => ({ responses: [{ interrupt_id, response, ...more }] })

  test("under an approver rule the requester's yes is a 403, and their no withdraws the call", async () => {
    const finance = onCall('finance', () => confirm('Pay?', { approvers: { roles: ['finance'] } }))
    const { post, pause, ran } = rig([calls(pay(1)), 'Not paid.'], [finance])
    const [asked] = await pause()
    expect(asked.waits_for).toBe('1 person with the role finance')
    expect(await post(say(asked, true))).toMatchObject({ code: 403, error: expect.stringContaining(asked.waits_for) })
    expect([(await post(say(asked, false))).message, ran]).toEqual(['Not paid.', []])
  })

  test('a question outlasts a restart, and parallel ones are answered in part', async () => {
    const { post, ran, model } = rig([calls(pay(1), pay(2)), 'Paid one.'])
    const asked = await post('\ufeff{"message": "Pay."}\r\n')
    expect(asked).toMatchObject({ code: 200, status: 'pending_approval' })
    const [first, second] = asked.interrupts
    expect(first).toMatchObject({ prompt: 'Run pay?', tool: 'pay', input: { amount: 1 } })
    expect((await post(say(first, 'yes', { digest: first.digest }))).interrupts).toEqual([second])
    expect(await post(say(second, 'no', { reason: 'Too much.' }))).toEqual({
      code: 200,
      status: 'done',
      message: 'Paid one.',
    })
    expect(ran).toEqual([1])
    expect(model.requests[1].told).toContain('Too much.')
  })

  test('sessions are separate, and an id from another session or user is refused', async () => {
    const { post, pause, ran, model } = rig([calls(pay(1)), calls(pay(2)), 'Paid.'])
    const [[mine], [theirs]] = [await pause(), await pause({ session: 'two' })]
    expect(model.requests[1].messages).toHaveLength(1)
    const both = { responses: [mine, theirs].flatMap((interrupt) => say(interrupt, 'yes').responses) }
    expect(await post(both)).toMatchObject({
      code: 404,
      error: expect.stringContaining('no interrupt of this session'),
    })
    expect(await post(say(mine, 'yes'), { user: 'u2' })).toMatchObject({ code: 404 })
    expect(await post(say(mine, 'yes'), { user: '' })).toMatchObject({ code: 403 })
    expect(await post(say(mine, 'yes', { digest: 'stale' }))).toMatchObject({ code: 409 })
    expect(await post({ responses: [] })).toMatchObject({ interrupts: [mine] })
    expect(ran).toEqual([])
  })

  test('a double click gives one run', async () => {
    const { post, pause, start, ran } = rig([calls(pay(1)), 'Paid.'])
    const [interrupt] = await pause()
    const handler = start()
    const [first] = await Promise.all([1, 2].map(() => post(say(interrupt, 'yes'), { handler })))
    expect(first).toMatchObject({ status: 'done' })
    expect(ran).toEqual([1])
    expect(await (await handler(new Request('http://127.0.0.1/ping'))).json()).toMatchObject({ status: 'Healthy' })
  })

  test('a yes after a new message is refused', async () => {
    const { post, pause, ran } = rig([calls(pay(1)), 'As you wish.'])
    const [interrupt] = await pause()
    expect(await post({ message: 'Never mind.' })).toMatchObject({ message: 'As you wish.' })
    expect(await post(say(interrupt, 'yes'))).toMatchObject({ code: 409 })
    expect(ran).toEqual([])
  })

  test('a block is marked, and a failure keeps its text on the server', async () => {
    const blocked = await rig([], [{ name: 'no', beforeInvocation: () => deny('Closed.') }]).post({ message: 'Hi.' })
    expect(blocked).toEqual({ code: 200, status: 'done', message: 'DENIED: Closed.', blocked: true })
    const { post, errors } = rig([calls(pay(1))], [onCall('broken', () => Promise.reject(new Error('hush')))])
    const failed = await post({ message: 'Pay.' })
    expect(failed.code).toBe(500)
    expect(failed.error).not.toContain('hush')
    expect(errors).toMatchObject([{ code: 'handler_failed' }])
  })

  test('the reply leaves out the model’s reasoning', async () => {
    const { post } = rig([{ text: 'Hello.', reasoning: 'A secret.' }])
    expect(await post({ message: 'Hi.' })).toEqual({ code: 200, status: 'done', message: 'Hello.' })
  })

  test('another user is shown no waiting call', async () => {
    const { post, pause, ran } = rig([calls(pay(1), pay(2)), 'Done.'])
    const [first] = await pause()
    await post(say(first, 'yes'))
    const { interrupts = [] } = await post({ responses: [] }, { user: 'u2' })
    expect([interrupts, ran]).toEqual([[], [1]])
  })

  test('an agent that ignores the session id is not served', async () => {
    const { post, errors } = rig([], [], { agent: () => ({ sessionId: 'shared' }) })
    expect(await post({ message: 'Hi.' })).toMatchObject({ code: 500 })
    expect(errors[0].message).toContain("without the request's sessionId")
  })

  test.each([
    ['{', 400, 'not JSON'],
    [[], 400, 'must be a JSON object'],
    [{ input: 'Hi.' }, 400, 'but not "input"'],
    [{}, 400, 'either'],
    [{ prompt: 'Hi.', message: 'Bye.' }, 400, 'either'],
    [{ prompt: ['Hi.'] }, 400, '"prompt" must be text'],
    [{ message: ' ' }, 400, 'not blank'],
    [{ message: 'Hi.', responses: [] }, 400, 'either'],
    [{ responses: [{ interrupt_id: 'x' }] }, 400, 'responses[0] needs'],
    [{ responses: [{ interrupt_id: 'x', response: true, input: {} }] }, 400, 'but not "input"'],
    [{ message: 'x'.repeat(2 ** 20) }, 413, '1 MiB'],
  ])('bad body %# is refused with its cause', async (body, code, cause) => {
    const error = expect.stringContaining(cause)
    const { post, errors } = rig([])
    expect(await post(body)).toEqual({ code, status: 'error', error })
    expect(errors).toMatchObject([{ status: code, message: error }])
    const inBody = await rig([], [], { errorsInBody: true }).post(body)
    expect(inBody).toEqual({ code: 200, status: 'error', error, http_status: code })
  })

  test('through the runtime, only errorsInBody tells a caller why, and each refusal is logged once', async () => {
    const seen = []
    for (const errorsInBody of [false, true]) {
      const broken = onCall('broken', () => Promise.reject(new Error('hush')))
      const { post, start, errors } = rig([calls(pay(1))], [broken], { errorsInBody })
      const handler = behindRuntime(start())
      seen.push(await post(say({ interrupt_id: 'x' }, 'yes'), { handler }))
      seen.push(await post({ prompt: 'Pay.' }, { handler, user: '' }))
      seen.push(await post({ prompt: 'Pay.' }, { handler }))
      expect(errors).toMatchObject([{ status: 404 }, { message: 'No user.' }, { code: 'handler_failed' }])
    }
    expect(seen.map(({ code }) => code)).toEqual([424, 424, 424, 200, 200, 200])
    expect(seen.slice(3).map(({ http_status }) => http_status)).toEqual([404, 403, 500])
    expect(JSON.stringify(seen)).not.toMatch(/hush|No user/)
  })

  test('process logs a refusal, and rejects with it or gives it as the reply', async () => {
    const { start, errors } = rig([])
    const rejection = await start()
      .process({ prompt: 'Hi.' }, { sessionId: 'one' })
      .catch((error) => error)
    expect([rejection.status, rejection.cause, errors]).toMatchObject([403, undefined, [{ message: 'No user.' }]])
    const reply = await rig([], [], { errorsInBody: true }).start().process({}, { sessionId: 'one' })
    expect(reply).toEqual({ status: 'error', error: expect.stringContaining('either'), http_status: 400 })
  })

  test('the time in a ping is that of the last change of status', async () => {
    vi.useFakeTimers({ toFake: ['Date'], now: 1_000_000 })
    onTestFinished(() => void vi.useRealTimers())
    const pings = []
    async function pingAt(seconds) {
      vi.setSystemTime(seconds * 1000)
      pings.push(Object.values(await (await handler(new Request('http://127.0.0.1/ping'))).json()))
    }
    const slow = { name: 'slow', beforeInvocation: () => pingAt(3000).then(() => proceed()) }
    const { post, start } = rig(['Hello.'], [slow])
    const handler = start()
    await pingAt(2000)
    await post({ prompt: 'Hi.' }, { handler })
    await pingAt(4000)
    expect(pings).toEqual([
      ['Healthy', 1000],
      ['HealthyBusy', 2000],
      ['Healthy', 3000],
    ])
  })

  test.each(['maxTokens', 'contentFiltered'])('the stop reason %s is given', async (stopReason) => {
    const reply = await rig([{ text: 'Half an ans', stopReason }]).post({ prompt: 'Hi.' })
    expect([reply.code, reply.status, reply.stop_reason]).toEqual([200, 'done', stopReason])
  })

  test('an answer that was cut short is still withheld', async () => {
    const withhold = { name: 'withhold', afterModelCall: () => deny('No.') }
    const reply = await rig([{ text: 'A secret', stopReason: 'maxTokens' }], [withhold]).post({ prompt: 'Hi.' })
    expect([reply.code, reply.message]).toEqual([200, expect.not.stringContaining('secret')])
  })

  test('each session can have a gate and a store of its own', async () => {
    const stores = { one: memoryStore(), two: memoryStore() }
    const gate = async ({ sessionId }) =>
      stores[sessionId] && createGate({ handlers: [asker], store: stores[sessionId] })
    const { post, pause, ran, errors } = rig([calls(pay(1)), 'Paid.'], [], { gate })
    const [interrupt] = await pause()
    expect(await stores.two.list({ prefix: '', limit: 1 })).toEqual([])
    expect(await post(say(interrupt, 'yes'), { session: 'two' })).toMatchObject({ code: 404 })
    expect(await post(say(interrupt, 'yes'))).toMatchObject({ message: 'Paid.' })
    expect(ran).toEqual([1])
    expect(await post({ prompt: 'Hi.' }, { session: 'three' })).toMatchObject({ code: 500 })
    expect(errors.at(-1).message).toContain('must give a gate')
  })

  if (keeps === 'a store') {
    test('the user’s late no, after someone else’s yes, cancels the call', async () => {
      const { post, pause, ran, store, model } = rig([calls(pay(1)), 'Not paid.'])
      const [interrupt] = await pause()
      const inbox = createGate({ handlers: [], store })
      await inbox.decide(interrupt.interrupt_id, { response: true, by: 'lead' })
      expect(await post(say(interrupt, 'no'))).toEqual({ code: 200, status: 'done', message: 'Not paid.' })
      expect([ran, (await inbox.get(interrupt.interrupt_id)).status]).toEqual([[], 'cancelled'])
      expect(model.requests[1].told).toContain('withdrew')
    })
  }

  test('a request without a session is refused', async () => {
    expect(await rig([]).post({ message: 'Hi.' }, { session: '' })).toMatchObject({ code: 400 })
  })
})
