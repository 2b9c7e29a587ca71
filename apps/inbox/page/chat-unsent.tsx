// What the visitor has written and the server does not have yet. It outlasts a reload and a lost connection.
import { useEffect, useState } from 'react'
import type { Said } from '../src/demo/chat-view.ts'
import { send } from './client.ts'

const DRAFT = 'reins-demo-draft'
const UNSENT = 'reins-demo-unsent'
const RETRY_MS = 1000

export function useMessageDraft(): [string, (text: string) => void] {
  const [draft, setDraft] = useState(() => sessionStorage.getItem(DRAFT) ?? '')
  useEffect(() => sessionStorage.setItem(DRAFT, draft), [draft])
  return [draft, setDraft]
}

interface Outgoing {
  /** Delivered ones stay, so that none is off the screen between its delivery and the next poll. */
  readonly messages: readonly Said[]
  readonly failing: boolean
  say(text: string): void
}

/** Sends messages in order, each until the server has it. */
export function useOutgoing(): Outgoing {
  const [unsent, setUnsent] = useState<Said[]>(() => JSON.parse(sessionStorage.getItem(UNSENT) ?? '[]'))
  const [delivered, setDelivered] = useState<Said[]>([])
  const [failing, setFailing] = useState(false)
  useEffect(() => sessionStorage.setItem(UNSENT, JSON.stringify(unsent)), [unsent])

  const [first] = unsent
  useEffect(() => {
    let timer: number | undefined
    let stopped = false
    async function deliver(said: Said): Promise<void> {
      const arrived = await send('POST', 'demo/messages', said).then(
        () => true,
        () => false,
      )
      if (stopped) return
      setFailing(!arrived)
      if (arrived) {
        setDelivered((old) => [...old, said])
        setUnsent((old) => old.slice(1))
      } else {
        timer = setTimeout(() => deliver(said), RETRY_MS)
      }
    }
    if (first) deliver(first)
    return () => {
      stopped = true
      clearTimeout(timer)
    }
  }, [first])

  function say(text: string): void {
    const said = { id: crypto.randomUUID(), text }
    setUnsent((old) => [...old, said])
  }
  return { messages: [...delivered, ...unsent], failing, say }
}
