// Plays one trial on Strands' own `interventions` and on the plugin.
import { strandsPlugin } from '@reins/adapters/strands'
import * as Reins from '@reins/core'
import * as Strands from '@strands-agents/sdk'
import { scriptedModel } from '../scripted.ts'
import { answers, pay } from './rig.ts'

const MOVES = {
  proceed: ({ proceed }) => proceed(),
  deny: ({ deny }) => deny('No.'),
  guide: ({ guide }) => guide('Otherwise.'),
  confirm: ({ confirm }) => confirm('Sure?'),
  preapproved: ({ confirm }) => confirm('Sure?', { response: 'yes' }),
  asyncNo: ({ confirm }) => confirm('Sure?', { evaluate: async () => false }),
  double: ({ transform }) =>
    transform(({ toolUse }) => {
      toolUse.input.amount *= 2
    }),
  spoil: ({ transform }) => transform(({ toolUse }) => Object.assign(toolUse.input, { amount: 'many' })),
  // The one edit that is written differently: Strands has block classes, and Reins plain data.
  redact: ({ transform }, native) =>
    transform((event) => {
      const content = [native ? new Strands.TextBlock('***') : { type: 'text', text: '***' }]
      if (native) event.result = new Strands.ToolResultBlock({ ...event.result, content })
      else event.result.content = content
    }),
  throws: () => Promise.reject(new Error('Down.')),
  nothing: () => ({ type: 'Deny' }),
}

/** A rule is `{ point: move }`, where a move may also be a list with one entry for each visit, or a function. */
async function play(native, { rules, turns = [pay(1)], reply = true, streaming = true, message }) {
  const { InterventionHandler, InterventionActions } = native ? Strands : Reins
  const handlers = rules.map(({ onError = 'throw', ...points }, index) => {
    const handler = Object.assign(new (class extends InterventionHandler {})(), { name: `h${index}`, onError })
    for (const [point, move] of Object.entries(points)) {
      let visits = 0
      const pick = (event) => {
        if (Array.isArray(move)) return move[visits++] ?? 'proceed'
        return typeof move === 'function' ? move(event) : move
      }
      handler[point] = (event) => MOVES[pick(event)](InterventionActions, native)
    }
    return handler
  })
  using model = scriptedModel(({ index }) => turns[index] ?? 'Done.', { transport: 'memory' })
  const ran = []
  const asked = []
  const inputSchema = { type: 'object', properties: { amount: { type: 'number' } } }
  const callback = ({ amount }) => ran.push(amount) && `Paid ${amount}.`
  const agent = new Strands.Agent({
    model: new Strands.BedrockModel({ modelId: model.modelId, clientConfig: model.clientConfig, stream: streaming }),
    tools: [Strands.tool({ name: 'pay', description: 'Pays.', inputSchema, callback })],
    printer: false,
    ...(native ? { interventions: handlers } : { plugins: [strandsPlugin(Reins.createGate({ handlers }))] }),
  })
  const converse = async () => {
    let result = await agent.invoke('Go.')
    while (result.stopReason === 'interrupt') {
      asked.push(...result.interrupts.map(({ name, reason }) => `${name}: ${reason}`))
      result = await agent.invoke(message ?? answers(result, reply))
    }
    return { stopReason: result.stopReason, reply: String(result) }
  }
  const end = await converse().catch(({ name }) => ({ stopReason: `threw ${name}` }))
  const history = agent.messages.map(({ role, content }) => ({ role, content }))
  const [told, bodies] = [model.requests.map(({ told }) => told), model.requests.map(({ body }) => body)]
  return { ...end, ran: ran.toSorted(), asked: asked.toSorted(), told, bodies, history }
}

export const both = async (trial) => [await play(true, trial), await play(false, trial)]
