'use client'

import { useChat } from '@ai-sdk/react'
import { visible } from '@reins/core'
import { DefaultChatTransport, isToolUIPart, lastAssistantMessageIsCompleteWithApprovalResponses } from 'ai'

export default function Chat() {
  const { messages, sendMessage, addToolApprovalResponse, error } = useChat({
    transport: new DefaultChatTransport({ api: '/api/refunds' }),
    sendAutomaticallyWhen: lastAssistantMessageIsCompleteWithApprovalResponses,
  })
  const parts = messages.flatMap((message) => message.parts)
  const asking = messages
    .at(-1)
    ?.parts.filter(isToolUIPart)
    .find((part) => part.state === 'approval-requested')
  const answer = (approved: boolean) => asking && addToolApprovalResponse({ id: asking.approval.id, approved })
  return (
    <main>
      <pre>{parts.map((part) => part.type === 'text' && `${part.text}\n`)}</pre>
      {asking && (
        <p>
          {visible(JSON.stringify(asking.callProviderMetadata?.reins?.toolUse))}
          <button type="button" onClick={() => answer(true)}>
            Approve
          </button>
          <button type="button" onClick={() => answer(false)}>
            Reject
          </button>
        </p>
      )}
      {error?.message}
      <form action={(form) => void sendMessage({ text: String(form.get('text')) })}>
        <input name="text" aria-label="Message" />
      </form>
    </main>
  )
}
