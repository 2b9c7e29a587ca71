import { strandsPlugin } from '@reins/adapters/strands'
import { createGate, deny, proceed } from '@reins/core'
import { redact, requireProvenance } from '@reins/handlers'
import { Agent, BeforeInvocationEvent, Graph, Swarm, tool } from '@strands-agents/sdk'
import { describe, expect, test } from 'vitest'
import { answers, asker, call, echo, pay, rig } from './rig.ts'

const waiting = (gate) => Array.fromAsync(gate.pending())

/** Each node has a model of its own, and all share one gate and one session. */
function team(handlers, scripts) {
  const gate = createGate({ handlers })
  const plugins = [strandsPlugin(gate, { sessionId: 's' })]
  const rigs = Object.fromEntries(Object.entries(scripts).map(([id, turns]) => [id, rig(turns)]))
  const nodes = Object.entries(rigs).map(
    ([id, { base, payTool }]) => new Agent({ ...base, id, description: id, tools: [payTool], plugins }),
  )
  return { gate, nodes, ...rigs }
}

describe('nodes that share a session', () => {
  test('neither a parallel nor a later node cancels an approval', async () => {
    const { gate, nodes, a, b, c } = team([asker], { a: [pay(1), 'A.'], b: [pay(2), 'B.'], c: ['C.'] })
    // The second source begins only once the first waits.
    nodes[1].addHook(BeforeInvocationEvent, () =>
      expect.poll(async () => a.paid.length + (await waiting(gate)).length).toBeGreaterThan(0),
    )
    const graph = new Graph({ nodes, edges: [['a', 'c']], maxSteps: 9 })
    const [first, second] = answers(await graph.invoke('Go.'), true)
    expect(await waiting(gate)).toHaveLength(2)
    await graph.invoke([first])
    expect([c.requests.length, (await waiting(gate)).length]).toEqual([1, 1])
    expect((await graph.invoke([second])).status).toBe('COMPLETED')
    expect([a.paid, b.paid]).toEqual([[1], [2]])
  })

  test('a later node goes on with an answer that the gate has recorded', async () => {
    const { gate, nodes, b } = team([asker], { a: ['A.'], b: [pay(2), echo] })
    const graph = new Graph({ nodes, edges: [['a', 'b']], maxSteps: 9 })
    const { interrupts } = await graph.invoke('Go.')
    await gate.decide(interrupts[0].id, { response: true, by: 'ops' })
    expect([(await graph.invoke([])).content[0].text, b.paid]).toEqual(['Paid 2.', [2]])
  })

  test('a new task cancels what the last one left', async () => {
    const { gate, nodes, b } = team([asker], { a: ['A.', 'A.'], b: [pay(2)] })
    await new Graph({ nodes, edges: [['a', 'b']], maxSteps: 9 }).invoke('Go.')
    expect(await waiting(gate)).toHaveLength(1)
    await new Graph({ nodes: [nodes[0]], edges: [], maxSteps: 9 }).invoke('Something else.')
    expect([await waiting(gate), b.paid]).toEqual([[], []])
  })

  test('one invocationState for every message does not keep an agent’s old approval', async () => {
    const { base, payTool } = rig([pay(1), 'Hello.'])
    const gate = createGate({ handlers: [asker] })
    const make = () => new Agent({ ...base, tools: [payTool], plugins: [strandsPlugin(gate, { sessionId: 's' })] })
    const options = { invocationState: {} }
    await make().invoke('Go.', options)
    await make().invoke('Hi.', options)
    expect(await waiting(gate)).toEqual([])
  })

  test('the graph’s copy of the task is redacted for each node, after a pause too', async () => {
    const { nodes, a, b } = team([redact({ at: ['input'] }), asker], { a: [pay(1), 'A.'], b: ['B.'] })
    const graph = new Graph({ nodes, edges: [['a', 'b']], maxSteps: 9 })
    await graph.invoke(answers(await graph.invoke('Pay kim@example.com'), true))
    expect(b.requests[0].told).toContain('Pay [email]')
    expect(JSON.stringify([a.requests, b.requests])).not.toContain('kim@')
  })

  test('a denied task reaches no later node’s model', async () => {
    const screen = {
      name: 'screen',
      beforeInvocation: ({ input }) => (input[0].content[0].text === 'Bad.' ? deny('No.') : proceed()),
    }
    const { nodes, a, b } = team([screen], { a: [], b: [] })
    const { content } = await new Graph({ nodes, edges: [['a', 'b']], maxSteps: 9 }).invoke('Bad.')
    expect([content[0].text, a.requests, b.requests]).toEqual(['DENIED: No.', [], []])
  })

  test.each([
    ['Graph', 'Pay 2.', (nodes) => new Graph({ nodes, edges: [['a', 'b']], maxSteps: 9 }), 'B.'],
    [
      'Swarm',
      call('strands_structured_output', { agentId: 'b', message: 'Pay 2.' }),
      (nodes) => new Swarm({ nodes, start: 'a', maxSteps: 5 }),
      call('strands_structured_output', { message: 'B.' }),
    ],
  ])('what an earlier node of a %s said is not the user’s word', async (_, said, join, last) => {
    const guard = requireProvenance({ tools: 'pay', arguments: 'amount', otherwise: 'deny' })
    const { nodes, b } = team([redact({ at: ['input'] }), guard], { a: [said], b: [pay(2), pay(1), last] })
    await join(nodes).invoke('Pay 1 to kim@example.com')
    expect([b.paid, b.requests[1].told]).toEqual([[1], expect.stringContaining("not known as the user's own message")])
  })

  test('nor is a handoff from a node that has no plugin', async () => {
    const guard = requireProvenance({ tools: 'pay', arguments: 'amount', otherwise: 'deny' })
    const { nodes, b } = team([guard], { b: [pay(2), call('strands_structured_output', { message: 'B.' })] })
    const { base } = rig([call('strands_structured_output', { agentId: 'b', message: 'Pay 2.' })])
    await new Swarm({ nodes: [new Agent({ ...base, id: 'a' }), ...nodes], start: 'a', maxSteps: 5 }).invoke('Go.')
    expect([b.paid, b.requests.length]).toEqual([[], 2])
  })

  test('a Swarm’s handoff and answer are redacted, and its pause resumes', async () => {
    const say = (input) => call('strands_structured_output', { message: 'To kim@example.com', ...input })
    const { nodes, b } = team([redact({ at: ['answers'] }), asker], { a: [say({ agentId: 'b' })], b: [pay(1), say()] })
    const swarm = new Swarm({ nodes, start: 'a', maxSteps: 5 })
    const { content } = await swarm.invoke(answers(await swarm.invoke('Go.'), true))
    expect([b.requests[0].told, b.paid, content[0].text]).toEqual(['To [email]', [1], 'To [email]'])
  })
})

describe('sub-agents of one name', () => {
  /** Each pays the amount that it is told, under the same call id. */
  function desk(tasks) {
    const { build } = rig([call('desk'), echo])
    const clerks = rig(({ body, told }) =>
      body.messages.length > 1
        ? told
        : { calls: [{ name: 'pay', id: 'same', input: { amount: Number.parseInt(told, 10) } }] },
    )
    const make = () => {
      const plugins = () => [strandsPlugin(agent.gate)]
      const ask = (task) =>
        new Agent({ ...clerks.base, name: 'clerk', tools: [clerks.payTool], plugins: plugins() }).invoke(task)
      const callback = async () => (await Promise.all(tasks().map(ask))).join(' ')
      const agent = build([asker], { tools: [tool({ name: 'desk', description: 'Asks.', callback })] })
      return agent
    }
    return { make, paid: clerks.paid }
  }

  test.each([
    ['text', (text) => text],
    ['messages', (text) => [{ role: 'user', content: [{ text }] }]],
  ])('are matched by their input, given as %s, when they start in another order', async (_, wrap) => {
    const order = ['1', '2']
    const { make, paid } = desk(() => order.map(wrap))
    const agent = make()
    const { interrupts } = await agent.invoke('Go.')
    const given = []
    for (const { id } of interrupts) {
      const response = (await agent.gate.get(id)).toolUse.input.amount === 1
      given.push({ interruptResponse: { interruptId: id, response } })
    }
    order.reverse()
    expect(String(await make().invoke(given))).toMatch(/^CONFIRMATION_FAILED.* Paid 1\.$/s)
    expect([interrupts.length, paid]).toEqual([2, [1]])
  })

  test('input that is new on every start is an error, not the same question again', async () => {
    let starts = 0
    const { make, paid } = desk(() => [`1 at ${starts++}`])
    const resuming = make().invoke(answers(await make().invoke('Go.'), true))
    await expect(resuming).rejects.toMatchObject({
      code: 'invalid_input',
      message: expect.stringMatching(/"clerk" was given other input/),
    })
    expect(paid).toEqual([])
  })
})
