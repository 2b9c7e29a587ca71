import { withGate } from '@reins/adapters/ai-sdk'
import { createGate } from '@reins/core'
import { requireApproval } from '@reins/handlers'
import { sqliteStore } from '@reins/stores/sqlite'
import { convertToModelMessages, isStepCount, streamText, tool } from 'ai'
import { z } from 'zod'
import { append } from '@/lib/db.ts'
import { model } from '@/stand-ins/model.ts'
import { signedIn } from '@/stand-ins/people.ts'

const gate = createGate({ handlers: [requireApproval({ tools: 'refund' })], store: sqliteStore('reins.db') })

const refund = tool({
  inputSchema: z.object({ order: z.string(), amount: z.number().positive() }),
  execute({ order, amount }) {
    append('refunds', { order, amount })
    return `Refunded ${amount} euros for order ${order}.`
  },
})

export async function POST(request: Request) {
  const user = await signedIn('chat')
  if (!user) return new Response('Sign in first.', { status: 401 })
  const { id, messages } = await request.json()
  const settings = {
    model,
    tools: { refund },
    stopWhen: isStepCount(5),
    messages: await convertToModelMessages(messages),
  }
  const gated = await withGate(gate, settings, { sessionId: `${user.by}/${id}`, principal: user.by })
  return streamText(gated).toUIMessageStreamResponse()
}
