// What handlers made of each user message, by a digest of it. A client or a parent graph keeps its own copy of the
// history, in which the message is still as it was typed. Nothing is stored until handlers change or block one.
import type { ContentBlock, Message, Run } from '@reins/core'
import type { Caller } from '../shared/current-call.ts'
import { digest } from '../shared/json.ts'
import { Records } from '../shared/records.ts'

/** A number stands for that block of the original, such as a file. */
type StoredMessage = { readonly role: Message['role']; readonly content: (string | number)[] }

/** An `unknown` message has to be judged again. */
export type InputVerdict =
  | { readonly is: 'passed' | 'blocked' | 'unknown' }
  | { readonly is: 'edited'; readonly messages: readonly StoredMessage[] }

/** A session's first record, which lists the messages that had passed until then. */
interface Start {
  readonly passed: readonly string[]
}

interface Owner extends Caller {
  readonly run: Run
  readonly hasSession: boolean
}

/** Holds what is stored for conversations that the application has not named. */
const NO_SESSION = 'reins:no-session'

const PASSED: InputVerdict = { is: 'passed' }
const UNKNOWN: InputVerdict = { is: 'unknown' }

const shortDigest = (value: unknown): string => digest(value).slice(0, 32)

const digestOf = ({ content }: Message): string =>
  shortDigest(content.map((block) => (block.type === 'text' ? block.text : block)))

const isSameFile = (a: ContentBlock, b: ContentBlock): boolean =>
  a.type === 'opaque' && b.type === 'opaque' && a.value === b.value

export function verdictOf(original: Message, edited: readonly Message[]): InputVerdict {
  if (edited.length === 1 && digestOf(edited[0] as Message) === digestOf(original)) return PASSED
  const refer = (block: ContentBlock): string | number =>
    block.type === 'text' ? block.text : original.content.findIndex((own) => isSameFile(own, block))
  const messages = edited.map(({ role, content }) => ({ role, content: content.map(refer) }))
  // A file that a handler has added or replaced would not survive being stored.
  return messages.some(({ content }) => content.includes(-1)) ? UNKNOWN : { is: 'edited', messages }
}

/** The first message keeps what the framework had on the original, such as its id. */
export function restore(original: Message, messages: readonly StoredMessage[]): Message[] {
  return messages.map(({ role, content }, position) => ({
    ...(position === 0 && original),
    role,
    content: content.map((part, index) => {
      if (typeof part === 'number') return original.content[part] as ContentBlock
      const before = position === 0 ? original.content[index] : undefined
      return { ...(before?.type === 'text' && before), type: 'text', text: part }
    }),
  }))
}

export class InputVerdicts {
  readonly #records: Records<InputVerdict & Start>
  readonly #prefix: string
  readonly #hasSession: boolean
  readonly #earlier: () => Message[]
  readonly #known = new Map<string, InputVerdict>()
  /** From a session's first record on, every message has a verdict, so one without has not been judged in that form. */
  #isComplete = false

  private constructor({ gate, run, principal, hasSession }: Owner, earlier: () => Message[]) {
    const store = gate.storeFor(hasSession ? run.sessionId : NO_SESSION)
    this.#records = new Records(store, 'What handlers made of earlier input')
    this.#prefix = `input/${shortDigest(hasSession ? run.sessionId : [principal])}/`
    this.#hasSession = hasSession
    this.#earlier = earlier
  }

  static async load(owner: Owner, earlier: () => Message[], input: () => Message[]): Promise<InputVerdicts> {
    const verdicts = new InputVerdicts(owner, earlier)
    await (owner.hasSession ? verdicts.#loadSession() : verdicts.#loadEach([...earlier(), ...input()]))
    return verdicts
  }

  /** Every earlier message has passed as it is. */
  get areEmpty(): boolean {
    return !this.#isComplete && this.#known.size === 0
  }

  of(message: Message): InputVerdict {
    return this.#known.get(digestOf(message)) ?? (this.#isComplete ? UNKNOWN : PASSED)
  }

  async note(verdicts: readonly (readonly [Message, InputVerdict])[]): Promise<void> {
    for (const [message, given] of verdicts) {
      if (given.is === 'passed' && this.areEmpty) continue
      // With no session to be forgotten by, no text is kept.
      const verdict = given.is === 'edited' && !this.#hasSession ? UNKNOWN : given
      const id = digestOf(message)
      if (digest(verdict) === digest(this.of(message)) || (verdict.is === 'blocked' && this.#hasPassed(id))) continue
      await this.#start()
      const key = this.#prefix + id
      await this.#records.update(key, () => verdict, this.#hasSession ? [key] : [])
      this.#learn(id, verdict)
    }
  }

  /** A message may be blocked for its timing alone, and the model has read these words before. */
  #hasPassed(id: string): boolean {
    const known = this.#known.get(id)?.is
    if (known) return known === 'passed' || known === 'edited'
    return !this.#isComplete && this.#earlier().some((message) => digestOf(message) === id)
  }

  async #start(): Promise<void> {
    if (!this.#hasSession || this.#isComplete) return
    const passed = this.#earlier().map(digestOf)
    await this.#records.update(this.#prefix, (current) => (current.passed ? current : { passed }))
    for (const id of passed) this.#known.set(id, PASSED)
    this.#isComplete = true
  }

  /** `gate.forget` leaves the first record empty, so that all of a forgotten history is judged again. */
  async #loadSession(): Promise<void> {
    const start = await this.#records.read(this.#prefix)
    if (!start) return
    this.#isComplete = true
    for (const id of start.fields.passed ?? []) this.#known.set(id, PASSED)
    for (const { key, fields } of await this.#records.list(this.#prefix)) {
      this.#learn(key.slice(this.#prefix.length), fields as InputVerdict)
    }
  }

  #learn(id: string, verdict: InputVerdict): void {
    this.#known.set(id, verdict)
    // The framework's own copy of the history has the edited messages.
    for (const { content } of verdict.is === 'edited' ? verdict.messages : []) {
      if (!this.#known.has(shortDigest(content))) this.#known.set(shortDigest(content), PASSED)
    }
  }

  async #loadEach(messages: readonly Message[]): Promise<void> {
    const load = async (id: string) => {
      const held = await this.#records.read(this.#prefix + id)
      if (held) this.#known.set(id, held.fields.is ? (held.fields as InputVerdict) : UNKNOWN)
    }
    await Promise.all([...new Set(messages.map(digestOf))].map(load))
  }
}
