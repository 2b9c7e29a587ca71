import type { BedrockRuntimeClient } from '@aws-sdk/client-bedrock-runtime'
import { BedrockAgent, tool } from '@reins/adapters/bedrock'
import { confirm, createGate, type Handler, proceed } from '@reins/core'
import { z } from 'zod'

export const refunded: number[] = []

const refund = tool({
  name: 'refund',
  description: 'Refunds an amount in euros.',
  inputSchema: z.object({ amount: z.number().positive() }),
  run({ amount }) {
    refunded.push(amount)
    return `Refunded ${amount} euros.`
  },
})

const refundLimit: Handler = {
  name: 'refund-limit',
  beforeToolCall: ({ toolUse }) => (Number(toolUse.input.amount) > 100 ? confirm('Refund over 100?') : proceed()),
}

const gate = createGate({ handlers: [refundLimit] })

export function supportAgent(client: BedrockRuntimeClient, modelId: string, sessionId: string): BedrockAgent {
  return new BedrockAgent({ gate, client, modelId, sessionId, tools: [refund] })
}

export async function chat(agent: BedrockAgent, message: string, ask: (prompt: string) => Promise<string>) {
  let result = await agent.invoke(message)
  while (result.stopReason === 'interrupt') {
    const answers = []
    for (const { id, prompt } of result.interrupts) {
      answers.push({ interruptResponse: { interruptId: id, response: await ask(prompt) } })
    }
    result = await agent.invoke(answers)
  }
  return result.text
}

export async function print(agent: BedrockAgent, message: string, write: (text: string) => void) {
  for await (const event of agent.stream(message)) {
    if (event.type === 'text') write(event.text)
    if (event.type === 'result') write(` [${event.result.stopReason}]`)
  }
}

export function frontDesk(client: BedrockRuntimeClient, modelId: string, sessionId: string): BedrockAgent {
  const clerk = new BedrockAgent({ gate, client, modelId, tools: [refund] })
  const tools = [clerk.asTool({ name: 'clerk', description: 'Handles refunds.' })]
  return new BedrockAgent({ gate, client, modelId, sessionId, tools })
}
