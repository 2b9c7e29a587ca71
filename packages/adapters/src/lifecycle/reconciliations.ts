// Once a history has moved on from a call in doubt, no resume will bring what became of it. Each request does instead.
import type { ContentBlock, Gate, Message, ResultContent } from '@reins/core'
import { AWAITING, withNote } from '../shared/calls.ts'
import { callsIn, type PastCall, recordFinder } from './history.ts'

function resultStartsWith({ result }: PastCall, start: string): boolean {
  const [first] = result?.content ?? []
  return first?.type === 'text' && first.text.startsWith(start)
}

export class Reconciliations {
  /** The history holds a background call. Core looks up how that has ended. */
  hasAwaiting = false
  readonly #gate: Gate
  readonly #sessionId: string
  /** A history with no call in doubt is looked through only once in a run. */
  #mayBeNeeded = true

  constructor(gate: Gate, sessionId: string) {
    this.#gate = gate
    this.#sessionId = sessionId
  }

  /** The messages with the ledger's results in place of those in doubt, or nothing if no doubt has been settled. */
  async applyTo(read: () => readonly Message[]): Promise<Message[] | undefined> {
    if (!this.#mayBeNeeded) return undefined
    const messages = read()
    const calls = callsIn(messages)
    const doubted = calls.filter((call) => resultStartsWith(call, 'IN_DOUBT: '))
    this.hasAwaiting ||= calls.some((call) => resultStartsWith(call, AWAITING))
    this.#mayBeNeeded = doubted.length > 0
    if (!this.#mayBeNeeded) return undefined

    const find = await recordFinder(
      this.#gate,
      this.#sessionId,
      calls.map(({ use }) => use),
    )
    const settled = new Map<unknown, ResultContent>()
    for (const { use, result } of doubted) {
      const record = await find(use)
      if (record?.result && record.approval.status !== 'running')
        settled.set(result, withNote(record.result, record.note))
    }
    if (settled.size === 0) return undefined
    return messages.map((message) => ({
      ...message,
      content: message.content.map((block) => ({ ...block, ...settled.get(block) }) as ContentBlock),
    }))
  }
}
