// A gated agent inside the application's own graph, or behind a client that keeps the history.
import { Command, interrupt, MemorySaver, MessagesAnnotation, START, StateGraph } from '@langchain/langgraph'
import { deny, proceed, transform } from '@reins/core'
import { AIMessage, createAgent, HumanMessage } from 'langchain'
import { describe, expect, test } from 'vitest'
import { all, asker, build, calls, drive, GO, pending, reply } from './rig.ts'

const config = { configurable: { thread_id: 't' } }

/** A graph whose nodes all start at once. */
function branches(nodes, checkpointer = undefined) {
  const graph = new StateGraph(MessagesAnnotation)
  for (const [name, node] of Object.entries(nodes)) graph.addNode(name, node).addEdge(START, name)
  return graph.compile({ checkpointer })
}

/** `payer(n)` is an agent on the one gate that pays n. */
function payers(options = undefined) {
  const built = build([], [asker], { options })
  const payer = (amount) => {
    const turn = ({ messages }) => (/toolResult|Stop/.test(JSON.stringify(messages.at(-1))) ? 'Done.' : calls(amount))
    const { model } = build(Array(6).fill(turn), [])
    return createAgent({ model, tools: [built.pay], middleware: [built.reins] })
  }
  const asked = async () => {
    while ((await pending(built.gate)).length === 0) await new Promise(setImmediate)
  }
  return { ...built, payer, asked }
}

const node = (agent, prompt) => async (state) => {
  const { messages } = await agent.invoke(prompt ? { messages: prompt } : state)
  return { messages: messages.slice(-1) }
}
const after = (wait, next) => async (state) => (await wait()) ?? next(state)

describe.each([false, true])('streaming: %s', (streaming) => {
  test.each([
    ['starts late', ({ payer, asked }) => after(asked, node(payer(2)))],
    ['has its own prompt', ({ payer, asked }) => after(asked, node(payer(2), 'Pay two.'))],
    ['is a compiled agent', ({ payer }) => payer(2).graph],
    [
      'is the later node of a nested graph',
      ({ payer, asked }) =>
        new StateGraph(MessagesAnnotation)
          .addSequence({ wait: after(asked, () => ({})), pay: payer(2).graph })
          .addEdge(START, 'wait')
          .compile(),
    ],
  ])('a branch that %s spares the other', async (_, second) => {
    const built = payers()
    const graph = branches({ one: node(built.payer(1)), two: second(built) }, new MemorySaver())
    const paused = await drive(graph, streaming, GO, config)
    expect(await pending(built.gate)).toHaveLength(2)
    await drive(graph, streaming, new Command({ resume: all(paused, true) }), config)
    expect(built.ran.sort()).toEqual([1, 2])
  })

  test('an agent that starts after a resume spares a branch that still waits', async () => {
    const { payer, ran, gate } = payers()
    const [two, three] = [node(payer(2)), node(payer(3))]
    const both = async (state) => (await two(state)) && three(state)
    const graph = branches({ one: node(payer(1)), both }, new MemorySaver())
    const { id } = (await drive(graph, streaming, GO, config)).__interrupt__.find(
      ({ value }) => value.args.amount === 2,
    )
    const paused = await drive(graph, streaming, new Command({ resume: { [id]: true } }), config)
    expect(await pending(gate)).toHaveLength(2)
    await drive(graph, streaming, new Command({ resume: all(paused, true) }), config)
    expect(ran.sort()).toEqual([1, 2, 3])
  })

  test('a new message to the graph cancels what every branch had waiting', async () => {
    const { payer, ran, gate } = payers()
    const graph = branches({ one: node(payer(1)), two: payer(2).graph }, new MemorySaver())
    await drive(graph, streaming, GO, config)
    await drive(graph, streaming, { messages: 'Stop.' }, config)
    expect([await pending(gate), ran]).toEqual([[], []])
  })
})

test("the application's own interrupt is answered beside an approval, or before it", async () => {
  const { payer, ran } = payers()
  const ask = () => ({ messages: [new AIMessage(interrupt('Name?'))] })
  const graph = branches({ one: node(payer(1)), ask, again: ask }, new MemorySaver())
  const { id } = (await graph.invoke(GO, config)).__interrupt__.find(({ value }) => value === 'Name?')
  const paused = await graph.invoke(new Command({ resume: { [id]: 'Ann' } }), config)
  await graph.invoke(new Command({ resume: all(paused, 'yes') }), config)
  expect(ran).toEqual([1])
})

test('a value without an id does not answer two branches', async () => {
  const { payer, ran } = payers({ allowResumeWithoutId: true })
  const graph = branches({ one: node(payer(1)), two: node(payer(2)) }, new MemorySaver())
  await graph.invoke(GO, config)
  await expect(graph.invoke(new Command({ resume: { type: 'approve' } }), config)).rejects.toThrow()
  expect(ran).toEqual([])
})

test('a node that is given the turn on which another is paused leaves it open', async () => {
  const { payer, asked, gate, ran } = payers()
  const reader = payer(2)
  const read = after(asked, async () => {
    const [{ toolUse }] = await pending(gate)
    const tool_calls = [{ id: toolUse.toolUseId, name: 'pay', args: toolUse.input }]
    const messages = [new HumanMessage('Go.'), new AIMessage({ content: '', tool_calls }), new HumanMessage('Stop.')]
    // Only the ledger matters here, and the model refuses a call without a result.
    await Promise.allSettled([reader.invoke({ messages })])
    return {}
  })
  const graph = branches({ one: node(payer(1)), read }, new MemorySaver())
  await graph.invoke(new Command({ resume: all(await graph.invoke(GO, config), true) }), config)
  expect(ran).toEqual([1])
})

const mask = {
  name: 'mask',
  beforeInvocation: () =>
    transform(({ input }) => {
      for (const { content } of input) content[0].text = content[0].text.replace('secret', '***')
    }),
}
const screen = {
  name: 'screen',
  beforeInvocation: ({ input }) => (JSON.stringify(input).includes('secret') ? deny('No secret.') : proceed()),
}

describe.each([mask, screen])('what $name has judged does not return raw', (handler) => {
  const unsaved = { more: () => ({ checkpointer: undefined }) }

  test.each([
    ['calls the agent', (agent) => node(agent)],
    ['has the agent as a node', (agent) => agent.graph],
  ])('from a parent graph that %s', async (_, asNode) => {
    const { agent, requests } = build(['One.', 'Two.'], [handler], unsaved)
    const graph = branches({ agent: asNode(agent) }, new MemorySaver())
    for (const messages of ['A secret.', 'Next.']) await graph.invoke({ messages }, config)
    expect(JSON.stringify(requests.at(-1).body)).toContain('Next.')
    expect(JSON.stringify(requests)).not.toContain('secret')
  })

  test.each([
    ['a checkpointer', {}, config],
    ['a thread alone', unsaved, config],
    ['no thread', unsaved, {}],
  ])('from a client that sends the whole list, with %s', async (_, setup, config) => {
    const { agent, requests } = build(['One.', 'Two.'], [handler], setup)
    const first = { role: 'user', content: 'A secret.', id: 'm1' }
    const { id, text } = (await agent.invoke({ messages: [first] }, config)).messages.at(-1)
    const messages = [first, { role: 'assistant', content: text, id }, { role: 'user', content: 'Next.', id: 'm2' }]
    expect(reply(await agent.invoke({ messages }, config))).toMatch(/One|Two/)
    expect(JSON.stringify(requests)).not.toContain('secret')
  })
})
