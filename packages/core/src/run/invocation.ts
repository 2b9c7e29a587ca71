import { ReinsError } from '../api/errors.ts'
import type { OpenOptions } from '../api/gate.ts'
import type { Principal, Usage } from '../api/values.ts'
import { Queue } from '../async.ts'
import { same } from '../differences.ts'
import { copyArguments, copyJson } from '../json.ts'
import type { CallRecord } from '../ledger/call-record.ts'
import type { Ledger } from '../ledger/ledger.ts'
import { SharedState } from '../ledger/shared-state.ts'
import { type Progress, type Stage, StoredState } from '../ledger/stored-state.ts'
import type { Settings } from '../settings.ts'

/** Keeps store keys within what every backend can index. */
const MAX_IDS_LENGTH = 512

/** What the main agent and its sub-agents share during one `open`. */
export class Invocation {
  readonly settings: Settings
  readonly ledger: Ledger
  readonly sessionId: string
  readonly sessionIsGenerated: boolean
  readonly invocationId: string
  readonly principal: Principal | undefined
  readonly resumable: boolean
  readonly holdsCalls: boolean
  readonly isUndone: OpenOptions['isUndone']
  readonly state: StoredState
  #shared: SharedState | undefined
  /** The id of the background call that a worker has opened the invocation to run. */
  readonly backgroundId: string | undefined
  /** Guides in a row, by tool. */
  guides = new Map<string, number>()
  /** The main agent's turns in a row whose calls were all blocked. */
  blockedTurns = 0
  usage: Usage | undefined
  /** Some handler has read `usage`, so a resume must not start it afresh. */
  usageMatters = false
  /** A handler failed under `onError: 'throw'`. Nothing runs afterwards. */
  failure: ReinsError | undefined
  readonly #queue = new Queue()

  constructor(ledger: Ledger, options: OpenOptions, backgroundId?: string) {
    for (const name of ['sessionId', 'invocationId'] as const) {
      if (typeof options?.[name] !== 'string' || !options[name]) {
        throw new ReinsError('invalid_input', `open() needs ${name} to be text that is not empty.`)
      }
    }
    const { sessionId, invocationId, principal } = options
    if (JSON.stringify([sessionId, invocationId]).length > MAX_IDS_LENGTH) {
      throw new ReinsError('limit_exceeded', 'sessionId and invocationId may have at most 500 characters together.')
    }
    this.settings = ledger.settings
    this.ledger = ledger
    this.sessionId = sessionId
    this.sessionIsGenerated = options.sessionIsGenerated === true
    this.invocationId = invocationId
    this.principal =
      principal == null ? undefined : copyArguments(copyJson<Principal>(principal, 'The principal'), true)
    this.resumable = options.resumable === true
    this.holdsCalls = options.holdsCalls === true
    this.isUndone = options.isUndone
    this.backgroundId = backgroundId
    this.state = new StoredState(ledger.records, sessionId, invocationId)
  }

  async load(): Promise<void> {
    await this.state.load()
    const { progress } = this.state
    if (!progress) return
    this.guides = new Map(progress.guides)
    this.blockedTurns = progress.blockedTurns
    this.usage = progress.usage
  }

  /** Other sessions, and a worker, can reach the records. They are in no host's session or per-session store. */
  get spansSessions(): boolean {
    const { records } = this.ledger
    return this.settings.reach !== 'one-session' && records === records.base
  }

  get shared(): SharedState {
    this.#shared ??= new SharedState(this.ledger.records, this.sessionId, this.invocationId, this.spansSessions)
    return this.#shared
  }

  /** Whether a call is of this session, invocation and principal. */
  owns({ sessionId, invocationId, principal }: CallRecord): boolean {
    return sessionId === this.sessionId && invocationId === this.invocationId && same(principal, this.principal)
  }

  /** Nothing is being judged, and nothing waits to be. */
  get idle(): boolean {
    return this.#queue.idle
  }

  /** Judging happens one step at a time. Tools and inline questions run outside this. */
  inOrder<T>(work: () => Promise<T>): Promise<T> {
    return this.#queue.run(() =>
      work().catch((error: unknown) => {
        throw this.noteFailure(error)
      }),
    )
  }

  /** Gives the error to throw: after one handler has failed, every step rejects with that same error. */
  noteFailure(error: unknown): unknown {
    if (!(error instanceof ReinsError && error.code === 'handler_failed')) return error
    this.failure ??= error
    return this.failure
  }

  get progress(): Progress {
    return { guides: [...this.guides], blockedTurns: this.blockedTurns, usage: this.usage }
  }

  /** Makes sure that a later `open` finds the invocation at this stage or beyond. */
  async reach(stage: Stage): Promise<void> {
    if (!this.state.hasReached(stage)) await this.saveProgress(stage)
  }

  async saveProgress(stage: Stage): Promise<void> {
    // The agent may still be at work, and a worker must neither make it seem paused nor set back its counters.
    if (this.backgroundId === undefined) await this.state.reach(stage, this.progress)
  }

  /** The limits have counted something that a resume would otherwise forget. */
  get hasProgressToKeep(): boolean {
    const usage = this.usageMatters && this.usage !== undefined
    return this.resumable && (usage || this.guides.size > 0 || this.blockedTurns > 0)
  }

  addUsage({ inputTokens = 0, outputTokens = 0, totalTokens = inputTokens + outputTokens }: Partial<Usage>): void {
    this.usage = Object.freeze({
      inputTokens: (this.usage?.inputTokens ?? 0) + inputTokens,
      outputTokens: (this.usage?.outputTokens ?? 0) + outputTokens,
      totalTokens: (this.usage?.totalTokens ?? 0) + totalTokens,
    })
  }
}
