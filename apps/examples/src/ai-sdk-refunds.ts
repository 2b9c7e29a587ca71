import { withGate } from '@reins/adapters/ai-sdk'
import { confirm, createGate, type Handler, proceed } from '@reins/core'
import {
  type Agent,
  generateText,
  isStepCount,
  type LanguageModel,
  type ModelMessage,
  type ToolApprovalResponse,
  ToolLoopAgent,
  type ToolSet,
  tool,
} from 'ai'
import { z } from 'zod'

export const refunded: number[] = []

const refund = tool({
  description: 'Refunds an amount in euros.',
  inputSchema: z.object({ amount: z.number().positive() }),
  execute({ amount }) {
    refunded.push(amount)
    return `Refunded ${amount} euros.`
  },
})

const refundLimit: Handler = {
  name: 'refund-limit',
  beforeToolCall: ({ toolUse }) => (Number(toolUse.input.amount) > 100 ? confirm('Refund over 100?') : proceed()),
}

const gate = createGate({ handlers: [refundLimit] })

export async function chat(model: LanguageModel, sessionId: string, text: string, ask: (prompt?: string) => boolean) {
  const messages: ModelMessage[] = [{ role: 'user', content: text }]
  for (;;) {
    const settings = { model, tools: { refund }, stopWhen: isStepCount(10), messages }
    const result = await generateText(await withGate(gate, settings, { sessionId }))
    const content = result.finalStep.content.flatMap((part): ToolApprovalResponse | [] =>
      part.type === 'tool-approval-request' && !part.isAutomatic
        ? { type: 'tool-approval-response', approvalId: part.approvalId, approved: ask(part.reason) }
        : [],
    )
    if (content.length === 0) return result.text
    messages.push(...result.responseMessages, { role: 'tool', content })
  }
}

export function frontDesk(model: LanguageModel): Agent<{ sessionId: string }, ToolSet> {
  const clerk = tool({
    description: 'Handles refunds.',
    inputSchema: z.object({ task: z.string() }),
    async execute({ task }) {
      const settings = { model, tools: { refund }, stopWhen: isStepCount(10), prompt: task }
      return (await generateText(await withGate(gate, settings, { name: 'clerk' }))).text
    },
  })
  const tools: ToolSet = { clerk }
  return new ToolLoopAgent({
    model,
    tools,
    callOptionsSchema: z.object({ sessionId: z.string() }),
    prepareCall: (call) => withGate(gate, call, { sessionId: call.options.sessionId }),
  })
}
