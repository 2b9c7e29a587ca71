// Each framework's own approval mechanism, with no gate. Two workers resume one approved call, and it runs twice.
// If one of these fails after an upgrade, the framework may have changed: correct the README's comparison.
import { Command } from '@langchain/langgraph'
import * as OpenAI from '@openai/agents'
import * as Strands from '@strands-agents/sdk'
import { generateText } from 'ai'
import { createAgent, humanInTheLoopMiddleware } from 'langchain'
import { expect, test } from 'vitest'
import * as aiSdk from './ai-sdk/rig.ts'
import * as langchain from './langchain/rig.ts'
import * as openai from './openai-agents/rig.ts'
import * as strands from './strands/rig.ts'

const model = ({ index }) => (index === 0 ? { calls: [{ name: 'pay', input: { amount: 250 } }] } : 'Done.')

/** Each pauses a call, and gives the tool's effects and what one worker does to resume it with a yes. */
const peers = {
  async 'Strands, with interventions and a session'() {
    const { base, paid, payTool, storage } = strands.rig(model)
    class Ask extends Strands.InterventionHandler {
      name = 'ask'
      beforeToolCall() {
        return Strands.InterventionActions.confirm('Pay?')
      }
    }
    const worker = () => {
      const sessionManager = new Strands.SessionManager({ sessionId: 's', storage })
      return new Strands.Agent({ ...base, tools: [payTool], interventions: [new Ask()], sessionManager })
    }
    const paused = await worker().invoke('Go.')
    return { ran: paid, resume: () => worker().invoke(strands.answers(paused, 'yes')) }
  },

  async 'the AI SDK, with toolApproval'() {
    const { settings, ran } = aiSdk.rig(model, [])
    const worker = (messages) => generateText({ ...settings, toolApproval: { pay: 'user-approval' }, messages })
    const user = { role: 'user', content: 'Go.' }
    const paused = await worker([user])
    const { approvalId } = paused.content.find(({ type }) => type === 'tool-approval-request')
    const yes = { role: 'tool', content: [{ type: 'tool-approval-response', approvalId, approved: true }] }
    const saved = JSON.stringify([user, ...paused.responseMessages, yes])
    return { ran, resume: () => worker(JSON.parse(saved)) }
  },

  async 'OpenAI Agents, with needsApproval and RunState'() {
    const { modelProvider, pay, ran } = openai.rig(model, [])
    const agent = new OpenAI.Agent({ name: 'payer', tools: [pay({ needsApproval: true })] })
    const worker = (input) => new OpenAI.Runner({ modelProvider, tracingDisabled: true }).run(agent, input)
    const { state, interruptions } = await worker('Go.')
    state.approve(interruptions[0])
    const saved = state.toString()
    return { ran, resume: async () => worker(await OpenAI.RunState.fromString(agent, saved)) }
  },

  async 'LangChain, with humanInTheLoopMiddleware and a checkpointer'() {
    const more = () => ({ middleware: [humanInTheLoopMiddleware({ interruptOn: { pay: true } })] })
    const { agent, config, ran, send } = langchain.build(model, [], { more })
    await send()
    const yes = () => new Command({ resume: { decisions: [{ type: 'approve' }] } })
    return { ran, resume: () => createAgent(agent.options).invoke(yes(), config) }
  },
}

test.each(Object.keys(peers))('%s: one resume runs the tool once, and two at once run it twice', async (name) => {
  for (const workers of [1, 2]) {
    const { ran, resume } = await peers[name]()
    expect(ran).toEqual([])
    await Promise.all(Array.from({ length: workers }, resume))
    expect(ran).toHaveLength(workers)
  }
})
