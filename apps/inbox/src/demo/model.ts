// A few patterns in place of a model, behind the real Bedrock client. Nothing leaves the process.
import { randomUUID } from 'node:crypto'
import { BedrockRuntimeClient, type ContentBlock, type Message } from '@aws-sdk/client-bedrock-runtime'
import { nextStep } from './script.ts'

const ASKED = 'That needs other people to approve it. I have asked them, and will tell you how it ends. Anything else?'

function reply(messages: readonly Message[]): ContentBlock {
  const result = messages.at(-1)?.content?.find((block) => block.toolResult)?.toolResult
  if (result) {
    const told = result.content?.map(({ text }) => text).join(' ') ?? ''
    if (told.startsWith('AWAITING_APPROVAL:')) return { text: ASKED }
    return { text: result.status === 'error' ? `I could not do that. ${told}` : told }
  }
  const said = messages.flatMap(({ role, content }) => (role === 'user' ? (content?.[0]?.text ?? []) : []))
  const step = nextStep(said)
  if ('text' in step) return { text: step.text }
  return { toolUse: { toolUseId: randomUUID(), name: step.name, input: step.input } }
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
