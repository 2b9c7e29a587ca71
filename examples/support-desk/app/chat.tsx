'use client'

import { useChat } from '@ai-sdk/react'
import type { ApprovalStatus } from '@reins/core'
import { useRouter } from 'next/navigation'
import { useEffect } from 'react'

interface Refund {
  readonly toolCallId: string
  readonly title: string
  readonly status: ApprovalStatus | 'failed'
  readonly votes: number
  readonly updatedAt: number
}

interface Props {
  readonly saved: ReturnType<typeof useChat>['messages']
  readonly refunds: readonly Refund[]
}

const OPEN = ['pending', 'answered', 'running']
const LABELS: Record<Refund['status'], string> = {
  pending: 'Waiting for approval',
  answered: 'Approved, and yet to be paid',
  running: 'Being paid',
  done: 'Paid',
  failed: 'The payment failed',
  rejected: 'Declined',
  blocked: 'Declined',
  expired: 'Expired',
  cancelled: 'Cancelled',
}

function Card({ refund: { title, status, votes } }: { refund: Refund }) {
  return (
    <p className={`refund ${status}`}>
      <strong>{title}</strong>
      {LABELS[status]}
      {status === 'pending' && votes > 0 && ` (${votes} so far)`}
    </p>
  )
}

export function Chat({ saved, refunds }: Props) {
  const router = useRouter()
  const { messages, sendMessage, status, error } = useChat({ messages: saved, onFinish: () => router.refresh() })
  const busy = status === 'submitted' || status === 'streaming'
  const waiting = refunds.some((refund) => OPEN.includes(refund.status))
  // A refund's card scrolls away as the chat goes on, so the latest change also stays in view.
  const [latest] = refunds.toSorted((a, b) => b.updatedAt - a.updatedAt)

  // useChat has no server push, so the page asks for its props again while a refund is open.
  useEffect(() => {
    if (!waiting) return
    const timer = setInterval(() => router.refresh(), 1000)
    return () => clearInterval(timer)
  }, [waiting, router])

  function send(form: FormData) {
    const text = String(form.get('text'))
    sendMessage({ text }, { body: { text } })
  }

  return (
    <>
      <div className="scroll">
        <div role="log">
          {messages.map(({ id, role, parts }) => {
            const text = parts.map((part) => (part.type === 'text' ? part.text : '')).join('')
            const calls = parts.flatMap((part) => ('toolCallId' in part ? part.toolCallId : []))
            const asked = refunds.filter(({ toolCallId }) => calls.includes(toolCallId))
            return (
              <div key={id} className={role}>
                {text && <p>{text}</p>}
                {asked.map((refund) => (
                  <Card key={refund.toolCallId} refund={refund} />
                ))}
              </div>
            )
          })}
        </div>
      </div>
      <p role="status">{latest && `${latest.title}: ${LABELS[latest.status]}`}</p>
      {error && <p role="alert">{error.message}</p>}
      <form action={send}>
        <input name="text" aria-label="Message" placeholder="Refund 20000 for order A17" autoComplete="off" required />
        <button type="submit" disabled={busy}>
          Send
        </button>
      </form>
    </>
  )
}
