// The demo's side of the conversation, in the AgentCore Runtime's request format.
import type { AgentCoreReply } from '@reins/adapters/agentcore'
import type { Approval } from '@reins/core'
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react'
import { promptOf } from '../src/describe.ts'
import { Arguments } from './arguments.tsx'
import { send, useLive } from './client.ts'
import { Decision } from './controls.tsx'
import { Text } from './text.tsx'

type Interrupt = Extract<AgentCoreReply, { status: 'pending_approval' }>['interrupts'][number]

const SUGGESTIONS = ['Look up order 1042', 'Refund $900 for order 1042', 'Email the customer', 'Delete account 77']
const SESSION = { 'x-amzn-bedrock-agentcore-runtime-session-id': `demo-${Math.random().toString(36).slice(2, 10)}` }

function Dialog({ interrupt, invoke }: { interrupt: Interrupt; invoke(body: object): void }): ReactNode {
  const { interrupt_id, tool, input, digest } = interrupt
  const { data } = useLive<Approval>(`approvals/${interrupt_id}`)
  const settled = data !== undefined && (data.status !== 'pending' || data.id !== interrupt_id)
  const resume = useEffectEvent(() => invoke({ responses: [] }))
  useEffect(() => {
    if (settled) resume()
  }, [settled])
  const answer = (response: string): void => invoke({ responses: [{ interrupt_id, response, digest }] })
  // Not modal, so that the inbox beside it can answer too.
  return (
    <dialog open aria-label="Approval needed">
      <strong>
        <Text>{data?.questions.map((question) => promptOf(question, data)).join(' ') ?? `Approve "${tool}"?`}</Text>
      </strong>
      <Arguments input={input} changed={data?.changed} />
      <div className="buttons">
        <Decision className="primary" onClick={() => answer('yes')}>
          Approve
        </Decision>
        <Decision className="wary" onClick={() => answer('no')}>
          Reject
        </Decision>
      </div>
      <p className="faint">You answer here as support-desk. In the inbox you are finance, and can edit the call too.</p>
    </dialog>
  )
}

export function Chat(): ReactNode {
  const [lines, setLines] = useState<{ id: number; from: string; text: string }[]>([])
  const [interrupt, setInterrupt] = useState<Interrupt>()
  const [busy, setBusy] = useState(false)
  const log = useRef<HTMLDivElement>(null)
  const add = (from: string, text: string): void => setLines((old) => [...old, { id: old.length, from, text }])
  useEffect(() => {
    if (lines.length > 0 || interrupt) log.current?.scrollTo(0, log.current.scrollHeight)
  }, [lines, interrupt])

  async function invoke(body: { message?: string; responses?: unknown[] }): Promise<void> {
    setBusy(true)
    setInterrupt(undefined)
    try {
      const reply = await send<AgentCoreReply>('POST', 'demo/invocations', body, SESSION)
      if (reply.status === 'done') add('agent', reply.message)
      else setInterrupt(reply.interrupts[0])
    } catch (error) {
      add('bad', (error as Error).message)
      // The inbox may have answered first, and the agent has yet to hear of it.
      if (body.responses?.length) await invoke({ responses: [] })
    }
    setBusy(false)
  }

  function say(message: string): void {
    if (busy || !message.trim()) return
    add('user', message)
    invoke({ message })
  }

  return (
    <aside className="chat" aria-label="Demo chat">
      <header>
        <strong>Support agent</strong> <span className="tag">scripted demo</span>
      </header>
      <div className="log" role="log" ref={log}>
        <p className="line agent">
          Ask me for something. Small refunds and look-ups run at once, and the rest wait for you.
        </p>
        {lines.map(({ id, from, text }) => (
          <p key={id} className={`line ${from}`}>
            <Text>{text}</Text>
          </p>
        ))}
        {interrupt && <Dialog key={interrupt.interrupt_id} interrupt={interrupt} invoke={invoke} />}
      </div>
      <div className="suggestions">
        {SUGGESTIONS.map((text) => (
          <button type="button" key={text} onClick={() => say(text)}>
            {text}
          </button>
        ))}
      </div>
      <form action={(form) => say(String(form.get('message')))}>
        <input name="message" aria-label="Message" placeholder="Message" autoComplete="off" maxLength={2000} />
        <button type="submit">Send</button>
      </form>
    </aside>
  )
}
