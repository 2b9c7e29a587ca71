// Puts a call's question to a person: in the client's form if the client may answer, and otherwise in the inbox.
import {
  CLIENT_CAPABILITIES_META_KEY,
  CLIENT_INFO_META_KEY,
  type ClientCapabilities,
  type Implementation,
  type InputRequiredResult,
  type Server,
  type ServerContext,
} from '@modelcontextprotocol/server'
import type { Approval, Gate } from '@reins/core'
import type { Form, FormEnd } from './form.ts'
import { log } from './log.ts'
import { type ProgressReports, WAITING } from './progress.ts'
import { admitsRequester } from './question.ts'

export interface AskSettings {
  readonly session: { readonly gate: Gate }
  /** The client may answer, if it can. */
  readonly elicit: boolean
  /** The store is shared, so another process may answer. */
  readonly inbox: boolean
}

export type CallRequest = ServerContext['mcpReq']

const POLL_MS = 200
const NOBODY = 'it needs approval, but the client could not ask and the gateway has no store that an inbox could read.'
const NOBODY_ELSE = 'it needs approval by other people, but the gateway has no store that an inbox could read.'
const DISMISSED = 'it needs approval, but the form was closed without an answer.'

/** The asking that is done on behalf of one request. */
export class Asking {
  readonly #settings: AskSettings
  readonly #front: Server
  readonly #modern: boolean
  readonly #request: CallRequest
  readonly #progress: ProgressReports
  /** The form that this request brought back closed. Only a retry shows it again. */
  #dismissed: Form | undefined

  constructor(settings: AskSettings, front: Server, modern: boolean, request: CallRequest, progress: ProgressReports) {
    this.#settings = settings
    this.#front = front
    this.#modern = modern
    this.#request = request
    this.#progress = progress
  }

  /** Takes the form that the request brings back. An approval's id is no secret, so knowing it gives no right to answer. */
  takeAnswer(form: Form): void {
    const filled = this.#request.inputResponses?.[form.approval.id]
    if (!filled || !form.wasHandedOut || !this.#clientMayAnswer(form.approval)) return
    if (form.receive(filled, this.#clientName()) === 'dismissed') this.#dismissed = form
  }

  /** Gives the reply that carries the form to a 2026 client, or nothing once the call is worth another attempt. */
  async ask(form: Form): Promise<InputRequiredResult | undefined> {
    if (form === this.#dismissed) return this.#waitForInbox(form, DISMISSED)
    const { open } = form
    if (open) return this.#waitForForm(form, open)
    if (form.answered || !this.#clientMayAnswer(form.approval)) return this.#waitForInbox(form, NOBODY)
    if (this.#modern) return form.handOut()
    return this.#waitForForm(form)
  }

  /** Decides both who is shown a form and whose answer is taken. */
  #clientMayAnswer(approval: Approval): boolean {
    const envelope = this.#request.envelope as Record<string, ClientCapabilities | undefined> | undefined
    const { elicitation } =
      (this.#modern ? envelope?.[CLIENT_CAPABILITIES_META_KEY] : this.#front.getClientCapabilities()) ?? {}
    const showsForms = elicitation !== undefined && (elicitation.form !== undefined || !elicitation.url)
    return this.#settings.elicit && showsForms && (approval.votes === undefined || admitsRequester(approval))
  }

  /** Resolves once the question is settled, or the form has lapsed. Sends the form unless it is `open`. */
  async #waitForForm(form: Form, open?: Promise<FormEnd>): Promise<undefined> {
    this.#progress.waiting(WAITING)
    const ending = open ?? form.send(this.#front, this.#request, this.#clientName())
    const over = new AbortController()
    const settling = this.#settled(form.approval, AbortSignal.any([this.#request.signal, over.signal]))
    const end: FormEnd | Approval = await Promise.race([ending, settling]).finally(() => {
      over.abort()
      // A 2026 client that gives up on this retry has probably given up on the call that held the form, too.
      if (this.#modern && this.#request.signal.aborted && form.open === open) form.doubt()
    })
    if (end === 'dismissed') await this.#waitForInbox(form, DISMISSED)
    if (end === 'failed') await this.#waitForInbox(form, NOBODY)
  }

  /** Resolves once the question is settled. With no inbox nobody is left to answer, so the call is cancelled. */
  async #waitForInbox(form: Form, why: string): Promise<undefined> {
    const { id, toolUse } = form.approval
    let { waitsFor } = form.approval
    const { session, inbox } = this.#settings
    if (form.answered) {
      // The answer may have come after the call was last looked at.
      await form.record()
      const now = await session.gate.get(id)
      if (now?.id !== id || now.status !== 'pending') return
      waitsFor = now.waitsFor
    }
    if (!inbox) return void (await session.gate.cancel(id, { reason: waitsFor && why === NOBODY ? NOBODY_ELSE : why }))
    log(`${toolUse.name} waits for approval ${id}${waitsFor ? ` by ${waitsFor}` : ''}`)
    this.#progress.waiting(WAITING)
    await this.#settled(form.approval, this.#request.signal)
  }

  #settled({ id }: Approval, signal: AbortSignal): Promise<Approval> {
    return this.#settings.session.gate.wait(id, { signal, pollMs: POLL_MS })
  }

  #clientName(): string {
    const envelope = this.#request.envelope as Record<string, Implementation | undefined> | undefined
    const { name = '' } = envelope?.[CLIENT_INFO_META_KEY] ?? this.#front.getClientVersion() ?? {}
    return `MCP client ${name}`.trim()
  }
}
