// `useChat` is a thin binding over AbstractChat, which is driven here through the real wire format.
import { withGate } from '@reins/adapters/ai-sdk'
import {
  AbstractChat,
  convertToModelMessages,
  createAgentUIStreamResponse,
  DefaultChatTransport,
  streamText,
  ToolLoopAgent,
} from 'ai'
import { rig } from './rig.ts'

export const ROUTES = {
  async streamText({ gate, settings }, { id, messages }) {
    const call = { ...settings, messages: await convertToModelMessages(messages) }
    return streamText(await withGate(gate, call, { sessionId: id })).toUIMessageStreamResponse()
  },
  // This one validates the UI messages first.
  agent({ gate, settings }, { id, messages }) {
    const agent = new ToolLoopAgent({ ...settings, prepareCall: (call) => withGate(gate, call, { sessionId: id }) })
    return createAgentUIStreamResponse({ agent, uiMessages: messages })
  },
}

/** `route` is one of `ROUTES` by name, or a function like them. `saved` is a chat's id and messages, to go on from. */
export function open(route, turns, handlers, payTool = {}, { saved, ...options } = {}) {
  const r = rig(turns, handlers, payTool, options)
  const state = {
    status: 'ready',
    messages: saved?.messages ?? [],
    pushMessage: (message) => state.messages.push(message),
    popMessage: () => state.messages.pop(),
    replaceMessage: (index, message) => state.messages.splice(index, 1, message),
    snapshot: structuredClone,
  }
  const transport = new DefaultChatTransport({
    fetch: async (_, { body }) => (ROUTES[route] ?? route)(r, JSON.parse(body)),
  })
  const chat = new (class extends AbstractChat {})({ id: saved?.id, state, transport })
  const parts = () => chat.lastMessage.parts
  const asked = () => parts().filter((part) => part.state === 'approval-requested')
  const send = async (text) => {
    await chat.sendMessage(text && { text })
    if (chat.error) throw chat.error
    return parts().at(-1).text
  }
  const answer = async (...answers) => {
    for (const [i, { approval }] of asked().slice(0, answers.length).entries())
      await chat.addToolApprovalResponse({ id: approval.id, approved: answers[i], reason: 'Because.' })
    return send()
  }
  return {
    ...r,
    chat,
    asked,
    send,
    answer,
    states: () => parts().flatMap((part) => (part.toolCallId ? part.state : [])),
  }
}
