// The records behind `state.shared`. A store writes one record at a time, and a call may need several. So each is first
// written with a mark that says it may yet be taken back, and readers wait a moment for the mark to go. One that stays,
// after a crash, is read as it stands: a call may be counted that never started, but none starts uncounted.
import { ReinsError } from '../api/errors.ts'
import { Queue, sleep } from '../async.ts'
import { shortDigest } from '../digest.ts'
import { type LastingScope, NO_VALUES, type OpenedScope, type SharedValues, type Values } from '../evaluation/state.ts'
import type { Receipt } from './call-record.ts'
import { ownerEntry } from './owner.ts'
import type { Held, Records } from './records.ts'
import { PATIENCE_MS, patiently } from './update.ts'

export interface SharedRecord {
  readonly values: Values
  /** The mark: when the write was made, by the machine's clock. It only limits a wait. */
  readonly unsettledAt?: number
  /** The commit that wrote it, so that the write can be taken back even if its acknowledgement was lost. */
  readonly by?: string
}

/** Starts the key of a record that belongs to one session or invocation. Those that span sessions start with `shared/`. */
export const WITHIN = 'within/'

const MAX_LOOKS = 100

/** The ids that such a record belongs to: the session's, and the invocation's if it has one. */
export const ownersOf = (key: string): [sessionId: string, invocationId?: string] =>
  JSON.parse(key.slice(WITHIN.length, key.lastIndexOf('/')))

const indexOf = (key: string): string[] | undefined =>
  key.startsWith(WITHIN) ? [ownerEntry(ownersOf(key)[0], key)] : undefined

/** As `SharedCommit.undo`, in any process. A record that someone has written since stays as it is. */
export async function takeBack(records: Records, { commit, before }: Receipt): Promise<void> {
  for (const [key, values] of before) {
    const held = await records.read<SharedRecord>(key)
    if (held?.value.by === commit) await records.write(key, { values }, held, indexOf(key))
  }
}

async function readSettled(records: Records, key: string): Promise<Held<SharedRecord> | undefined> {
  for (let looks = 1; ; looks++) {
    const held = await records.read<SharedRecord>(key)
    const since = held?.value.unsettledAt
    if (since === undefined || Math.abs(Date.now() - since) > PATIENCE_MS || looks === MAX_LOOKS) return held
    await sleep(Math.random() * Math.min(2 ** looks, 50))
  }
}

const lines = new WeakMap<Records, Map<string, Queue>>()

/** A process commits to a record in turn, so that only other processes can win a race. `keys` are sorted. */
async function inTurn<T>(records: Records, [key, ...others]: readonly string[], work: () => Promise<T>): Promise<T> {
  if (key === undefined) return work()
  const byKey = lines.get(records.base) ?? new Map<string, Queue>()
  lines.set(records.base, byKey)
  const line = byKey.get(key) ?? new Queue()
  byKey.set(key, line)
  try {
    return await line.run((letNextStart) => patiently(letNextStart)(inTurn(records, others, work)))
  } finally {
    if (line.idle && byKey.get(key) === line) byKey.delete(key)
  }
}

/** One attempt to change some records, which starts from what they all held a moment ago. */
export class SharedCommit {
  readonly values: SharedValues
  readonly #records: Records
  readonly #read: ReadonlyMap<string, Held<SharedRecord> | undefined>
  readonly #id = crypto.randomUUID()
  /** No record for a write of which the store has not said whether it took effect. */
  readonly #written = new Map<string, Held<SharedRecord> | undefined>()

  constructor(records: Records, read: ReadonlyMap<string, Held<SharedRecord> | undefined>) {
    this.#records = records
    this.#read = read
    this.values = new Map([...read].map(([key, held]) => [key, held?.value.values ?? NO_VALUES]))
  }

  /** Resolves to false if another writer has changed any of the records. With `moreFollows`, call `keep` or `undo`. */
  async write(changes: SharedValues, moreFollows: boolean): Promise<boolean> {
    if (changes.size === 0) return true
    const unsettledAt = moreFollows || this.#read.size > 1 ? Date.now() : undefined
    for (const [key, values] of changes) {
      if (!(await this.#put(key, { values, unsettledAt, by: this.#id }, this.#read.get(key)))) return false
    }
    // Two calls that each write what the other only read must not both go ahead.
    for (const [key, held] of this.#read) {
      if (!changes.has(key) && (await this.#records.read(key))?.version !== held?.version) return false
    }
    return true
  }

  /** If this fails, readers only wait for a moment. */
  async keep(): Promise<void> {
    const marked = [...this.#written].filter(([, held]) => held?.value.unsettledAt !== undefined)
    await Promise.allSettled(
      marked.map(([key, held]) => held && this.#put(key, { ...held.value, unsettledAt: undefined }, held)),
    )
  }

  /** A record that someone has written since stays as it is. One that the store fails to write is left for another try. */
  async undo(): Promise<void> {
    const restore = async ([key, known]: [string, Held<SharedRecord> | undefined]): Promise<void> => {
      const held = known ?? (await this.#records.read<SharedRecord>(key))
      if (held?.value.by === this.#id) await this.#put(key, { values: this.values.get(key) ?? NO_VALUES }, held)
      this.#written.delete(key)
    }
    await Promise.allSettled([...this.#written].map(restore))
  }

  /** With this, another process can take the writes back. There is none if nothing was written. */
  get receipt(): Receipt | undefined {
    const before = [...this.#written.keys()].map((key) => [key, this.values.get(key) ?? NO_VALUES] as const)
    return before.length > 0 ? { commit: this.#id, before } : undefined
  }

  async #put(key: string, record: SharedRecord, replaced: Held<SharedRecord> | undefined): Promise<boolean> {
    this.#written.set(key, undefined)
    const write = await this.#records.write(key, record, replaced, indexOf(key))
    if (write.is === 'written' && !write.overwritten) this.#written.set(key, write.held)
    else this.#written.delete(key)
    return write.is === 'written'
  }
}

/** One invocation's way to the records. */
export class SharedState {
  readonly #records: Records
  readonly #owners: Readonly<Record<LastingScope, readonly string[]>>
  readonly #spansSessions: boolean
  /** While a commit is under way, handlers that judge again must not read its own writes. */
  #committing: SharedCommit | undefined
  #failed: SharedCommit | undefined

  constructor(records: Records, sessionId: string, invocationId: string, spansSessions: boolean) {
    this.#records = records
    this.#owners = { session: [sessionId], invocation: [sessionId, invocationId] }
    this.#spansSessions = spansSessions
  }

  async open(handler: string, name: string, within: LastingScope | undefined, mayWait: boolean): Promise<OpenedScope> {
    if (!within && !this.#spansSessions) {
      throw new ReinsError(
        'unsupported',
        `The handler "${handler}" keeps state across sessions, but this gate keeps its records in one session. ` +
          'Give it a store that all sessions share, such as SQLite, PostgreSQL or S3.',
      )
    }
    // A digest, since a name may be long, and is often a person's or an order's id.
    const id = await shortDigest([handler, name])
    const key = within ? `${WITHIN}${JSON.stringify(this.#owners[within])}/${id}` : `shared/${id}`
    const read = () => (mayWait ? readSettled(this.#records, key) : this.#records.read<SharedRecord>(key))
    const values = this.#committing?.values.get(key) ?? (await read())?.value.values
    return { key, values: values ?? NO_VALUES }
  }

  /** Tries again to take back the last commit that threw, for when the store has come back. */
  async undoFailed(): Promise<void> {
    await this.#failed?.undo()
  }

  /** Reads these records afresh, once it is this run's turn. If `work` throws, what it wrote is taken back. */
  commit<T>(keys: readonly string[], work: (commit: SharedCommit) => Promise<T>): Promise<T> {
    return inTurn(this.#records, keys, async () => {
      const read = await Promise.all(keys.map(async (key) => [key, await readSettled(this.#records, key)] as const))
      const commit = new SharedCommit(this.#records, new Map(read))
      this.#committing = commit
      try {
        return await work(commit)
      } catch (error) {
        this.#failed = commit
        await commit.undo()
        throw error
      } finally {
        this.#committing = undefined
      }
    })
  }
}
