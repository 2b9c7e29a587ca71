// The demo's chat. The server holds the conversation, and this shows it.
import { type ReactNode, useEffect, useRef } from 'react'
import { type ChatView, MAX_MESSAGE_LENGTH } from '../src/demo/chat-view.ts'
import { WaitingCall } from './chat-call.tsx'
import { useMessageDraft, useOutgoing } from './chat-unsent.tsx'
import { useLive } from './live.ts'
import { Text } from './text.tsx'

const SUGGESTIONS = [
  'Look up order 1042',
  'Refund $900 for order 1042',
  'Refund $2,400 for order 2077',
  'Email customer@example.com',
  'Delete account 77',
]
const EMPTY: ChatView = { lines: [], waiting: [], queued: [] }

function Bubble({ from, text, note }: { from: string; text: string; note?: string }): ReactNode {
  return (
    <p className={`line ${from}`}>
      <Text>{text}</Text>
      {note && <small>{note}</small>}
    </p>
  )
}

export function Chat(): ReactNode {
  const { data: { lines, waiting, queued } = EMPTY, error } = useLive<ChatView>('demo/chat', 500)
  const { messages, failing, say } = useOutgoing()
  const [draft, setDraft] = useMessageDraft()
  const known = new Set([...lines, ...queued].map(({ id }) => id))
  const sending = messages.filter(({ id }) => !known.has(id))
  const paused = waiting.some(({ approval }) => !approval.background)

  const log = useRef<HTMLDivElement>(null)
  const shown = [lines.length, queued.length, sending.length, failing, ...waiting.map(({ next }) => next)].join()
  useEffect(() => {
    if (shown) log.current?.scrollTo(0, log.current.scrollHeight)
  }, [shown])

  return (
    <aside className="chat" aria-label="Demo chat">
      <header>
        <strong>Support agent</strong> <span className="tag">scripted demo</span>{' '}
        <span role="status">{error && <span className="tag bad">reconnecting</span>}</span>
      </header>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard can scroll only what it can focus */}
      <div className="log" role="log" aria-label="Conversation" tabIndex={0} ref={log}>
        <p className="line agent">
          Ask me for something. Look-ups and refunds up to $50 run at once. A refund over $1,000 needs two people in
          finance, and the rest wait for you.
        </p>
        {lines.map(({ id, from, text }) => (
          <Bubble key={id} from={from} text={text} />
        ))}
        {waiting.map((call) => (
          <WaitingCall key={call.approval.id} {...call} />
        ))}
        {queued.map(({ id, text }) => (
          <Bubble key={id} from="user" text={text} note={paused ? 'Queued until the call is answered' : 'Queued'} />
        ))}
        {sending.map(({ id, text }) => (
          <Bubble key={id} from="user" text={text} note={failing ? 'Not sent yet. Trying again…' : 'Sending…'} />
        ))}
      </div>
      <div className="suggestions">
        {SUGGESTIONS.map((text) => (
          <button type="button" key={text} onClick={({ detail }) => detail < 2 && say(text)}>
            {text}
          </button>
        ))}
      </div>
      <form
        onSubmit={(event) => {
          event.preventDefault()
          if (!draft.trim()) return
          say(draft.trim())
          setDraft('')
        }}
      >
        <input
          aria-label="Message"
          placeholder="Message"
          autoComplete="off"
          maxLength={MAX_MESSAGE_LENGTH}
          value={draft}
          onChange={(event) => setDraft(event.target.value)}
        />
        <button type="submit">Send</button>
      </form>
    </aside>
  )
}
