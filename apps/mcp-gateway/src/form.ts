// The form for one question. It belongs to the call and not to a request, so an answer counts whenever it comes.
import {
  type ElicitResult,
  type InputRequiredResult,
  inputRequired,
  type RequestId,
  type Server,
} from '@modelcontextprotocol/server'
import { type Answer, type Approval, type Gate, ReinsError, type Run } from '@reins/core'
import { CONNECTION_CLOSED } from './http/streams.ts'
import { logError } from './log.ts'
import { answerFrom, formFor } from './question.ts'
import { send } from './relay.ts'

/** `lapsed`: the gateway took the form back, or no longer counts on an answer to it. */
export type FormEnd = 'answered' | 'dismissed' | 'failed' | 'lapsed'

/** A form can be lost without a word. A retry gets a copy of one that is this old. */
const SENT_OPEN_MS = 10 * 60_000
/** A 2026 client never says that it has dropped a form, and does so whenever it gives up on the call. */
const HANDED_OPEN_MS = 10_000
const POLL_MS = 1000

/** Lasts until the question needs a form no more, however many copies are sent meanwhile. */
interface Showing {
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
  #copiesSent = 0
  #open: PromiseWithResolvers<FormEnd> | undefined
  #openTimer: NodeJS.Timeout | undefined
  #unrecorded: Answer | undefined
  #recording: Promise<void> | undefined

  constructor(approval: Approval, gate: Gate, openRun: () => Promise<Run>) {
    this.approval = approval
    this.#gate = gate
    this.#openRun = openRun
  }

  /** How the form ends, if the person is taken to have it in front of them. */
  get open(): Promise<FormEnd> | undefined {
    return this.#open?.promise
  }

  /** Asks a 2025 client. Over HTTP the form travels on the stream of `request`. An answer to any copy counts. */
  send(front: Server, request: { id: RequestId; signal: AbortSignal }, by: string): Promise<FormEnd> {
    this.#showing ??= this.#show()
    const { signal } = this.#showing.over
    const copy = ++this.#copiesSent
    const isLatest = (): boolean => copy === this.#copiesSent && !signal.aborted
    this.#openFor(SENT_OPEN_MS)
    // Nothing tells whether the form had arrived when its connection broke.
    const doubtIfCut = (): void => {
      if (request.signal.reason === CONNECTION_CLOSED && isLatest()) this.doubt()
    }
    request.signal.addEventListener('abort', doubtIfCut, { signal })
    const params = formFor(this.approval)
    send(front, { method: 'elicitation/create', params }, { signal, relatedRequestId: request.id }).then(
      // A person who has two copies may close the older one in order to answer the other.
      (filled) => (isLatest() || !isDismissal(filled)) && this.receive(filled, by),
      () => isLatest() && this.#end('failed'),
    )
    return this.#showing.end.promise
  }

  /** Asks a 2026 client. The approval's id keys the answer, so an old answer sent again fits no later call. */
  handOut(): InputRequiredResult {
    this.#openFor(HANDED_OPEN_MS)
    this.wasHandedOut = true
    this.copiesOut++
    return inputRequired({ inputRequests: { [this.approval.id]: inputRequired.elicit(formFor(this.approval)) } })
  }

  /** The client may have lost the form, so a retry gets a copy. An answer to the earlier one still counts. */
  doubt(): void {
    clearTimeout(this.#openTimer)
    this.#open?.resolve('lapsed')
    this.#open = undefined
  }

  /** Takes what the client sent back. Closing a form without a choice answers nothing. */
  receive(filled: unknown, by: string): FormEnd {
    const result = filled as Partial<ElicitResult> | undefined
    this.copiesOut = Math.max(0, this.copiesOut - 1)
    if (isDismissal(filled)) return this.#end('dismissed')
    this.answered = true
    if (this.#unrecorded?.response !== false) this.#unrecorded = answerFrom(this.approval, result, by)
    this.record().catch(logError)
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

  #openFor(ms: number): void {
    this.doubt()
    this.#open = Promise.withResolvers()
    this.#openTimer = setTimeout(() => this.doubt(), ms).unref()
  }

  #show(): Showing {
    const over = new AbortController()
    // The inbox may answer, or the question expire, while no request waits. A store that is down leaves the form open.
    this.#gate.wait(this.approval.id, { signal: over.signal, pollMs: POLL_MS }).then(
      () => over.signal.aborted || this.close(),
      () => {},
    )
    return { end: Promise.withResolvers(), over }
  }

  #end(how: FormEnd): FormEnd {
    this.#open?.resolve(how)
    this.doubt()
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
      logError(error)
    }
    if (this.#unrecorded === answer) this.#unrecorded = undefined
  }
}

const isDismissal = (filled: unknown): boolean => (filled as Partial<ElicitResult> | undefined)?.action === 'cancel'

const hasCode = (error: unknown, code: ReinsError['code']): boolean =>
  error instanceof ReinsError && error.code === code
