// The thread and the ledger disagree: the thread was rewound, edited or lost, or the ledger was.
import { MemorySaver } from '@langchain/langgraph'
import { confirm, deny, guide, memoryStore, proceed } from '@reins/core'
import { createAgent, createMiddleware, SystemMessage, ToolMessage, tool } from 'langchain'
import { describe, expect, test } from 'vitest'
import { z } from 'zod'
import { all, asker, build, calls, drive, echo, GO, pending, reply } from './rig.ts'

/** The configs of the checkpoints from which `node` would run, oldest first. */
async function before(node, { agent, config }) {
  const history = await Array.fromAsync(agent.graph.getStateHistory(config))
  return history.flatMap((state) => (state.next[0] === node ? state.config : [])).reverse()
}

describe.each([false, true])('regenerating a turn (streaming: %s)', (streaming) => {
  const regenerate = async (built) => drive(built.agent, streaming, null, (await before('model_request', built))[0])

  test('asks again after a no, and a second no holds against a model that repeats the call', async () => {
    const built = build([calls(5), 'No.', calls(5), calls(5), echo], [asker])
    await built.resume(all(await built.send(), false))
    const again = await regenerate(built)
    expect(reply(await built.resume(all(again, { type: 'reject', message: 'Still no.' })))).toMatch(/Still no/)
    expect([built.ran, await pending(built.gate)]).toEqual([[], []])
  })

  test('forgets the no for the whole new branch', async () => {
    const built = build([calls(5), 'No.', calls(1), calls(5), echo], [asker])
    await built.resume(all(await built.send(), false))
    await built.resume(all(await built.resume(all(await regenerate(built), true)), true))
    expect(built.ran).toEqual([1, 5])
  })

  test('leaves one question, and refuses a yes to the old one', async () => {
    const built = build([calls(5), calls(5), echo], [asker])
    const old = await built.send()
    const again = await regenerate(built)
    expect((await pending(built.gate)).map(({ id }) => id)).toEqual([again.__interrupt__[0].id])
    await expect(built.resume(all(old, true))).rejects.toMatchObject({ code: 'cancelled' })
    await built.resume(all(again, true))
    expect(built.ran).toEqual([5])
  })

  test('resets no limit', async () => {
    const onePayment = {
      name: 'one-payment',
      beforeToolCall: ({ state }) => {
        if (state.invocation.get('paid')) return deny('one only')
        state.invocation.set('paid', true)
        return proceed()
      },
    }
    const built = build([calls(5), 'Paid.', calls(5), echo], [onePayment, asker])
    await built.resume(all(await built.send(), true))
    expect([reply(await regenerate(built)), built.ran]).toEqual(['DENIED: one only', [5]])
  })
})

test('a no still holds when only the reply to it is regenerated', async () => {
  const built = build([calls(5), 'No.', calls(5), echo], [asker])
  await built.resume(all(await built.send(), false))
  const [, afterNo] = await before('model_request', built)
  expect(reply(await built.agent.invoke(null, afterNo))).toMatch(/^CONFIRMATION_FAILED/)
})

test("a sub-agent asks again once its parent's turn is regenerated", async () => {
  const payOnly = { name: 'ask', beforeToolCall: (e) => (e.toolUse.name === 'pay' ? confirm('Pay?') : proceed()) }
  const more = ({ model, pay, reins }) => {
    const clerk = createAgent({ model, tools: [pay], middleware: [reins] })
    return { tools: [tool(async () => reply(await clerk.invoke(GO)), { name: 'desk', schema: z.object({}) })] }
  }
  const round = [{ calls: [{ name: 'desk' }] }, calls(5), echo, echo]
  const built = build([...round, ...round], [payOnly], { more })
  await built.resume(all(await built.send(), false))
  await built.resume(all(await built.agent.invoke(null, (await before('model_request', built))[0]), true))
  expect(built.ran).toEqual([5])
})

test.each([
  ['by id', (paused) => all(paused, true)],
  ['given elsewhere', () => ({})],
])('a yes %s is refused by name if the store was lost', async (_, answer) => {
  const checkpointer = new MemorySaver()
  const [first, second] = [1, 2].map(() => build([calls(5)], [asker], { more: () => ({ checkpointer }) }))
  await expect(second.resume(answer(await first.send()))).rejects.toThrow(/does not hold.*shares the store/)
  expect([second.ran, await pending(second.gate)]).toEqual([[], []])
})

test('a yes to a call that the agent does not return to is an error', async () => {
  let skips = false
  const skip = createMiddleware({
    name: 'skip',
    wrapToolCall: (r, next) => (skips ? new ToolMessage({ content: 'Cached.', tool_call_id: r.toolCall.id }) : next(r)),
  })
  const more = ({ reins }) => ({ middleware: [skip, reins] })
  const { send, resume, ran, gate } = build([calls(5), echo], [asker], { more })
  const paused = await send()
  skips = true
  await expect(resume(all(paused, true))).rejects.toThrow(/approved call to "pay" did not run/)
  expect([ran, (await gate.get(paused.__interrupt__[0].id)).status]).toEqual([[], 'cancelled'])
})

test('a system message during a pause leaves a valid history', async () => {
  const { send, agent, config } = build([calls(5), 'Fine.'], [asker])
  await send()
  const { messages } = await agent.invoke({ messages: [new SystemMessage('It is noon.')] }, config)
  expect(messages.map(({ type }) => type)).toEqual(['human', 'ai', 'tool', 'system', 'ai'])
})

test.each(['an old checkpoint', "a client's copy"])('a finished call keeps its result in %s', async (source) => {
  const built = build([calls(5), 'Paid.', 'Yes.'], [asker])
  const paused = await built.send()
  const [atPause] = await before('tools', built)
  await built.resume(all(paused, true))
  const next = { role: 'user', content: 'Did it work?' }
  const unsaved = createAgent({ model: built.model, tools: [built.pay], middleware: [built.reins] })
  const { messages } =
    source === 'an old checkpoint'
      ? await built.agent.invoke({ messages: [next] }, atPause)
      : await unsaved.invoke({ messages: [...paused.messages, next] }, built.config)
  expect([messages.filter(ToolMessage.isInstance).map(({ text }) => text), built.ran]).toEqual([['paid'], [5]])
})

test('the model hears a reconciliation although the user wrote first', async () => {
  const started = Promise.withResolvers()
  const run = () => started.resolve() ?? new Promise(() => undefined)
  const { send, resume, gate, requests } = build([calls(5), 'Unknown.', 'Known.'], [asker], { run })
  const paused = await send()
  void resume(all(paused, true))
  await started.promise
  await send()
  await gate.reconcile(paused.__interrupt__[0].id, { by: 'ops', ran: true, result: 'receipt 7' })
  await send()
  expect(requests.slice(1).map(({ body }) => /IN_DOUBT|receipt 7/.exec(JSON.stringify(body))[0])).toEqual([
    'IN_DOUBT',
    'receipt 7',
  ])
})

test('the bytes stored for a call do not grow with the conversation', async () => {
  const inner = memoryStore()
  const written = []
  const put = (key, value, ...rest) => written.push(value.length) && inner.put(key, value, ...rest)
  const store = { get: (key) => inner.get(key), list: (query) => inner.list(query), put }
  const { send, resume } = build(
    Array(12)
      .fill([calls(5), 'Paid.'])
      .flat(),
    [asker],
    { store },
  )
  const sizes = []
  for (let round = 0; round < 12; round++) {
    await resume(all(await send(), true))
    sizes.push(written.splice(0).reduce((sum, size) => sum + size))
  }
  expect(sizes.at(-1)).toBeLessThan(sizes[0] * 1.1)
})

test.each(['us.meta.llama3-3-70b-instruct-v1:0', 'mistral.mistral-large-2407-v1:0'])(
  '%s accepts feedback after a result, and a message after a cancelled call',
  async (family) => {
    const nudge = { name: 'nudge', beforeModelCall: () => guide('Be brief.') }
    const { send, resume, requests } = build([calls(1), calls(2), 'Fine.'], [asker, nudge], { family })
    await resume(all(await send(), true))
    expect(reply(await send())).toBe('Fine.')
    expect(JSON.stringify(requests[1].body.messages.at(-1))).toContain('Be brief.')
  },
)

test('an approval reads as much from the store at message 100 as at message 10', async () => {
  const inner = memoryStore()
  let reads = 0
  const store = {
    get: (key) => ++reads && inner.get(key),
    put: (...args) => inner.put(...args),
    async list(query) {
      const page = await inner.list(query)
      reads += 1 + Object.values(page).flat().length
      return page
    },
  }
  const { send, resume } = build(
    Array(25)
      .fill([calls(5), 'Paid.'])
      .flat(),
    [asker],
    { store },
  )
  const counts = []
  for (let round = 0; round < 25; round++) {
    reads = 0
    await resume(all(await send(), true))
    counts.push(reads)
  }
  expect(counts.at(-1)).toBe(counts[2])
}, 30_000)
