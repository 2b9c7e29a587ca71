import { toolContext, withGate } from '@reins/adapters/ai-sdk'
import { consumeStream, convertToModelMessages, generateId, isStepCount, streamText, tool } from 'ai'
import { append, read } from '@/lib/db.ts'
import { gate, refund } from '@/reins.config.ts'
import { model } from '@/stand-ins/model.ts'
import { signedIn } from '@/stand-ins/people.ts'

const tools = { refund: tool({ ...refund, execute: (input) => refund.run(input, toolContext()) }) }

export async function POST(request: Request) {
  const user = await signedIn('chat')
  if (!user) return new Response('Sign in first.', { status: 401 })
  // Only the new text is taken from the browser, so it can invent no history and no approval.
  const text = (await request.json().catch(() => null))?.text
  if (typeof text !== 'string' || !text.trim()) return new Response('Send JSON with a "text".', { status: 400 })

  const chat = `chat/${user.by}`
  append(chat, { id: generateId(), role: 'user', parts: [{ type: 'text', text }] })
  const settings = { model, tools, stopWhen: isStepCount(5), messages: await convertToModelMessages(read(chat)) }
  const result = streamText(await withGate(gate, settings, { sessionId: chat, principal: user.by }))
  const onEnd = ({ responseMessage }: { responseMessage: object }) => append(chat, responseMessage)
  // The server reads the stream too, so that the reply is saved even if the tab closes.
  return result.toUIMessageStreamResponse({ generateMessageId: generateId, onEnd, consumeSseStream: consumeStream })
}
