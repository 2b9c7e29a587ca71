import { Command, END, interrupt, MemorySaver, MessagesAnnotation, START, StateGraph } from '@langchain/langgraph'
import { confirm, deny, memoryStore, proceed } from '@reins/core'
import { createAgent, isToolApprovalInterrupt, tool } from 'langchain'
import { expect, test } from 'vitest'
import { z } from 'zod'
import { asker, build, calls, echo, GO } from './rig.ts'

const first = (result) => result.__interrupt__[0]
const reply = (result) => result.messages.at(-1).text
const APPROVE = { type: 'approve' }

test("an interrupt fits both of LangChain's request shapes", async () => {
  const pause = first(await build([calls(5)], [asker]).send())
  expect(isToolApprovalInterrupt(pause)).toBe(true)
  expect(pause.value).toMatchObject({
    actionRequests: [{ name: 'pay', args: { amount: 5 }, description: 'Pay?' }],
    reviewConfigs: [{ actionName: 'pay', allowedDecisions: ['approve', 'edit', 'reject'] }],
  })
})

const edited = { name: 'pay', args: { amount: 2 } }

test.each([
  [APPROVE, [5], /paid/],
  [{ decisions: [APPROVE] }, [5], /paid/],
  [{ decisions: [{ type: 'edit', editedAction: edited }] }, [2], /edited amount/],
  [{ type: 'edit', edited_action: edited }, [2], /edited amount/],
  [{ type: 'reject', message: 'Too much.' }, [], /CONFIRMATION_FAILED.*Too much/],
  [{ type: 'respond', message: 'yes' }, [], /CONFIRMATION_FAILED/],
  [{ type: 'Approve' }, [], /CONFIRMATION_FAILED/],
  ['yes', [5], /paid/],
  [false, [], /CONFIRMATION_FAILED/],
])('the answer %j', async (answer, expected, told) => {
  const { send, resume, ran } = build([calls(5), echo], [asker])
  expect(reply(await resume({ [first(await send()).id]: answer }))).toMatch(told)
  expect(ran).toEqual(expected)
})

test.each([
  [(id) => ({ [id]: { decisions: [] } }), /exactly one/],
  [(id) => ({ [id]: { type: 'edit', editedAction: { name: 'delete', args: {} } } }), /the name "pay"/],
  [(id) => ({ [id]: { ...APPROVE, digest: 'other' } }), /other arguments/],
  [() => ({ decisions: [APPROVE] }), /which approval.*allowResumeWithoutId/],
])('a refused answer leaves the pause open (%#)', async (answer, problem) => {
  const { send, resume, ran, gate } = build([calls(5), echo], [asker])
  const { id } = first(await send())
  await expect(resume(answer(id))).rejects.toThrow(problem)
  expect(first(await resume({})).id).toBe(id)
  expect(ran).toEqual([])
  await resume({ [id]: { ...APPROVE, by: 'lead' } })
  expect([ran, (await gate.get(id)).answer.by]).toEqual([[5], 'lead'])
})

test('with allowResumeWithoutId, a value without an id answers one approval and never two', async () => {
  const options = { allowResumeWithoutId: true }
  const { send, resume, ran } = build([calls(1), calls(2, 3)], [asker], { options })
  await send()
  expect((await resume({ decisions: [APPROVE] })).__interrupt__).toHaveLength(2)
  await expect(resume({ decisions: [APPROVE] })).rejects.toThrow(/which approval/)
  expect(ran).toEqual([1])
})

test('a value without an id never answers a background call', async () => {
  const mixed = { name: 'mixed', beforeToolCall: (e) => confirm('Pay?', { background: e.toolUse.input.amount > 1 }) }
  const setup = { options: { allowResumeWithoutId: true }, store: memoryStore() }
  const { send, resume, ran, gate } = build([calls(2, 1), echo], [mixed], setup)
  await send()
  await resume({ decisions: [APPROVE] })
  expect([ran, await Array.fromAsync(gate.pending())]).toMatchObject([[1], [{ background: true }]])
})

test('an answer that is sent twice does not answer the next question', async () => {
  const code = { name: 'code', beforeToolCall: () => confirm('Sure?', { evaluate: (answer) => answer === true }) }
  const { send, resume, ran } = build([calls(1), echo], [asker, code])
  const one = first(await send())
  const two = first(await resume({ [one.id]: true }))
  expect(first(await resume({ [one.id]: true })).id).toBe(two.id)
  expect(ran).toEqual([])
  await resume({ [two.id]: true })
  expect(ran).toEqual([1])
})

test('a no is not lost behind a yes that was recorded elsewhere', async () => {
  const { send, resume, ran, gate, agent, config } = build([calls(1), echo], [asker])
  const { id } = first(await send())
  await gate.decide(id, { response: true, by: 'lead' })
  await resume({ [id]: false })
  await agent.invoke(null, config)
  expect([(await gate.get(id)).status, ran]).toEqual(['cancelled', []])
})

test('another principal is refused, and the owner can still resume', async () => {
  const options = { principal: ({ user }) => user }
  const { send, resume, ran } = build([calls(1), echo], [asker], { options })
  const { id, value } = first(await send({ context: { user: 'owner' } }))
  expect(value.approval.principal).toBe('owner')
  await expect(resume({ [id]: true }, { context: { user: 'other' } })).rejects.toThrow(/another principal/)
  expect(first(await resume({}, { context: { user: 'owner' } })).id).toBe(id)
  await resume({ [id]: true }, { context: { user: 'owner' } })
  expect(ran).toEqual([1])
})

test.each([true, false])("a tool's own interrupt() follows an approval (answered by id: %s)", async (byId) => {
  const run = () => `from ${interrupt('Which account?')}`
  const { send, resume } = build([calls(1), echo], [asker], { run, options: { allowResumeWithoutId: true } })
  const answer = ({ id }, value) => resume(byId ? { [id]: value } : value)
  const own = first(await answer(first(await send()), APPROVE))
  expect(own.value).toBe('Which account?')
  expect(first(await resume({})).value).toBe('Which account?')
  expect(reply(await answer(own, 'savings'))).toBe('from savings')
})

test('without a checkpointer a Confirm fails, and leaves nothing pending', async () => {
  const { send, gate, ran } = build([calls(1)], [asker], { more: () => ({ checkpointer: undefined }) })
  await expect(send()).rejects.toThrow(/Give createAgent a checkpointer/)
  expect([ran, (await gate.list({ status: 'pending' })).approvals]).toEqual([[], []])
})

test('identical calls with one id are two calls', async () => {
  const twin = { name: 'pay', input: { amount: 1 }, id: 'same' }
  const { send, resume, ran } = build([{ calls: [twin, twin] }, echo], [asker])
  const [a, b] = (await send()).__interrupt__
  expect(reply(await resume({ [a.id]: true, [b.id]: false }))).toMatch(/paid\nCONFIRMATION_FAILED/)
  expect(ran).toEqual([1])
})

test("a repeated id is not changed into another call's", async () => {
  const twins = ['a', 'a', 'a_2'].map((id) => ({ name: 'pay', input: { amount: 1 }, id }))
  const { send, resume, ran } = build([{ calls: twins }, echo], [asker])
  const { messages, __interrupt__: asked } = await send()
  expect(messages.at(-1).tool_calls.map(({ id }) => id)).toEqual(['a', 'a_3', 'a_2'])
  await resume(Object.fromEntries(asked.map(({ id }) => [id, true])))
  expect(ran).toEqual([1, 1, 1])
})

test.each(['v1', 'v2'])('a new message keeps the result of a finished sibling (%s)', async (version) => {
  const large = { name: 'large', beforeToolCall: (e) => (e.toolUse.input.amount > 1 ? confirm('Pay?') : proceed()) }
  const { send, ran, requests } = build([calls(1, 2), 'Fine.'], [large], { more: () => ({ version }) })
  await send()
  await send()
  expect(JSON.stringify(requests[1].messages)).toMatch(/paid.*CANCELLED/)
  expect(ran).toEqual([1])
})

test('an agent that is a node of a larger graph pauses that graph', async () => {
  const { agent, ran, config } = build([calls(1), echo], [asker], { more: () => ({ checkpointer: undefined }) })
  const graph = new StateGraph(MessagesAnnotation)
    .addNode('agent', agent.graph)
    .addEdge(START, 'agent')
    .addEdge('agent', END)
    .compile({ checkpointer: new MemorySaver() })
  const { id } = first(await graph.invoke(GO, config))
  expect(reply(await graph.invoke(new Command({ resume: { [id]: APPROVE } }), config))).toBe('paid')
  expect(ran).toEqual([1])
})

test('a sub-agent without the middleware runs no tool, and fails its parent', async () => {
  const more = ({ model, pay }) => {
    const child = createAgent({ model, tools: [pay] })
    const ask = async () => reply(await child.invoke(GO))
    return { tools: [tool(ask, { name: 'clerk', description: 'Pays.', schema: z.object({}) })] }
  }
  const allow = { name: 'allow', beforeToolCall: () => proceed() }
  const { send, ran } = build([{ calls: [{ name: 'clerk' }] }, calls(1), 'Failed.'], [allow], { more })
  await expect(send()).rejects.toThrow(/sub-agent.*Add reinsMiddleware/)
  expect(ran).toEqual([])
})

test('going on after a model error resets no limit of the invocation', async () => {
  const onePayment = {
    name: 'one-payment',
    beforeToolCall({ state }) {
      if (state.invocation.get('paid')) return deny('one payment only')
      state.invocation.set('paid', true)
      return proceed()
    },
  }
  const { send, agent, config, ran } = build([calls(1), { text: 'Hi', fault: 'cut' }, calls(2), echo], [onePayment])
  await expect(send()).rejects.toThrow()
  expect(reply(await agent.invoke(null, config))).toMatch(/DENIED: one payment only/)
  expect(ran).toEqual([1])
})

test('going on after an error does not repeat a call that was passed once', async () => {
  const once = { name: 'once', beforeToolCall: () => proceed({ once: true }) }
  const broken = { name: 'broken', afterToolCall: () => Promise.reject(new Error('down')) }
  const { send, agent, config, ran } = build([calls(1), echo], [once, broken])
  await expect(send()).rejects.toThrow(/broken/)
  expect([reply(await agent.invoke(null, config)), ran]).toEqual([expect.stringMatching(/withheld/i), [1]])
})
