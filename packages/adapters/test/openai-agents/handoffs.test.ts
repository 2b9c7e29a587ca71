import { Agent, handoff, MemorySession, Runner, tool } from '@openai/agents'
import { confirm, deny, proceed } from '@reins/core'
import { describe, expect, test } from 'vitest'
import { z } from 'zod'
import { asking, call, echo, rig } from './rig.ts'

const payments = (...amounts) => ({ calls: amounts.map((amount) => ({ name: 'pay', input: { amount } })) })

describe.each([false, true])('streaming: %s', (stream) => {
  test('the agent that takes over is gated, and resumes from text', async () => {
    const turns = [call('transfer_to_clerk'), payments(1), echo]
    const { run, runner, answer, pay, ran } = rig(turns, [asking('pay')], { stream })
    const build = () => new Agent({ name: 'desk', handoffs: [new Agent({ name: 'clerk', tools: [pay()] })] })
    const session = new MemorySession()
    const paused = await run(build(), 'Go', { session })
    expect((await runner.approvals(paused.state))[0].approval.agentPath).toEqual(['clerk'])
    const result = await answer(paused, build(), [true], { session })
    expect([result.finalOutput, result.lastAgent.name, ran]).toEqual(['paid', 'clerk', [{ amount: 1 }]])
  })

  test.each([
    ['denied', { name: 'no', beforeToolCall: () => deny('stay') }, /^DENIED: stay$/],
    ['in need of approval', asking('transfer_to_clerk'), /cannot wait/],
  ])('a handoff that is %s does not happen', async (_, handler, told) => {
    const { run, gate, ran } = rig([call('transfer_to_clerk'), echo], [handler], { stream })
    const transfer = handoff(new Agent({ name: 'clerk' }), { onHandoff: () => void ran.push('handoff') })
    const result = await run(new Agent({ name: 'desk', handoffs: [transfer] }), 'Go', { session: new MemorySession() })
    expect(result.finalOutput).toMatch(told)
    expect([result.lastAgent.name, ran, await Array.fromAsync(gate.pending())]).toEqual(['desk', [], []])
  })

  test('a handoff that would wait in the background is cancelled, since no worker could make it', async () => {
    const later = { name: 'later', beforeToolCall: () => confirm('Hand over?', { background: true }) }
    const { run, gate } = rig([call('transfer_to_clerk'), echo], [later], { stream })
    const result = await run(new Agent({ name: 'desk', handoffs: [new Agent({ name: 'clerk' })] }), 'Go')
    expect([result.lastAgent.name, await Array.fromAsync(gate.pending())]).toEqual(['desk', []])
    expect(result.finalOutput).toMatch(/cannot wait/)
  })

  test('a handoff beside a paused call happens after the answer', async () => {
    const turns = [{ calls: [...payments(1).calls, { name: 'transfer_to_clerk' }] }, 'Hello']
    const { run, answer, pay, ran } = rig(turns, [asking('pay')], { stream })
    const build = () => new Agent({ name: 'desk', tools: [pay()], handoffs: [new Agent({ name: 'clerk' })] })
    const result = await answer(await run(build(), 'Go'), build(), [true])
    expect([result.lastAgent.name, ran]).toEqual(['clerk', [{ amount: 1 }]])
  })

  test('a sub-agent with its own model object has its questions answered one at a time', async () => {
    const turns = [call('clerk', { input: 'Pay' }), payments(1, 2), echo, echo]
    const { run, answer, pay, ran, modelProvider, requests } = rig(turns, [asking('pay')], { stream })
    const model = await modelProvider.getModel('m')
    const onStream = stream ? () => {} : undefined
    const build = () =>
      new Agent({ name: 'desk', tools: [new Agent({ name: 'clerk', model, tools: [pay()] }).asTool({ onStream })] })
    const session = new MemorySession()
    const both = await run(build(), 'Go', { session })
    expect(both.interruptions.map((item) => JSON.parse(item.arguments))).toEqual(
      [1, 2].map((amount) => ({ agent: 'clerk', tool: 'pay', input: { amount } })),
    )
    const one = await answer(both, build(), [undefined, true], { session })
    expect([one.interruptions.length, ran]).toEqual([1, [{ amount: 2 }]])
    const result = await answer(one, build(), [true], { session })
    expect([result.finalOutput, ran.length, requests.length]).toEqual(['paid\npaid', 2, 4])
  })

  test('an agent that a tool runs by hand is a sub-agent too', async () => {
    const turns = [call('delegate'), payments(1), echo, echo]
    const { run, answer, pay, ran, modelProvider } = rig(turns, [asking('pay')], { stream })
    const execute = async () => {
      const runner = new Runner({ modelProvider, tracingDisabled: true })
      const result = await runner.run(new Agent({ name: 'clerk', tools: [pay()] }), 'Pay')
      return result.interruptions.length > 0 ? '' : result.finalOutput
    }
    const delegate = tool({ name: 'delegate', description: '', parameters: z.object({}), execute })
    const build = () => new Agent({ name: 'desk', tools: [delegate] })
    const result = await answer(await run(build(), 'Go'), build(), [true])
    expect([result.finalOutput, ran]).toEqual(['paid', [{ amount: 1 }]])
  })

  test('a sub-agent’s own needsApproval still rises', async () => {
    const turns = [call('clerk', { input: 'Pay' }), payments(1), echo, echo]
    const { run, answer, pay, ran } = rig(turns, [asking('other')], { stream })
    const clerk = () => new Agent({ name: 'clerk', tools: [pay({ needsApproval: true })] })
    const build = () => new Agent({ name: 'desk', tools: [clerk().asTool({})] })
    const result = await answer(await run(build(), 'Go'), build(), [true])
    expect([result.finalOutput, ran]).toEqual(['paid', [{ amount: 1 }]])
  })
})

test('an agent that a handler runs, and the judge, are outside the gate', async () => {
  const heard = []
  const checker = {
    name: 'checker',
    async beforeModelCall({ judge }) {
      const runner = new Runner({ modelProvider, tracingDisabled: true })
      heard.push((await runner.run(new Agent({ name: 'checker' }), 'Safe?')).finalOutput)
      heard.push(await judge({ system: 'Judge', prompt: 'Safe?' }))
      return proceed()
    },
  }
  const { run, modelProvider } = rig(['Yes', 'Quite', 'Hello'], [checker])
  expect([(await run(new Agent({ name: 'desk' }), 'Hi')).finalOutput, heard]).toEqual(['Hello', ['Yes', 'Quite']])
})
