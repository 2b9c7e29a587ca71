// The form for one question. It belongs to the call and not to a request, so an answer counts whenever it comes.
import {
  type ElicitResult,
  type InputRequiredResult,
  inputRequired,
  type RequestId,
  type Server,
} from '@modelcontextprotocol/server'
import { type Answer, type Approval, type Gate, ReinsError, type Run } from '@reins/core'
import { log, messageOf } from './log.ts'
import { answerFrom, formFor } from './question.ts'
import { send } from './relay.ts'

/** `lapsed`: the gateway took the form back, or no longer counts on an answer to it. */
export type FormEnd = 'answered' | 'dismissed' | 'failed' | 'lapsed'

/** A form can be lost without a word, as when its HTTP stream breaks. A retry replaces one that is this old. */
const SENT_OPEN_MS = 10 * 60_000
/** A 2026 client never says that it has dropped a form, and does so whenever it gives up on the call. */
const HANDED_OPEN_MS = 10_000
const POLL_MS = 1000

interface Showing {
  readonly openUntil: number
  readonly end: PromiseWithResolvers<FormEnd>
  readonly over: AbortController
}

export class Form {
  readonly approval: Approval
  /** The client has had its say. Under an approver rule the question may still wait for others. */
  answered = false
  /** Only then can a request bring an answer. A 2025 client answers the gateway's own request. */
  wasHandedOut = false
  /** Copies that a 2026 client has been handed and has not sent back. */
  copiesOut = 0
  readonly #gate: Gate
  readonly #openRun: () => Promise<Run>
  #showing: Showing | undefined
  #unrecorded: Answer | undefined
  #recording: Promise<void> | undefined

  constructor(approval: Approval, gate: Gate, openRun: () => Promise<Run>) {
    this.approval = approval
    this.#gate = gate
    this.#openRun = openRun
  }

  /** How the form ends, if the person has it in front of them. */
  get open(): Promise<FormEnd> | undefined {
    return this.#showing && Date.now() < this.#showing.openUntil ? this.#showing.end.promise : undefined
  }

  /** Asks a 2025 client. Over HTTP the form travels on the stream of the request `relatedRequestId`. */
  send(front: Server, relatedRequestId: RequestId, by: string): Promise<FormEnd> {
    const { end, over } = this.#show(SENT_OPEN_MS)
    const { signal } = over
    send(front, { method: 'elicitation/create', params: formFor(this.approval) }, { signal, relatedRequestId }).then(
      (filled) => this.receive(filled, by),
      () => signal.aborted || this.#end('failed'),
    )
    // The inbox may answer, or the question expire, while no request waits. A store that is down leaves the form open.
    this.#gate.wait(this.approval.id, { signal, pollMs: POLL_MS }).then(
      () => signal.aborted || this.close(),
      () => {},
    )
    return end.promise
  }

  /** Asks a 2026 client. The approval's id keys the answer, so an old answer sent again fits no later call. */
  handOut(): InputRequiredResult {
    const { over } = this.#show(HANDED_OPEN_MS)
    const timer = setTimeout(() => this.close(), HANDED_OPEN_MS).unref()
    over.signal.addEventListener('abort', () => clearTimeout(timer))
    this.wasHandedOut = true
    this.copiesOut++
    return inputRequired({ inputRequests: { [this.approval.id]: inputRequired.elicit(formFor(this.approval)) } })
  }

  /** Takes what the client sent back. Closing a form without a choice answers nothing. */
  receive(filled: unknown, by: string): FormEnd {
    const result = filled as Partial<ElicitResult> | undefined
    this.copiesOut = Math.max(0, this.copiesOut - 1)
    if (result?.action === 'cancel') return this.#end('dismissed')
    this.answered = true
    if (this.#unrecorded?.response !== false) this.#unrecorded = answerFrom(this.approval, result, by)
    this.record().catch((error: unknown) => log(messageOf(error)))
    return this.#end('answered')
  }

  /** Resolves once the store has the client's answer, if there is one. While the store is down it is kept here. */
  async record(): Promise<void> {
    while (this.#unrecorded) {
      this.#recording ??= this.#write(this.#unrecorded).finally(() => {
        this.#recording = undefined
      })
      await this.#recording
    }
  }

  close(): void {
    this.#end('lapsed')
  }

  #show(openMs: number): Showing {
    this.close()
    this.#showing = { openUntil: Date.now() + openMs, end: Promise.withResolvers(), over: new AbortController() }
    return this.#showing
  }

  #end(how: FormEnd): FormEnd {
    this.#showing?.end.resolve(how)
    this.#showing?.over.abort('This form is no longer needed.')
    this.#showing = undefined
    return how
  }

  /** A form is filled in on the requester's side, so its answer can never pass for another person's. */
  async #write(answer: Answer): Promise<void> {
    const { id } = this.approval
    try {
      const run = await this.#openRun()
      await run.answer(id, answer).catch((error: unknown) => {
        if (!hasCode(error, 'already_decided') || answer.response !== false) throw error
        // With no name it is the user's own no, which takes back a call that someone else has approved.
        return run.answer(id, { ...answer, by: undefined })
      })
    } catch (error) {
      if (hasCode(error, 'store_failed')) throw error
      // Someone else came first, or the requester may not answer.
      log(messageOf(error))
    }
    if (this.#unrecorded === answer) this.#unrecorded = undefined
  }
}

const hasCode = (error: unknown, code: ReinsError['code']): boolean =>
  error instanceof ReinsError && error.code === code
