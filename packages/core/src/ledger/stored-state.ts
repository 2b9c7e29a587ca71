// The session's and the invocation's records, as one run last read or wrote them.
import type { Usage } from '../api/values.ts'
import { same } from '../differences.ts'
import { type LastingValues, NO_VALUES, type Values } from '../evaluation/state.ts'
import { ownerEntry } from './owner.ts'
import type { Held, Records, Write } from './records.ts'
import { LOST_RACE, retryOnConflict } from './retry.ts'
import { type Update, update } from './update.ts'

/** What the limits have counted. */
export interface Progress {
  readonly guides: readonly (readonly [tool: string, count: number])[]
  readonly blockedTurns: number
  readonly usage?: Usage
}

/** Why an invocation has a record: for its state, because calls of it are in the ledger, or because it has paused. */
const STAGES = ['state', 'calls', 'paused'] as const

export type Stage = (typeof STAGES)[number]

export interface InvocationRecord {
  readonly state: Values
  readonly progress: Progress
  /** Release 1 wrote the record only at a pause, and without this. */
  readonly stage?: Stage
}

export interface SessionAccess extends Pick<Update<Values>, 'mayBeOvertaken'> {
  /** Without this a change starts from the last values seen, and runs again if they were old. */
  readonly readFirst?: boolean
}

export const sessionKey = (sessionId: string): string => `session/${JSON.stringify(sessionId)}`

export const invocationKey = (sessionId: string, invocationId: string): string =>
  `invocation/${JSON.stringify([sessionId, invocationId])}`

/** Kept among a session's state, which every `open` reads anyway. No handler's key can look like this. */
const HAS_BACKGROUND = 'background'

export class StoredState {
  /** What handlers read. Invocation state lives here alone until the invocation has a record. */
  values: LastingValues = { session: NO_VALUES, invocation: NO_VALUES }
  /** Every call must consult the ledger. */
  hasCalls = false
  /** A change to the session is being worked out, and the process's other changes to it wait. */
  isChangingSession = false
  #session: Held<Values> | undefined
  #invocation: Held<InvocationRecord> | undefined
  readonly #records: Records
  readonly #sessionId: string
  readonly #invocationKey: string

  constructor(records: Records, sessionId: string, invocationId: string) {
    this.#records = records
    this.#sessionId = sessionId
    this.#invocationKey = invocationKey(sessionId, invocationId)
  }

  get progress(): Progress | undefined {
    return this.#invocation?.value.progress
  }

  get hasSession(): boolean {
    return this.#session !== undefined
  }

  /** The session has had a background call, so its calls may be repeats, and its model requests may have news. */
  get hasBackground(): boolean {
    return this.#session?.value[HAS_BACKGROUND] === true
  }

  async markBackground(): Promise<void> {
    const mark = async (session: Values) => (session[HAS_BACKGROUND] ? session : { ...session, [HAS_BACKGROUND]: true })
    await this.updateSession(mark, {}).finally(() => this.showCommittedSession())
  }

  hasReached(stage: Stage): boolean {
    return this.#invocation !== undefined && STAGES.indexOf(this.#stage) >= STAGES.indexOf(stage)
  }

  async load(): Promise<void> {
    const [session] = await Promise.all([
      this.#records.read<Values>(sessionKey(this.#sessionId)),
      this.readInvocation(),
    ])
    this.#session = session
    this.showCommittedSession()
  }

  async readInvocation(): Promise<void> {
    this.#adopt(await this.#records.read<InvocationRecord>(this.#invocationKey))
  }

  /**
   * Queues a change to the session. While `change` runs, and until `showCommittedSession`, handlers read the values that
   * it was given.
   */
  async updateSession(
    change: (current: Values) => Promise<Values | undefined>,
    { readFirst, mayBeOvertaken }: SessionAccess,
  ): Promise<void> {
    const request: Update<Values> = {
      known: readFirst ? undefined : { held: this.#session },
      change: (session = NO_VALUES) => {
        this.values = { ...this.values, session }
        this.isChangingSession = true
        return change(session).finally(() => {
          this.isChangingSession = false
        })
      },
      empty: NO_VALUES,
      mayBeOvertaken,
    }
    this.#session = await update(this.#records, sessionKey(this.#sessionId), request)
  }

  showCommittedSession(): void {
    this.values = { ...this.values, session: this.#session?.value ?? NO_VALUES }
  }

  /** Invocation state that no other run can resume needs no store. */
  keepInMemory(invocation: Values): void {
    this.values = { ...this.values, invocation }
  }

  /** One attempt. Whoever wins, `values` is up to date afterwards. */
  async writeInvocation(state: Values, progress: Progress, stage: Stage): Promise<Write<InvocationRecord>> {
    const key = this.#invocationKey
    const record = { state, progress, stage: this.hasReached(stage) ? this.#stage : stage }
    const write = await this.#records.write(key, record, this.#invocation, [ownerEntry(this.#sessionId, key)])
    this.#adopt(write.held)
    return write
  }

  /** `calls` must precede the first record of any call, or a later `open` would not know to look for it. */
  async reach(stage: Stage, progress: Progress): Promise<void> {
    await retryOnConflict(async () => {
      if (this.hasReached(stage) && same(this.progress, progress)) return undefined
      const write = await this.writeInvocation(this.values.invocation, progress, stage)
      return write.is === 'written' ? undefined : LOST_RACE
    })
  }

  get #stage(): Stage {
    return this.#invocation?.value.stage ?? 'paused'
  }

  #adopt(held: Held<InvocationRecord> | undefined): void {
    if (!held) return
    this.#invocation = held
    this.hasCalls = this.hasReached('calls')
    this.keepInMemory(held.value.state)
  }
}
