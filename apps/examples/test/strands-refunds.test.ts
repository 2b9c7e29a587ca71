import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { confirm, deny, InterventionHandler, proceed } from '@reins/core'
import { HumanInTheLoop, requireApproval } from '@reins/handlers'
import { scriptedModel } from '@reins/simulator'
import { Agent, BedrockModel, tool } from '@strands-agents/sdk'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { chat, refunded, supportAgent } from '../src/strands-refunds.ts'

const refund = (amount) => ({ calls: [{ name: 'refund', input: { amount } }] })
const echo = ({ told }) => told

function builder(turns) {
  const { modelId, clientConfig, close } = scriptedModel(turns)
  const folder = mkdtempSync(join(tmpdir(), 'reins-'))
  onTestFinished(() => {
    close()
    rmSync(folder, { recursive: true })
  })
  refunded.length = 0
  return () => supportAgent(new BedrockModel({ modelId, clientConfig }), 'support', folder)
}

test('only the large refunds wait for an answer', async () => {
  const agent = builder([refund(20), refund(500), refund(200), echo])()
  const answers = ['no', 'yes']
  expect(await chat(agent, 'Refund my orders', async () => answers.shift())).toBe('Refunded 200 euros.')
  expect(refunded).toEqual([20, 200])
})

test('an agent rebuilt from the session files resumes', async () => {
  const build = builder([refund(300), echo])
  const { interrupts } = await build().invoke('Refund my order')
  await build().invoke([{ interruptResponse: { interruptId: interrupts[0].id, response: 'yes' } }])
  expect(refunded).toEqual([300])
})

describe("a Reins handler that is left in Strands' interventions", () => {
  function leftIn(handler) {
    const { modelId, clientConfig, close } = scriptedModel([refund(500), echo])
    onTestFinished(close)
    const paid = []
    const callback = ({ amount }) => paid.push(amount)
    const tools = [tool({ name: 'refund', description: 'Refunds.', inputSchema: { type: 'object' }, callback })]
    const model = new BedrockModel({ modelId, clientConfig })
    return { paid, agent: new Agent({ model, tools, interventions: [handler], printer: false }) }
  }

  test('lets the call through if it is a plain object that reads event.state', async () => {
    const beforeToolCall = ({ state }) => (state.session.get('verified') ? proceed() : deny('Not verified.'))
    const { agent, paid } = leftIn({ name: 'verified', beforeToolCall })
    await agent.invoke('Refund me')
    expect(paid).toEqual([500])
  })

  test.each([{ approvers: { roles: ['finance'], count: 2 } }, { also: [{ approvers: { ids: ['cfo'] } }] }])(
    'takes no yes under approvers, whom only a gate can enforce, and says why (%#)',
    async (terms) => {
      const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
      onTestFinished(() => warn.mockRestore())
      const { agent, paid } = leftIn({ name: 'terms', beforeToolCall: () => confirm('Refund?', terms) })
      const { interrupts } = await agent.invoke('Refund me')
      await agent.invoke([{ interruptResponse: { interruptId: interrupts[0].id, response: 'yes' } }])
      expect([paid, warn.mock.calls]).toEqual([[], [[expect.stringContaining('only a Reins gate')]]])
    },
  )

  class Verified extends InterventionHandler {
    name = 'verified'
    beforeToolCall({ state }) {
      return state.session.get('verified') ? proceed() : deny('Not verified.')
    }
  }

  test.each([Verified, HumanInTheLoop])('rejects every invocation if it is a class (%#)', async (Handler) => {
    const { agent, paid } = leftIn(new Handler())
    await expect(agent.invoke('Refund me')).rejects.toThrow('handler[method] is not a function')
    expect(paid).toEqual([])
  })

  test("denies every invocation under onError: 'deny'", async () => {
    const { agent, paid } = leftIn(requireApproval({ tools: 'refund' }))
    expect(String(await agent.invoke('Refund me'))).toBe('DENIED: Handler threw: handler[method] is not a function')
    expect(paid).toEqual([])
  })
})
