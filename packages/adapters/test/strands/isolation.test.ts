import { strandsPlugin } from '@reins/adapters/strands'
import { confirm, createGate, proceed, transform } from '@reins/core'
import { Agent, Swarm, tool } from '@strands-agents/sdk'
import { expect, test } from 'vitest'
import { z } from 'zod'
import { answers, asker, call, echo, pay, rig } from './rig.ts'

const as = (principal) => ({ invocationState: { principal } })
const desk = (callback) => tool({ name: 'desk', description: 'Asks.', callback })
const large = { name: 'large', beforeToolCall: (e) => (e.toolUse.input.amount > 1 ? confirm('Pay?') : proceed()) }
const mask = {
  name: 'mask',
  beforeInvocation: () =>
    transform(({ input: [{ content }] }) => {
      content[0].text = content[0].text.replace('secret', '***')
    }),
}

/** Notes the principal, the path and the session's count of invocations. */
const counter = (seen) => ({
  name: 'counter',
  beforeInvocation({ principal, agentPath, state }) {
    state.session.set('count', (state.session.get('count') ?? 0) + 1)
    seen.push([principal, agentPath, state.session.get('count')])
    return proceed()
  },
})

test('a job that a tool started can later serve another user', async () => {
  const { base, build } = rig([call('desk'), 'Queued.', 'Served.'])
  const [seen, later] = [[], Promise.withResolvers()]
  const jobs = []
  const queue = () => {
    const serve = () => new Agent({ ...base, plugins: [strandsPlugin(agent.gate)] }).invoke('Hi.', as('bob'))
    jobs.push(later.promise.then(serve))
    return 'ok'
  }
  const agent = build([counter(seen)], { tools: [desk(queue)] })
  await agent.invoke('Go.', as('ann'))
  later.resolve()
  await Promise.all(jobs)
  expect(seen).toEqual([
    ['ann', [], 1],
    ['bob', [], 1],
  ])
})

test('a sub-agent with another principal fails the invocation', async () => {
  const { base, build, requests } = rig([call('desk')])
  const ask = () => new Agent({ ...base, plugins: [strandsPlugin(agent.gate)] }).invoke('Hi.', as('bob'))
  const agent = build([asker], { tools: [desk(ask)] })
  await expect(agent.invoke('Go.', as('ann'))).rejects.toThrow(/another principal/)
  expect(requests).toHaveLength(1)
})

test('a made-up session goes with the conversation, not the agent', async () => {
  const { base } = rig(['One.', 'Two.', 'Three.', 'Four.'])
  const seen = []
  const agent = new Agent({ ...base, plugins: [strandsPlugin(createGate({ handlers: [counter(seen)] }))] })
  const blank = agent.takeSnapshot({ preset: 'session' })
  await agent.invoke('Go.', as('ann'))
  await agent.invoke('Go.', as('ann'))
  const anns = agent.takeSnapshot({ preset: 'session' })
  agent.loadSnapshot(blank)
  await agent.invoke('Go.', as('bob'))
  agent.loadSnapshot(anns)
  await agent.invoke('Go.', as('ann'))
  expect(seen.map(([, , count]) => count)).toEqual([1, 2, 1, 3])
})

test('a Swarm pauses, and its next user starts afresh', async () => {
  const say = (input) => call('strands_structured_output', { message: 'Pay.', ...input })
  const { base, payTool, paid } = rig([say({ agentId: 'b' }), pay(1), say(), say()])
  const seen = []
  const plugins = [strandsPlugin(createGate({ handlers: [asker, counter(seen)] }))]
  const nodes = ['a', 'b'].map((id) => new Agent({ ...base, id, description: id, tools: [payTool], plugins }))
  const swarm = new Swarm({ nodes, start: 'a', maxSteps: 5 })
  await swarm.invoke(answers(await swarm.invoke('Go.', as('ann')), true))
  await swarm.invoke('Go.', as('bob'))
  expect([paid, seen.at(-1)]).toEqual([[1], ['bob', [], 1]])
})

test('a restarted tool has each sub-agent’s input judged, and repeats no finished work', async () => {
  const turns = [call('desk'), pay(1), 'First.', pay(2), 'Second.', pay(3), 'Third.', echo]
  const { base, build, paid, payTool, requests } = rig(turns)
  const make = () => {
    const ask = (text) => new Agent({ ...base, tools: [payTool], plugins: [strandsPlugin(agent.gate)] }).invoke(text)
    const callback = async () => {
      const replies = []
      for (const text of ['secret 1', 'secret 2', 'secret 3']) {
        const result = await ask(text)
        if (result.stopReason === 'interrupt') break
        replies.push(String(result))
      }
      return replies.join(' ')
    }
    const agent = build([mask, large], { tools: [desk(callback)] })
    return agent
  }
  const second = await make().invoke(answers(await make().invoke('Go.'), true))
  expect(String(await make().invoke(answers(second, true)))).toBe('First. Second. Third.')
  expect(paid).toEqual([1, 2, 3])
  expect(JSON.stringify(requests)).not.toContain('secret')
})

test('a finished sub-agent keeps its structured output, unless it is asked something else', async () => {
  const total = (total) => call('strands_structured_output', { total })
  const { base, build, requests } = rig([call('desk'), total(1), total(2), total(3), echo])
  const structuredOutputSchema = z.object({ total: z.number() })
  let starts = 0
  const callback = async (_, { interrupt }) => {
    const totals = []
    for (const text of ['Same.', `Start ${++starts}.`]) {
      const clerk = new Agent({ ...base, structuredOutputSchema, plugins: [strandsPlugin(agent.gate)] })
      totals.push((await clerk.invoke(text)).structuredOutput.total)
    }
    return `${totals} ${interrupt({ name: 'sure' })}`
  }
  const agent = build([asker], { tools: [desk(callback)] })
  expect(String(await agent.invoke(answers(await agent.invoke('Go.'), 'ok')))).toBe('1,3 ok')
  expect(requests).toHaveLength(5)
})

test('a sub-agent’s abandoned pause does not swallow its next input', async () => {
  const turns = [call('clerk', { input: 'Old.' }), pay(2), call('clerk', { input: 'New.' }), pay(3), 'Paid.', echo]
  const { base, build, paid, payTool, requests } = rig(turns)
  const clerk = new Agent({ ...base, name: 'clerk', tools: [payTool] })
  const agent = build([large], { tools: [clerk.asTool({ preserveContext: true })] })
  await agent.invoke('Go.')
  await agent.invoke(answers(await agent.invoke('No, this.'), true))
  expect(paid).toEqual([3])
  expect(requests[3].told).toMatch(/CANCELLED.*New\./s)
})

test('a delegate’s withheld answer is in no event', async () => {
  const { base, build, paid, payTool } = rig([call('clerk', { input: 'Pay.' }), pay(1), 'A secret.', 'Sorry.'])
  const clerk = new Agent({ ...base, name: 'clerk', tools: [payTool] })
  const afterToolCall = ({ toolUse }) => (toolUse.name === 'clerk' ? { type: 'deny', reason: 'No.' } : proceed())
  const agent = build([asker, { name: 'withhold', afterToolCall }], { tools: [clerk.asTool({ delegate: true })] })
  const events = await Array.fromAsync(agent.stream(answers(await agent.invoke('Go.'), true)))
  expect([paid, String(events.at(-1).result)]).toEqual([[1], 'Sorry.'])
  expect(JSON.stringify(events)).not.toContain('secret')
})

test('a principal that is a promise is refused', async () => {
  const { build, requests } = rig([])
  await expect(build([asker], { options: { principal: async () => 'ann' } }).invoke('Go.')).rejects.toThrow(/principal/)
  expect(requests).toEqual([])
})
