import { strandsPlugin } from '@reins/adapters/strands'
import { confirm, createGate, deny, proceed } from '@reins/core'
import { HumanInTheLoop } from '@reins/handlers'
import { Agent, BeforeToolCallEvent, Graph, tool } from '@strands-agents/sdk'
import { describe, expect, test, vi } from 'vitest'
import { answers, asker, call, echo, pay, rig } from './rig.ts'

describe('with only a SessionManager', () => {
  test('approvals outlive a rebuild, and can be answered in part', async () => {
    const { build, paid } = rig([pay(1, 2), 'Done.'])
    const paused = await build([asker]).invoke('Go.')
    expect(paused.interrupts).toMatchObject(Array(2).fill({ name: 'asker', reason: 'Pay?' }))
    const [first, second] = answers(paused, 'yes')
    const again = await build([asker]).invoke([second])
    expect([again.interrupts.map(({ id }) => id), paid]).toEqual([[paused.interrupts[0].id], [2]])
    expect((await build([asker]).invoke([first, second])).stopReason).toBe('endTurn')
    expect(paid).toEqual([2, 1])
  })

  test('a rebuilt gate lists and decides them once the agent is initialised', async () => {
    const { build, paid } = rig([pay(1), echo])
    await build([asker]).invoke('Go.')
    const agent = build([asker])
    await agent.initialize()
    const [{ id }] = await Array.fromAsync(agent.gate.pending({ sessionId: 's' }))
    await agent.gate.decide(id, { response: true, by: 'ops', input: { amount: 7 } })
    expect(String(await agent.invoke([]))).toMatch(/^Paid 7\.\nThe approver edited amount/)
    expect(paid).toEqual([7])
  })

  test('a no holds although the handler has gone', async () => {
    const { build, paid } = rig([pay(1), echo])
    const paused = await build([asker]).invoke('Go.')
    expect(String(await build([]).invoke(answers(paused, 'no')))).toMatch(/^CONFIRMATION_FAILED/)
    expect(paid).toEqual([])
  })

  test('trust outlives a rebuild', async () => {
    const { build, paid } = rig([pay(1), 'Done.', pay(2), 'Done.'])
    const handlers = () => [new HumanInTheLoop({ enableTrust: true })]
    await build(handlers()).invoke(answers(await build(handlers()).invoke('Go.'), 'trust'))
    expect((await build(handlers()).invoke('Again.')).stopReason).toBe('endTurn')
    expect(paid).toEqual([1, 2])
  })

  test.each([
    ['session', [1, 2]],
    ['invocation', [1, 2, 4]],
  ])('a %s counter outlives a rebuild', async (scope, expected) => {
    const { build, paid } = rig([pay(1), pay(2), pay(3), 'Done.', pay(4), 'Done.'])
    const quota = {
      name: 'quota',
      beforeToolCall({ state, toolUse }) {
        const used = state[scope].get('used') ?? 0
        if (used === 2) return deny('Used up.')
        state[scope].set('used', used + 1)
        return toolUse.input.amount === 2 ? confirm('Two?') : proceed()
      },
    }
    await build([quota]).invoke(answers(await build([quota]).invoke('Go.'), true))
    await build([quota]).invoke('Again.')
    expect(paid).toEqual(expected)
  })

  test('a cancelled resume stays cancelled', async () => {
    const { build, paid } = rig([pay(1), echo])
    const yes = answers(await build([asker]).invoke('Go.'), true)
    await build([asker]).invoke(yes, { cancelSignal: AbortSignal.abort() })
    expect(String(await build([asker]).invoke(yes))).toMatch(/^CANCELLED/)
    expect(paid).toEqual([])
  })

  test('the principal outlives a resume that gives none', async () => {
    const { build } = rig([pay(1), 'Done.'])
    const seen = []
    const handlers = [asker, { name: 'seen', afterToolCall: ({ principal }) => seen.push(principal) && proceed() }]
    const paused = await build(handlers).invoke('Go.', { invocationState: { principal: { id: 'u1' } } })
    await build(handlers).invoke(answers(paused, true))
    expect(seen).toEqual([{ id: 'u1' }])
  })

  test('a session that saves every message never holds denied input', async () => {
    const { build, storage, requests } = rig(['Hello.'])
    const write = vi.spyOn(storage, 'write')
    const screen = {
      name: 'screen',
      beforeInvocation: ({ input }) => (input[0].content[0].text === 'secret' ? deny('No secret.') : proceed()),
    }
    const make = () => build([screen], { session: { saveLatestOn: 'message' } })
    const result = await make().invoke([
      { role: 'user', content: [{ text: 'Earlier.' }] },
      { role: 'user', content: [{ text: 'secret' }] },
    ])
    expect([result.stopReason, String(result)]).toEqual(['guardrailIntervened', 'DENIED: No secret.'])
    await make().invoke('Hi.')
    expect(requests.map(({ told }) => told)).toEqual(['Hi.'])
    expect(write.mock.calls.map(([, data]) => Buffer.from(data)).join()).not.toContain('secret')
  })
})

test('an answer sent again after the end is refused without a model request', async () => {
  const { build, paid, requests } = rig([pay(1), 'Done.'])
  const agent = build([asker])
  const yes = answers(await agent.invoke('Go.'), true)
  await agent.invoke(yes)
  await expect(agent.invoke(yes)).rejects.toThrow(/not paused/)
  expect([paid, requests.length]).toEqual([[1], 2])
})

test('the sequential executor asks about one call at a time', async () => {
  const { build, paid } = rig([pay(1, 2), 'Done.'])
  const make = () => build([asker], { toolExecutor: 'sequential' })
  const second = await make().invoke(answers(await make().invoke('Go.'), true))
  expect([second.interrupts.length, paid]).toEqual([1, [1]])
  await make().invoke(answers(second, true))
  expect(paid).toEqual([1, 2])
})

test('a hook’s own interrupt waits beside an approval', async () => {
  const { build, paid } = rig([pay(1, 2), 'Done.'])
  const make = () => {
    const agent = build([asker])
    agent.addHook(BeforeToolCallEvent, (event) => {
      if (event.toolUse.input.amount === 2) event.interrupt({ name: 'mine' })
    })
    return agent
  }
  const paused = await make().invoke('Go.')
  expect(paused.interrupts.map(({ name }) => name).sort()).toEqual(['asker', 'mine'])
  const next = await make().invoke(answers(paused, true))
  expect([next.interrupts.map(({ name }) => name), paid]).toEqual([['asker'], [1]])
  await make().invoke(answers(next, true))
  expect(paid).toEqual([1, 2])
})

test('a tool’s native interrupt goes through the ledger', async () => {
  const { build } = rig([call('pay'), echo])
  const callback = (_, context) => `Code ${context.interrupt({ name: 'code', reason: { digits: 4 } })}`
  const make = () => build([asker], { tools: [tool({ name: 'pay', description: 'Pays.', callback })] })
  const asked = await make().invoke(answers(await make().invoke('Go.'), true))
  expect(asked.interrupts).toMatchObject([{ name: 'code', reason: { digits: 4 }, source: 'tool' }])
  expect(String(await make().invoke(answers(asked, 1234)))).toBe('Code 1234')
})

test('a consumer that leaves at the interrupt event can still resume', async () => {
  const { build, paid } = rig([pay(1), 'Done.'])
  const interrupts = []
  for await (const event of build([asker]).stream('Go.')) {
    if (event.type === 'interruptEvent' && interrupts.push(event.interrupt)) break
  }
  await build([asker]).invoke(answers({ interrupts }, true))
  expect(paid).toEqual([1])
})

test('an agent that a tool invokes pauses its caller and resumes where it was', async () => {
  const { base, build, paid, payTool, requests } = rig([call('desk'), pay(1), echo, echo])
  const make = () => {
    const clerk = () => new Agent({ ...base, tools: [payTool], plugins: [strandsPlugin(agent.gate)] })
    const desk = tool({
      name: 'desk',
      description: 'Asks.',
      callback: async () => String(await clerk().invoke('Pay.')),
    })
    const agent = build([asker], { tools: [desk] })
    return agent
  }
  expect(String(await make().invoke(answers(await make().invoke('Go.'), true)))).toBe('Paid 1.')
  expect([paid, requests.length]).toEqual([[1], 4])
})

test('a node of a Graph pauses the graph', async () => {
  const { base, paid, payTool } = rig([pay(1), 'Done.'])
  const plugins = [strandsPlugin(createGate({ handlers: [asker] }))]
  const graph = new Graph({ nodes: [new Agent({ ...base, id: 'clerk', tools: [payTool], plugins })], edges: [] })
  const paused = await graph.invoke('Go.')
  expect(paid).toEqual([])
  expect([(await graph.invoke(answers(paused, true))).status, paid]).toEqual(['COMPLETED', [1]])
})
