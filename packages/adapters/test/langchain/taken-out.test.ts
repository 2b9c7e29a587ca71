// Middleware takes a real tool's call out of the turn, and may hand it to a browser at the end.
import { MessagesValue, StateSchema } from '@langchain/langgraph'
import { getInputTypeSchema, getOutputTypeSchema, getStateTypeSchema } from '@langchain/langgraph/zod/schema'
import { confirm, deny, proceed } from '@reins/core'
import { AIMessage, createMiddleware, humanInTheLoopMiddleware, tool, toolCallLimitMiddleware } from 'langchain'
import { describe, expect, test } from 'vitest'
import { z } from 'zod'
import { watchWarnings } from '../warnings.ts'
import { all, build, calls, drive, echo, GO, reply } from './rig.ts'

const wipe = tool(() => 'stub', { name: 'wipe', schema: z.object({}) })
const WIPE = { name: 'wipe', id: 'w' }
const rules = {
  name: 'rules',
  beforeToolCall: ({ toolUse: { name, input } }) => {
    if (name === 'wipe') return deny('No.')
    return input.amount > 1 ? confirm('Pay?') : proceed()
  },
}
const withCalls = ({ id, content }, tool_calls) => ({ messages: [new AIMessage({ id, content, tool_calls })] })

function frontEnd({ isRegistered = true, handsOver = true } = {}) {
  const held = []
  const middleware = createMiddleware({
    name: 'front-end',
    wrapModelCall: (request, next) => next(isRegistered ? request : { ...request, tools: [...request.tools, wipe] }),
    afterModel({ messages }) {
      const last = messages.at(-1)
      const own = last.tool_calls.filter(({ name }) => name === 'wipe')
      held.push(...structuredClone(own))
      return withCalls(
        last,
        last.tool_calls.filter((call) => !own.includes(call)),
      )
    },
    afterAgent: ({ messages }) => (handsOver ? withCalls(messages.at(-1), held.splice(0)) : undefined),
  })
  return ({ pay, reins }) => ({ tools: isRegistered ? [pay, wipe] : [pay], middleware: [middleware, reins] })
}

describe.each([false, true])('streaming: %s', (streaming) => {
  test.each([true, false])('the handover is refused, and the thread goes on (registered: %s)', async (isRegistered) => {
    const { agent, config, send } = build([{ text: 'Wiping.', calls: [WIPE] }, 'Hi.'], [rules], {
      more: frontEnd({ isRegistered }),
    })
    await expect(drive(agent, streaming, GO, config)).rejects.toThrow('allowProviderTools: ["wipe"]')
    expect((await agent.graph.getState(config)).values.messages.at(-1).tool_calls).toEqual([])
    expect(reply(await send())).toBe('Hi.')
  })
})

test('it is refused after a pause too', async () => {
  const { send, resume } = build([{ calls: [WIPE, ...calls(5).calls] }, 'Done.'], [rules], { more: frontEnd() })
  await expect(resume(all(await send(), true))).rejects.toThrow('allowProviderTools')
})

test('it is refused if the middleware edits the message in place', async () => {
  let held = []
  const inPlace = createMiddleware({
    name: 'in-place',
    afterModel({ messages }) {
      held = messages.at(-1).tool_calls.splice(0)
      return { messages }
    },
    afterAgent({ messages }) {
      messages.at(-1).tool_calls.push(...held)
      return { messages }
    },
  })
  const more = ({ reins }) => ({ tools: [wipe], middleware: [inPlace, reins] })
  await expect(build([{ calls: [WIPE] }], [rules], { more }).send()).rejects.toThrow('allowProviderTools')
})

test("a client's copy that still has a dropped call is accepted", async () => {
  const built = build([{ text: 'Wiping.', calls: [WIPE] }, 'Hi.'], [rules], { more: frontEnd({ handsOver: false }) })
  const [, dropped] = (await built.send()).messages
  const messages = [...withCalls(dropped, [{ ...WIPE, args: {} }]).messages, ...GO.messages]
  expect(reply(await built.agent.invoke({ messages }, built.config))).toBe('Hi.')
})

test('a server still finds the messages in the schemas of the graph', () => {
  const { graph } = build([], [rules]).agent
  for (const schemaOf of [getInputTypeSchema, getOutputTypeSchema, getStateTypeSchema]) {
    expect(schemaOf(graph).properties.messages.langgraph_type).toBe('messages')
  }
})

test('a tool that is named may be handed over', async () => {
  const { send } = build([{ calls: [WIPE] }], [rules], { more: frontEnd(), options: { allowProviderTools: ['wipe'] } })
  expect((await send()).messages.at(-1).tool_calls).toMatchObject([WIPE])
})

test('a call may be dropped, and its id used again', async () => {
  const turn = { calls: [WIPE, ...calls(1).calls] }
  const { send, ran } = build([turn, turn, 'Done.'], [rules], { more: frontEnd({ handsOver: false }) })
  expect([reply(await send()), ran]).toEqual(['Done.', [1, 1]])
})

test("LangChain's own approvals and limits work beside it", async () => {
  const own = [humanInTheLoopMiddleware({ interruptOn: { pay: true } }), toolCallLimitMiddleware({ runLimit: 1 })]
  const { send, resume, ran } = build([calls(1), echo], [rules], {
    more: ({ reins }) => ({ middleware: [...own, reins] }),
  })
  await send()
  await resume({ decisions: [{ type: 'edit', editedAction: { name: 'pay', args: { amount: 0 } } }] })
  expect(ran).toEqual([0])
})

test('a state schema that takes over the messages is warned about, once', async () => {
  const warnings = watchWarnings()
  const withFields = (fields, handlers = [rules]) =>
    build([calls(5), 'Done.', 'Hi.'], handlers, { more: () => ({ stateSchema: new StateSchema(fields) }) })

  const ordinary = withFields({ topic: z.string().optional() })
  await ordinary.resume(all(await ordinary.send(), true))
  expect(reply(await ordinary.send())).toBe('Hi.')
  await withFields({ messages: MessagesValue }, []).send()
  expect(warnings()).toEqual([])

  const own = withFields({ messages: MessagesValue })
  await own.resume(all(await own.send(), true))
  await own.send()
  expect(own.ran).toEqual([5])
  expect(warnings()).toEqual([expect.stringMatching(/^REINS_OWN_MESSAGES: .*defines "messages"/)])
})
