import { read } from '@/lib/db.ts'
import { gate } from '@/reins.config.ts'
import { signedIn } from '@/stand-ins/people.ts'
import { Chat } from './chat.tsx'
import { StandIns } from './stand-ins.tsx'

async function Conversation({ name }: { name: string }) {
  const chat = `chat/${name}`
  const calls = await gate.recorded({ sessionId: chat, background: true })
  // Who approved, and why, stays on the server.
  const refunds = calls.map(({ approval: { toolUse, status, updatedAt, votes = [] }, result }) => ({
    toolCallId: toolUse.toolUseId,
    title: `Refund of ${toolUse.input.amount} euros for order ${toolUse.input.order}`,
    status: status === 'done' && result?.status === 'error' ? ('failed' as const) : status,
    votes: votes.length,
    updatedAt,
  }))
  return <Chat saved={read(chat)} refunds={refunds} />
}

export default async function Page() {
  const user = await signedIn('chat')
  return (
    <>
      <main>
        <h1>Support desk</h1>
        {user ? <Conversation name={user.by} /> : <p>Sign in to chat.</p>}
      </main>
      <StandIns />
    </>
  )
}
