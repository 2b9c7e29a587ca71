import type { Message } from '@aws-sdk/client-bedrock-runtime'
import { type Gate, type Principal, ReinsError, type ResultContent, type Usage } from '@reins/core'
import { digest } from '../shared/json.ts'
import { type Held, Records } from '../shared/records.ts'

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
  readonly #records: Records<ConversationState>
  readonly #name: string
  readonly #key: string
  #held: Held<ConversationState> | undefined

  /** `callKey` names a sub-agent's conversation within the session. */
  constructor(gate: Gate, sessionId: string, { signal, callKey }: { signal?: AbortSignal; callKey?: string } = {}) {
    this.#name = `The conversation of session ${JSON.stringify(sessionId)}`
    this.#records = new Records(gate.storeFor(sessionId, { signal }), this.#name, { replacer, reviver })
    this.#key = `bedrock/conversation/${digest([sessionId, callKey])}`
  }

  async load(): Promise<this> {
    this.#held = await this.#records.read(this.#key)
    const { messages = [], invocation } = this.#held?.fields ?? {}
    if (!Array.isArray(messages)) {
      throw new ReinsError('store_failed', `${this.#name} could not be read: its record is damaged`)
    }
    this.state = { messages, invocation }
    return this
  }

  /** Resolves to `false`, changing nothing, if someone else has written since. */
  async save(state: ConversationState): Promise<boolean> {
    const written = await this.#records.write(this.#key, state, this.#held)
    if (!written) return false
    this.state = state
    this.#held = written
    return true
  }
}

// Bytes are stored as marked strings. Text that starts with the mark is escaped, so that it cannot pass for bytes.
const MARK = '\u0001'

function replacer(this: Record<string, unknown>, key: string, value: unknown): unknown {
  // A Buffer has been through its own toJSON by now.
  const original = this[key]
  if (original instanceof Uint8Array) return `${MARK}b${Buffer.from(original).toString('base64')}`
  return typeof value === 'string' && value.startsWith(MARK) ? `${MARK}s${value}` : value
}

function reviver(_key: string, value: unknown): unknown {
  if (typeof value !== 'string' || !value.startsWith(MARK)) return value
  return value[1] === 'b' ? new Uint8Array(Buffer.from(value.slice(2), 'base64')) : value.slice(2)
}
