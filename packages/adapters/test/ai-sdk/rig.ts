import { createAmazonBedrock } from '@ai-sdk/amazon-bedrock'
import { withGate } from '@reins/adapters/ai-sdk'
import { createGate } from '@reins/core'
import { generateText, isStepCount, tool } from 'ai'
import { expect, onTestFinished } from 'vitest'
import { z } from 'zod'
import { scriptedModel } from '../scripted.ts'

export { echo, payAsker as asker } from '../scripted.ts'

export const pay = (...amounts) => ({ calls: amounts.map((amount) => ({ name: 'pay', input: { amount } })) })

export function rig(turns, handlers, payTool = {}, { store, modelId: id } = {}) {
  const scripted = scriptedModel(turns, { transport: 'memory', modelId: id })
  onTestFinished(() => expect(scripted.refusals).toEqual([]))
  const { clientConfig, fetch, modelId, requests } = scripted
  const model = createAmazonBedrock({ baseURL: clientConfig.endpoint, region: 'us-east-1', apiKey: 'x', fetch })(
    modelId,
  )
  const gate = createGate({ handlers, store })
  const ran = []
  const execute = ({ amount }) => ran.push(amount) && `paid ${amount}`
  const tools = { pay: tool({ inputSchema: z.object({ amount: z.number() }), execute, ...payTool }) }
  const settings = { model, tools, stopWhen: isStepCount(9), maxRetries: 0 }
  // Keeps its own history through JSON, as a client does, and never the adapter's.
  const history = []
  let last = null
  const go = async (message, more = {}, options = {}) => {
    if (message) history.push(message)
    const messages = JSON.parse(JSON.stringify(history))
    last = await generateText(await withGate(gate, { ...settings, ...more, messages }, { sessionId: 's', ...options }))
    history.push(...last.responseMessages)
    return last
  }
  const asked = () =>
    last.finalStep.content.filter((part) => part.type === 'tool-approval-request' && !part.isAutomatic)
  const responses = (answers) =>
    answers.map((approved, i) => ({ type: 'tool-approval-response', approvalId: asked()[i].approvalId, approved }))
  return {
    ...{ gate, model, ran, requests, settings, history, asked },
    send: (content, ...rest) => go({ role: 'user', content }, ...rest),
    answer: (answers, ...rest) => go(answers.length > 0 && { role: 'tool', content: responses(answers) }, ...rest),
  }
}
