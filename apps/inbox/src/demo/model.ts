// A few patterns in place of a model, behind the real Bedrock client. Nothing leaves the process.
import { randomUUID } from 'node:crypto'
import { BedrockRuntimeClient, type ContentBlock, type Message } from '@aws-sdk/client-bedrock-runtime'

const HELP = 'I am a script, not a model. Ask me to look up an order, refund one, email someone or delete an account.'

function callFor(text: string): [name: string, input: Record<string, string | number>] | undefined {
  const order = /order\s*#?(\d+)/i.exec(text)?.[1] ?? '1042'
  if (/refund/i.test(text)) {
    const amount = Number(/(?:\$|refund\s+)(\d[\d,]*(?:\.\d+)?)/i.exec(text)?.[1]?.replaceAll(',', '') ?? 40)
    return ['issue_refund', { order, amount, currency: 'USD', reason: 'The parcel arrived damaged' }]
  }
  if (/mail/i.test(text)) {
    const to = /[\w.+-]{1,64}@[\w.-]*\w/.exec(text)?.[0] ?? 'customer@example.com'
    return ['send_email', { to, subject: `Your order ${order}`, body: 'Hello,\n\nA replacement is on its way.' }]
  }
  if (/delete/i.test(text)) return ['delete_account', { account: /\d+/.exec(text)?.[0] ?? '77' }]
  return /order/i.test(text) ? ['look_up_order', { order }] : undefined
}

function reply(messages: readonly Message[]): ContentBlock {
  const last = messages.at(-1)?.content?.at(-1)
  if (last?.toolResult) {
    const told = last.toolResult.content?.map(({ text }) => text).join(' ') ?? ''
    return { text: last.toolResult.status === 'error' ? `I could not do that. ${told}` : told }
  }
  const [name, input] = callFor(last?.text ?? '') ?? []
  return name ? { toolUse: { toolUseId: randomUUID(), name, input } } : { text: HELP }
}

async function handle({ body }: { body: string | Uint8Array<ArrayBuffer> }): Promise<{ response: object }> {
  const { messages } = (await new Response(body).json()) as { messages: Message[] }
  const block = reply(messages)
  const converse = {
    output: { message: { role: 'assistant', content: [block] } },
    stopReason: block.toolUse ? 'tool_use' : 'end_turn',
    usage: { inputTokens: 0, outputTokens: 0, totalTokens: 0 },
  }
  const headers = { 'content-type': 'application/json' }
  return { response: { statusCode: 200, headers, body: Buffer.from(JSON.stringify(converse)) } }
}

export function scriptedClient(): BedrockRuntimeClient {
  return new BedrockRuntimeClient({
    region: 'us-east-1',
    endpoint: 'http://127.0.0.1',
    credentials: { accessKeyId: 'demo', secretAccessKey: 'demo' },
    // In its `auto` mode, which a user's profile may set, the client would ask the instance metadata service.
    defaultsMode: 'standard',
    requestHandler: { handle },
  })
}
