import type { Message } from '@aws-sdk/client-bedrock-runtime'
import { type Gate, type Principal, ReinsError, type ResultContent, type Store, type Usage } from '@reins/core'
import { FORMAT, readable, type Versioned } from '../shared/format.ts'
import { digest } from '../shared/json.ts'

/** What `gate.forget` leaves of a record. */
const FORGOTTEN = '{"format":1}'

/** Where one call of the last message stands. */
export interface CallState {
  /** Why the call, as the model wrote it, must not run. */
  readonly invalid?: string
  /** The approval that it last paused on. */
  readonly approvalId?: string
  readonly result?: ResultContent
}

export interface InvocationState {
  readonly id: string
  readonly principal?: Principal
  /** Model responses accepted so far. */
  readonly turn: number
  readonly usage: Usage
  /** Set while the last message has calls without results, in the same order. */
  readonly calls?: readonly CallState[]
  /** Set once the invocation cannot be resumed. `answered` says that the last message is its answer. */
  readonly ended?: { readonly stopReason: string; readonly answered: boolean }
}

export interface ConversationState {
  readonly messages: readonly Message[]
  /** The latest invocation. */
  readonly invocation?: InvocationState
}

/** One conversation's record in a store, as it was last read or written here. */
export class Conversation {
  state: ConversationState = { messages: [] }
  readonly #store: Store
  readonly #name: string
  readonly #key: string
  #version: string | undefined

  /** `callKey` names a sub-agent's conversation within the session. */
  constructor(gate: Gate, sessionId: string, { signal, callKey }: { signal?: AbortSignal; callKey?: string } = {}) {
    this.#store = gate.storeFor(sessionId, { signal })
    this.#name = `The conversation of session ${JSON.stringify(sessionId)}`
    this.#key = `bedrock/conversation/${digest([sessionId, callKey])}`
  }

  async load(): Promise<this> {
    const { version, stored } = await this.#attempt('read', async () => {
      const record = await this.#store.get(this.#key)
      const isEmpty = !record || record.value === FORGOTTEN
      const stored = isEmpty ? { format: FORMAT, messages: [] } : JSON.parse(record.value, revive)
      if (!(stored.format > FORMAT || Array.isArray(stored.messages))) throw new Error('its record is damaged')
      return { version: record?.version, stored: stored as ConversationState & Versioned }
    })
    const { messages, invocation } = readable(this.#name, stored)
    this.state = { messages, invocation }
    this.#version = version
    return this
  }

  /** Resolves to `false`, changing nothing, if someone else has written since. */
  async save(state: ConversationState): Promise<boolean> {
    const version = await this.#attempt('saved', () =>
      this.#store.put(this.#key, JSON.stringify({ format: FORMAT, ...state }, replace), this.#version),
    )
    if (version === undefined) return false
    this.state = state
    this.#version = version
    return true
  }

  async #attempt<T>(verb: string, work: () => Promise<T>): Promise<T> {
    try {
      return await work()
    } catch (cause) {
      const reason = cause instanceof Error ? cause.message : String(cause)
      throw new ReinsError('store_failed', `${this.#name} could not be ${verb}: ${reason}`, { cause })
    }
  }
}

// Bytes are stored as marked strings. Text that starts with the mark is escaped, so that it cannot pass for bytes.
const MARK = '\u0001'

function replace(this: Record<string, unknown>, key: string, value: unknown): unknown {
  // A Buffer has been through its own toJSON by now.
  const original = this[key]
  if (original instanceof Uint8Array) return `${MARK}b${Buffer.from(original).toString('base64')}`
  return typeof value === 'string' && value.startsWith(MARK) ? `${MARK}s${value}` : value
}

function revive(_key: string, value: unknown): unknown {
  if (typeof value !== 'string' || !value.startsWith(MARK)) return value
  return value[1] === 'b' ? new Uint8Array(Buffer.from(value.slice(2), 'base64')) : value.slice(2)
}
