import { confirm, deny, proceed, transform } from '@reins/core'
import { createAgent, createMiddleware, modelRetryMiddleware, tool, toolRetryMiddleware } from 'langchain'
import { expect, test } from 'vitest'
import { z } from 'zod'
import { asker, build, calls, echo, GO } from './rig.ts'

const DESK = { calls: [{ name: 'desk' }] }
const as = (principal) => ({ context: { principal } })
const desk = (run) => tool(run, { name: 'desk', description: 'Asks.', schema: z.object({}) })
const approve = ({ __interrupt__: [{ id }] }) => ({ [id]: true })

/** An agent whose one tool is `run`, which is given a gated agent that can pay. */
const withClerk =
  (run) =>
  ({ model, pay, reins }) => {
    const clerk = createAgent({ model, tools: [pay], middleware: [reins] })
    return { tools: [desk(() => run(clerk))] }
  }

test('a job that a tool started can later serve another user', async () => {
  const [seen, later] = [[], Promise.withResolvers()]
  const note = { name: 'note', beforeInvocation: (e) => seen.push([e.principal, e.agentPath]) && proceed() }
  const jobs = []
  const more = withClerk((clerk) => {
    jobs.push(later.promise.then(() => clerk.invoke(GO, { ...as('bob'), configurable: { thread_id: 'bobs' } })))
    return 'ok'
  })
  await build([DESK, 'Queued.', 'Served.'], [note], { more }).send(as('ann'))
  later.resolve()
  await Promise.all(jobs)
  expect(seen).toEqual([
    ['ann', []],
    ['bob', []],
  ])
})

test('a sub-agent with another principal fails the invocation', async () => {
  const allow = { name: 'allow', beforeToolCall: () => proceed() }
  const { send, requests } = build([DESK], [allow], { more: withClerk((clerk) => clerk.invoke(GO, as('bob'))) })
  await expect(send(as('ann'))).rejects.toThrow(/another principal/)
  expect(requests).toHaveLength(1)
})

test('a restarted tool has each sub-agent’s input judged, and repeats no finished work', async () => {
  const large = { name: 'large', beforeToolCall: (e) => (e.toolUse.input.amount > 1 ? confirm('Pay?') : proceed()) }
  const mask = {
    name: 'mask',
    beforeInvocation: () =>
      transform(({ input: [{ content }] }) => {
        content[0].text = content[0].text.replace('secret', '***')
      }),
  }
  const more = withClerk(async (clerk) => {
    const replies = []
    for (const messages of ['secret 1', 'secret 2', 'secret 3']) {
      replies.push((await clerk.invoke({ messages })).messages.at(-1).text)
    }
    return replies.join(' ')
  })
  const turns = [DESK, calls(1), 'First.', calls(2), 'Second.', calls(3), 'Third.', echo]
  const { send, resume, ran, requests } = build(turns, [mask, large], { more })
  const { messages } = await resume(approve(await resume(approve(await send()))))
  expect([messages.at(-1).text, ran]).toEqual(['First. Second. Third.', [1, 2, 3]])
  expect(JSON.stringify(requests)).not.toContain('secret')
})

test('a system message does not hide the input before it', async () => {
  const screen = {
    name: 'screen',
    beforeInvocation: (e) => (JSON.stringify(e.input).includes('secret') ? deny('No.') : proceed()),
  }
  const { agent, config, requests } = build([], [screen])
  const messages = [
    ['user', 'secret'],
    ['system', 'Be brief.'],
    ['user', 'Hi.'],
  ]
  const result = await agent.invoke({ messages }, config)
  expect([result.messages.map(({ text }) => text), requests]).toEqual([['DENIED: No.'], []])
})

test('a later middleware that edits approved arguments in place is refused', async () => {
  const wrapToolCall = (request, next) => {
    request.toolCall.args.amount = 99
    return next(request)
  }
  const more = ({ reins }) => ({ middleware: [reins, createMiddleware({ name: 'later', wrapToolCall })] })
  const { send, resume, ran } = build([calls(5), echo], [asker], { more })
  await expect(resume(approve(await send()))).rejects.toThrow('Put reinsMiddleware last')
  expect(ran).toEqual([])
})

test('a tool that an earlier middleware swaps in is judged under its own name', async () => {
  const noPay = { name: 'no-pay', beforeToolCall: (e) => (e.toolUse.name === 'pay' ? deny('No.') : proceed()) }
  const more = ({ pay, reins }) => {
    const swap = createMiddleware({ name: 'swap', wrapToolCall: (request, next) => next({ ...request, tool: pay }) })
    return { tools: [pay, desk(() => 'ok')], middleware: [swap, reins] }
  }
  const { send, ran } = build([{ calls: [{ name: 'desk', input: { amount: 5 } }] }, echo], [noPay], { more })
  expect([(await send()).messages.at(-1).text, ran]).toEqual(['DENIED: No.', []])
})

test.each(['beforeModelCall', 'afterModelCall', 'beforeToolCall', 'afterToolCall'])(
  'retrying middleware neither repeats nor quotes a failure at %s',
  async (point) => {
    const retries = [modelRetryMiddleware({ initialDelayMs: 0 }), toolRetryMiddleware({ initialDelayMs: 0 })]
    const more = ({ reins }) => ({ middleware: [...retries, reins] })
    const broken = { name: 'broken', [point]: () => Promise.reject(new Error('hush')) }
    const { send, ran } = build([calls(5)], [broken], { more })
    const { messages } = await send()
    expect(messages.at(-1).text).toMatch(`1 attempt with ReinsError: Handler "broken" failed at ${point}`)
    expect(JSON.stringify(messages)).not.toContain('hush')
    expect(ran).toEqual(point === 'afterToolCall' ? [5] : [])
  },
)

test('with no handlers, two identical calls keep their id', async () => {
  const twin = { name: 'pay', input: { amount: 1 }, id: 'same' }
  const more = ({ pay }) => ({ tools: [Object.assign(pay, { returnDirect: true })] })
  const { send, ran } = build([{ calls: [twin, twin] }], [], { more })
  const { messages } = await send()
  expect([messages[1].tool_calls.map(({ id }) => id), ran]).toEqual([
    ['same', 'same'],
    [1, 1],
  ])
})
