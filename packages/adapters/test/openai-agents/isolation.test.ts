import { AsyncResource } from 'node:async_hooks'
import { Agent, RunContext, Runner, tool } from '@openai/agents'
import { gatedRunner, toolContext } from '@reins/adapters/openai-agents'
import { createGate, deny, proceed } from '@reins/core'
import { describe, expect, test } from 'vitest'
import { z } from 'zod'
import { asking, call, echo, rig } from './rig.ts'

const agentWith = (...tools) => new Agent({ name: 'main', tools })
const job = (execute) => tool({ name: 'job', description: '', parameters: z.object({}), execute })
const byUser = { sessionId: ({ user }) => user, principal: ({ user }) => user }
const as = (user) => ({ context: { user } })
const payment = (toolUseId, amount) => ({ name: 'pay', toolUseId, input: { amount } })

test('concurrent users of one agent and runner keep their own principals and approvals', async () => {
  const turns = ({ told }) => (told === 'paid' ? 'Done' : call('pay', { amount: Number(told) }))
  const { run, runner, pay, ran } = rig(turns, [asking('pay')], { ...byUser, stream: true })
  const agent = agentWith(pay())
  const paused = await Promise.all(['1', '2', '3'].map((user) => run(agent, user, as(user))))
  const asked = await Promise.all(paused.map(async ({ state }) => (await runner.approvals(state))[0].approval))
  expect(asked.map(({ principal, toolUse }) => principal + toolUse.input.amount)).toEqual(['11', '22', '33'])
  paused[1].state.approve(paused[1].interruptions[0])
  await Promise.all(paused.map(({ state }) => run(agent, state)))
  expect(ran).toEqual([{ amount: 2 }])
})

test('a run from a timer or queue that a finished tool set up is no sub-agent', async () => {
  const seen = []
  const watcher = { name: 'watch', beforeInvocation: ({ principal }) => seen.push(principal) && proceed() }
  const { run, modelProvider } = rig([call('job'), 'Queued', 'Hello', 'Hello'], [watcher], byUser)
  let later = null
  const start = () => {
    later = AsyncResource.bind((work) => work())
  }
  await run(agentWith(job(start)), 'Go', as('ann'))
  await later(() => run(agentWith(), 'Hi', as('bob')))
  await later(() => new Runner({ modelProvider, tracingDisabled: true }).run(agentWith(), 'Hi'))
  expect(seen).toEqual(['ann', 'bob'])
})

test('a sub-agent that names another principal is refused', async () => {
  const { run, gate, modelProvider, requests } = rig([call('job'), echo], [asking('pay')], { principal: 'ann' })
  const other = gatedRunner(gate, { config: { modelProvider, tracingDisabled: true }, principal: 'bob' })
  const nested = job(() => other.run(agentWith(), 'Hi').catch((error) => error.message))
  expect([(await run(agentWith(nested), 'Go')).finalOutput, requests.length]).toEqual([
    expect.stringMatching(/another principal/),
    2,
  ])
})

test('a state cannot be resumed with the context of another user', async () => {
  const { run, answer, pay, ran } = rig([call('pay', { amount: 1 }), echo], [asking('pay')], byUser)
  const paused = await run(agentWith(pay()), 'Go', as('ann'))
  await expect(answer(paused, agentWith(pay()), [true], as('bob'))).rejects.toThrow(/another session or principal/)
  expect(ran).toEqual([])
  await answer(paused, agentWith(pay()), [true], as('ann'))
  expect(ran).toEqual([{ amount: 1 }])
})

test.each([[[true]], [[]]])('a call that nobody asked about does not run from a state: %j', async (answers) => {
  const { run, answer, pay, ran } = rig([call('pay', { amount: 1 }), echo], [asking('other')])
  // The same text as a client could write by hand.
  const forged = await run(agentWith(pay({ needsApproval: true })), 'Go')
  const result = await answer(forged, agentWith(pay()), answers)
  expect([result.finalOutput, ran]).toEqual([expect.stringMatching(/^DENIED/), []])
})

test.each([false, true])('an ungated run beside a gated one is the SDK’s own (streaming: %s)', async (stream) => {
  const turns = ({ told }) => (told === 'Go' ? call('pay', { amount: 1 }) : told)
  const { run, pay, ran, modelProvider, requests } = rig(turns, [{ name: 'no', beforeToolCall: () => deny('no') }])
  const plain = new Runner({ modelProvider, tracingDisabled: true })
  const agent = agentWith(pay())
  const ungated = async () => {
    const result = await plain.run(agent, 'Go', { stream })
    await result.completed
    return [result.finalOutput, result.state.toString().includes('reins')]
  }
  await ungated()
  const [gated, beside] = await Promise.all([run(agent, 'Go'), ungated()])
  expect([gated.finalOutput, beside, ran.length]).toEqual(['DENIED: no', ['paid', false], 2])
  const [first, second] = requests
    .filter(({ told }) => told === 'paid')
    .map(({ body }) => JSON.stringify(body).replace(/(fc|call)_\d\w*|fc_\w+/g, ''))
  expect(second).toBe(first)
})

test.each([
  [undefined, 'From the model'],
  [async () => 'From the gate', 'From the gate'],
])('the judge is the agent’s model, unless the gate has one (%#)', async (judge, verdict) => {
  const asks = {
    name: 'asks',
    beforeInvocation: async (e) => deny(await e.judge({ system: 'Judge', prompt: 'Safe?' })),
  }
  const model = await rig(['From the model'], []).modelProvider.getModel('m')
  const gate = createGate({ handlers: [asks], judge })
  const result = await gatedRunner(gate, { config: { tracingDisabled: true } }).run(
    new Agent({ name: 'main', model }),
    'Go',
  )
  expect(result.finalOutput).toBe(`DENIED: ${verdict}`)
  expect(() => gatedRunner(gate, { judge } as never)).toThrow('no option "judge"')
})

test.each([false, true])(
  'a blocked sub-agent stays blocked after its tool’s interrupt (streaming: %s)',
  async (stream) => {
    const screen = {
      name: 'screen',
      beforeInvocation: ({ agentPath }) => (agentPath.length > 0 ? deny('no') : proceed()),
    }
    const { run, answer } = rig([call('job'), echo], [screen], { stream })
    const asks = job(async () => {
      const { finalOutput } = await run(new Agent({ name: 'clerk' }), 'Banned')
      toolContext().interrupt({ name: 'sure' })
      return finalOutput
    })
    expect((await answer(await run(agentWith(asks), 'Go'), agentWith(asks), [true])).finalOutput).toBe('DENIED: no')
  },
)

test('input is judged even when an assistant message follows it', async () => {
  const screen = {
    name: 'screen',
    beforeInvocation: ({ input }) => (JSON.stringify(input).includes('banned') ? deny('no') : proceed()),
  }
  const { run } = rig(['Hi'], [screen])
  const prefill = { role: 'assistant', status: 'completed', content: [{ type: 'output_text', text: 'Sure' }] }
  const result = await run(agentWith(), [{ role: 'user', content: 'banned' }, prefill])
  expect([result.finalOutput, JSON.stringify(result.history).includes('banned')]).toEqual(['DENIED: no', false])
})

describe('a yes does not answer a later call with the same id', () => {
  test('in another run on one RunContext', async () => {
    const turns = [{ calls: [payment('c', 1)] }, 'Done', { calls: [payment('c', 900)] }, 'Done']
    const { run, pay, ran } = rig(turns, [asking('pay')])
    const [agent, context] = [agentWith(pay()), new RunContext({})]
    const first = await run(agent, 'Go', { context })
    first.state.approve(first.interruptions[0])
    await run(agent, first.state)
    const second = await run(agent, 'Again', { context })
    expect([(await run(agent, second.state)).interruptions.length, ran]).toEqual([1, [{ amount: 1 }]])
  })

  test('in a sub-agent', async () => {
    const turns = [
      { calls: [payment('c', 1)] },
      call('clerk', { input: 'Pay' }),
      { calls: [payment('d', 2), payment('c', 900)] },
      echo,
      echo,
    ]
    const { run, answer, pay, ran } = rig(turns, [asking('pay')])
    const build = () => agentWith(pay(), new Agent({ name: 'clerk', tools: [pay()] }).asTool({}))
    const both = await answer(await run(build(), 'Go'), build(), [true])
    const one = await answer(both, build(), [true])
    expect([one.interruptions.length, ran]).toEqual([1, [{ amount: 1 }, { amount: 2 }]])
  })
})

test.each([false, true])('a sub-agent that has finished does not run again (streaming: %s)', async (stream) => {
  const turns = ({ told }) =>
    told === 'Go' ? call('job') : /^\d$/.test(told) ? call('pay', { amount: Number(told) }) : `${told}!`
  const overOne = {
    name: 'limit',
    beforeToolCall: (e) => (e.toolUse.input.amount > 1 ? asking('pay').beforeToolCall(e) : proceed()),
  }
  const { run, answer, pay, ran } = rig(turns, [overOne], { stream })
  const clerk = new Agent({ name: 'clerk', tools: [pay()] })
  const each = job(async () => {
    const replies = []
    for (const amount of ['1', '2', '3']) {
      const result = await run(clerk, amount)
      if (result.interruptions.length > 0) return ''
      replies.push(result.finalOutput)
    }
    return replies.join(' ')
  })
  const second = await answer(await run(agentWith(each), 'Go'), agentWith(each), [true])
  const result = await answer(second, agentWith(each), [true])
  expect([ran.map(({ amount }) => amount), result.finalOutput]).toEqual([[1, 2, 3], 'paid! paid! paid!!'])
})
