import { isDeepStrictEqual } from 'node:util'
import type { Message } from '@aws-sdk/client-bedrock-runtime'
import { type Gate, type Principal, ReinsError, type ResultContent, type Usage } from '@reins/core'
import { digest } from '../shared/digest.ts'
import { FORMAT, PAGED_FORMAT } from '../shared/format.ts'
import { type Held, Records } from '../shared/records.ts'
import { type Page, Pages } from './pages.ts'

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

/** The one record of a conversation that changes. Its `messages` are those after the last page. */
interface Head extends ConversationState {
  readonly lastPage?: string
}

/** The pages that were last read or written. Whoever keeps one between loads need not read them again. */
export interface PageCache {
  pages?: readonly Page[]
}

// A head is written several times for each call, so it is kept small. The first page comes later than the rest, so
// that a short conversation stays in the format that release 1 reads.
const FIRST_PAGE_CHARS = 4096
const PAGE_CHARS = 1024

/** One conversation in a store, as it was last read or written here. */
export class Conversation {
  state: ConversationState = { messages: [] }
  readonly #records: Records<Head>
  readonly #pages: Pages
  readonly #cache: PageCache | undefined
  readonly #name: string
  readonly #key: string
  #held: Held<Head> | undefined
  /** The pages that `#held` names. */
  #chain: readonly Page[] = []

  /** `callKey` names a sub-agent's conversation within the session. A `cache` serves one conversation. */
  constructor(
    gate: Gate,
    sessionId: string,
    { signal, callKey, cache }: { signal?: AbortSignal; callKey?: string; cache?: PageCache } = {},
  ) {
    const store = gate.storeFor(sessionId, { signal })
    const id = digest([sessionId, callKey])
    this.#name = `The conversation of session ${JSON.stringify(sessionId)}`
    this.#records = new Records(store, this.#name, { replacer, reviver, formats })
    this.#pages = new Pages(new Records(store, this.#name, { replacer, reviver }), this.#name, id)
    this.#cache = cache
    this.#key = `bedrock/conversation/${id}`
  }

  async load(): Promise<this> {
    const held = await this.#records.read(this.#key)
    const { messages = [], invocation, lastPage } = held?.fields ?? {}
    if (!Array.isArray(messages) || (lastPage !== undefined && typeof lastPage !== 'string')) {
      throw new ReinsError('store_failed', `${this.#name} could not be read: its record is damaged`)
    }
    const known = structuredClone(this.#cache?.pages) ?? this.#chain
    const chain = lastPage === undefined ? [] : await this.#pages.read(lastPage, known)
    const older = chain?.flatMap((page) => page.messages)
    // `gate.forget` erases one record at a time. Once it has erased a page, the rest is forgotten too.
    this.#hold(held, chain ?? [], older ? { messages: [...older, ...messages], invocation } : { messages: [] })
    return this
  }

  /** Resolves to `false`, changing nothing, if someone else has written since. */
  async save(state: ConversationState): Promise<boolean> {
    const chain = pagesThatBegin(state.messages, this.#chain)
    let messages = state.messages.slice(chain.reduce((count, page) => count + page.messages.length, 0))
    // The last message stays in the head, since the next one may join it.
    const settled = messages.slice(0, -1)
    const isFull = JSON.stringify(settled, replacer).length > (chain.length > 0 ? PAGE_CHARS : FIRST_PAGE_CHARS)
    const added = isFull ? await this.#pages.append(chain, settled) : undefined
    if (added) {
      chain.push(added.page)
      messages = messages.slice(-1)
    }
    const written = await this.#records.write(this.#key, { ...state, messages, lastPage: chain.at(-1)?.id }, this.#held)
    if (written) this.#hold(written, chain, state)
    // A `gate.forget` that came first may not have seen the new page. A page that lost to another save waits for one.
    else if (added && !(await this.#records.read(this.#key))?.fields.messages) await this.#pages.erase(added.held)
    return written !== undefined
  }

  #hold(held: Held<Head> | undefined, chain: readonly Page[], state: ConversationState): void {
    this.#held = held
    this.#chain = chain
    this.state = state
    if (!this.#cache) return
    // The cache has copies, so that a caller who changes a message does not change what the next load gives.
    const { pages = [] } = this.#cache
    const copy = (page: Page): Page => JSON.parse(JSON.stringify(page, replacer), reviver)
    this.#cache.pages = chain.map((page, index) => (pages[index]?.id === page.id ? pages[index] : copy(page)))
  }
}

/** The pages that `messages` still begin with: all of them, unless an old message has been changed. */
function pagesThatBegin(messages: readonly Message[], chain: readonly Page[]): Page[] {
  const kept: Page[] = []
  let start = 0
  for (const page of chain) {
    const end = start + page.messages.length
    if (!isDeepStrictEqual(messages.slice(start, end), page.messages)) break
    kept.push(page)
    start = end
  }
  return kept
}

const formats = {
  newest: PAGED_FORMAT,
  of: ({ lastPage }: Partial<Head>) => (lastPage === undefined ? FORMAT : PAGED_FORMAT),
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
