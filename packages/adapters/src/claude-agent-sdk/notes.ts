// What one hook leaves for the next, which may be another process. These only point to the ledger, and authorise nothing.
import type { Gate } from '@reins/core'
import { shortDigest } from '../shared/digest.ts'
import { Records } from '../shared/records.ts'

/** Leads from the host's id of a call to the ledger's. */
export interface CallNote {
  readonly toolUseId: string
  readonly agentId?: string
  readonly invocationId: string
  readonly turn: number | string
  readonly approvalId: string
  /** When the call was made. Some models reuse ids, so an older line of the transcript is about another call. */
  readonly at: number
  /** No hook has yet seen how the call ended. */
  readonly isOpen?: boolean
}

/** A sub-agent's has only the first two. A new message from the user starts the main agent's afresh. */
export interface AgentNote {
  readonly turn: number
  readonly blockedTurns: number
  /** The host's prompt ids will not do: a resume has none, and what follows it has a new one. */
  readonly invocationId: string
  /** The host's id of the call that the run is deferred for, or null once it has been resumed. */
  readonly deferred: string | null
  /** Why no agent of the session may go on. The host does not always heed a single hook that says to stop. */
  readonly halt: string
  /** How often a handler has sent the final answer back. */
  readonly retries: number
}

export class Notes {
  readonly #calls: Records<CallNote>
  readonly #agents: Records<AgentNote>
  readonly #session: string

  constructor(gate: Gate, sessionId: string, signal: AbortSignal) {
    const store = gate.storeFor(sessionId, { signal })
    this.#calls = new Records(store, 'The note of a call')
    this.#agents = new Records(store, "The note of an agent's turns")
    this.#session = shortDigest(sessionId)
  }

  async call(toolUseId: string, agentId: string | undefined): Promise<CallNote | undefined> {
    const fields = (await this.#calls.read(this.#key('call', toolUseId, agentId)))?.fields
    return fields?.approvalId === undefined ? undefined : (fields as CallNote)
  }

  async saveCall(note: CallNote): Promise<void> {
    const key = this.#key('call', note.toolUseId, note.agentId)
    await this.#calls.update(key, () => note, note.isOpen ? [`${this.#openCalls}${key}`] : [])
  }

  async openCalls(): Promise<CallNote[]> {
    return (await this.#calls.list(this.#openCalls)).map(({ fields }) => fields as CallNote)
  }

  async agent(agentId?: string): Promise<Partial<AgentNote>> {
    return (await this.#agents.read(this.#key('agent', agentId)))?.fields ?? {}
  }

  /** Gives the note as it was left. */
  async changeAgent(change: (note: Partial<AgentNote>) => Partial<AgentNote>, agentId?: string) {
    let changed: Partial<AgentNote> = {}
    await this.#agents.update(this.#key('agent', agentId), (note) => {
      changed = change(note)
      return changed
    })
    return changed
  }

  async halt(why: string): Promise<void> {
    await this.changeAgent((note) => ({ halt: why, ...note }))
  }

  get #openCalls(): string {
    return `claude-open/${this.#session}/`
  }

  #key(kind: string, ...ids: (string | undefined)[]): string {
    return `claude/${this.#session}/${kind}/${shortDigest(ids)}`
  }
}
