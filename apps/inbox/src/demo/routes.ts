// The chat's routes. They serve the conversation's user, whoever the visitor acts as in the inbox.
import { type Gate, ReinsError } from '@reins/core'
import { z } from 'zod'
import type { Demo } from '../server/app.ts'
import { MAX_MESSAGE_LENGTH } from './chat-view.ts'
import type { Conversation } from './conversation.ts'
import { REQUESTER } from './rules.ts'

const said = z.strictObject({ id: z.string().min(1).max(100), text: z.string().trim().min(1).max(MAX_MESSAGE_LENGTH) })
const answer = z.strictObject({ id: z.string(), digest: z.string(), response: z.boolean() })

async function bodyOf<T>(request: Request, schema: z.ZodType<T>): Promise<T> {
  const { data, error } = schema.safeParse(await request.json().catch(() => undefined))
  if (error) throw new ReinsError('invalid_input', z.prettifyError(error))
  return data
}

export function chatRoutes(gate: Gate, conversation: Conversation): Demo['chat'] {
  return async (request) => {
    const route = `${request.method} ${new URL(request.url).pathname.split('/api/demo/')[1]}`
    if (route === 'GET chat') return Response.json(await conversation.view())
    if (route === 'POST messages') {
      conversation.hear(await bodyOf(request, said))
      return Response.json({})
    }
    if (route === 'POST answers') {
      const { id, ...given } = await bodyOf(request, answer)
      await gate.decide(id, { ...given, by: REQUESTER })
      return Response.json({})
    }
    throw new ReinsError('not_found', 'The demo has no such route.')
  }
}
