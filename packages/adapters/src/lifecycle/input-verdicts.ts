// What handlers made of each user message, by a digest of it. A client or a parent graph keeps its own copy of the
// history, in which the message is still as it was typed. Nothing is stored until handlers change or block one.
import type { Message, Run } from '@reins/core'
import type { Caller } from '../shared/current-call.ts'
import { shortDigest } from '../shared/digest.ts'
import { Records } from '../shared/records.ts'
import { digestOf, EDIT_ENCODING, type StoredMessage } from './input-edit.ts'

/** An `unknown` message has to be judged again. */
export type InputVerdict =
  | { readonly is: 'passed' | 'blocked' | 'unknown' }
  | { readonly is: 'edited'; readonly messages: readonly StoredMessage[] }

export interface InputVerdicts {
  /** No message has a verdict. */
  readonly areEmpty: boolean
  /** `repeats` counts the same message earlier in the history. Nothing means that nothing is known against it. */
  of(message: Message, repeats: number): InputVerdict | undefined
  note(message: Message, repeats: number, verdict: InputVerdict): Promise<void>
}

export interface Owner extends Caller {
  readonly run: Run
  /** The application has named the conversation. */
  readonly hasSession: boolean
}

const NAME = 'What handlers made of earlier input'
const PASSED: InputVerdict = { is: 'passed' }
const UNKNOWN: InputVerdict = { is: 'unknown' }

/** `vouched` gives the earlier messages that count as passed if there is no verdict on them. */
export function loadVerdicts(owner: Owner, earlier: () => Message[], vouched: () => Message[]): Promise<InputVerdicts> {
  return owner.hasSession ? new SessionVerdicts(owner, vouched).load() : loadWithoutSession(owner, earlier())
}

/**
 * Conversations that have no name cannot be told apart, or forgotten. So only a digest is kept, for all of a principal's
 * conversations, and it says no more than that the message must be judged again.
 */
async function loadWithoutSession({ gate, principal }: Owner, earlier: Message[]): Promise<InputVerdicts> {
  const records = new Records<InputVerdict>(gate.storeFor('reins:no-session'), NAME)
  const keyOf = (message: Message) => `input/${shortDigest([principal])}/${digestOf(message)}`
  const held = await Promise.all([...new Set(earlier.map(keyOf))].map((key) => records.read(key)))
  const flagged = new Set(held.flatMap((record) => record?.key ?? []))
  return {
    areEmpty: flagged.size === 0,
    of: (message) => (flagged.has(keyOf(message)) ? UNKNOWN : undefined),
    async note(message, _, { is }) {
      if (is === 'passed' || flagged.has(keyOf(message))) return
      await records.update(keyOf(message), (current) => (current.is ? current : UNKNOWN))
    },
  }
}

/** The first record lists the messages that had passed until then. From there on, each message has a verdict. */
class SessionVerdicts implements InputVerdicts {
  areEmpty = true
  readonly #records: Records<InputVerdict & { readonly passed: readonly string[] }>
  readonly #prefix: string
  readonly #vouched: () => Message[]
  /** By digest, with `-n` after it where a repeat was judged otherwise. */
  readonly #known = new Map<string, InputVerdict>()

  constructor({ gate, run }: Owner, vouched: () => Message[]) {
    this.#records = new Records(gate.storeFor(run.sessionId), NAME, EDIT_ENCODING)
    this.#prefix = `input/${shortDigest(run.sessionId)}/`
    this.#vouched = vouched
  }

  /** `gate.forget` leaves the first record empty, so that all of a forgotten history is judged again. */
  async load(): Promise<this> {
    const first = await this.#records.read(this.#prefix)
    if (!first) return this
    this.#begin(first.fields.passed ?? [])
    for (const { key, fields } of await this.#records.list(this.#prefix)) {
      this.#known.set(key.slice(this.#prefix.length), fields as InputVerdict)
    }
    return this
  }

  of(message: Message, repeats: number): InputVerdict | undefined {
    if (this.areEmpty) return undefined
    const id = digestOf(message)
    for (let repeat = repeats; repeat > 0; repeat--) {
      const verdict = this.#known.get(`${id}-${repeat}`)
      if (verdict) return verdict
    }
    return this.#known.get(id) ?? UNKNOWN
  }

  async note(message: Message, repeats: number, verdict: InputVerdict): Promise<void> {
    if (this.areEmpty) {
      if (verdict.is === 'passed') return
      const passed = this.#vouched().map(digestOf)
      await this.#records.update(this.#prefix, (current) => (current.passed ? current : { passed }))
      this.#begin(passed)
    }
    const before = this.of(message, repeats) as InputVerdict
    const wasRead = before.is === 'passed' || before.is === 'edited'
    // A message may be blocked for its timing alone, and the model has read these words before.
    if (shortDigest(before) === shortDigest(verdict) || (wasRead && verdict.is === 'blocked')) return
    const id = digestOf(message) + (wasRead && repeats > 0 ? `-${repeats}` : '')
    await this.#records.update(this.#prefix + id, () => verdict, [this.#prefix + id])
    this.#known.set(id, verdict)
  }

  #begin(passed: readonly string[]): void {
    this.areEmpty = false
    for (const id of passed) this.#known.set(id, PASSED)
  }
}
