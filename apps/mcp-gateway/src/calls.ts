// `tools/call`. Request ids change on a retry, so a call is known by its tool and arguments until its outcome is delivered.
import { createHash } from 'node:crypto'
import type { Client } from '@modelcontextprotocol/client'
import {
  type CallToolRequestParams,
  type CallToolResult,
  CLIENT_CAPABILITIES_META_KEY,
  CLIENT_INFO_META_KEY,
  type ClientCapabilities,
  type Implementation,
  type InputRequiredResult,
  type Server,
  type ServerContext,
} from '@modelcontextprotocol/server'
import { type Approval, ReinsError } from '@reins/core'
import { stringify } from 'safe-stable-stringify'
import { Catalog } from './catalog.ts'
import type { Form, FormEnd } from './form.ts'
import { Generation, type Session } from './generation.ts'
import { log } from './log.ts'
import { ProgressReports } from './progress.ts'
import { admitsRequester } from './question.ts'
import { failure, toResult } from './results.ts'

export interface CallSettings {
  readonly session: Session
  /** The client may answer, if it can. */
  readonly elicit: boolean
  /** The store is shared, so another process may answer. */
  readonly inbox: boolean
}

type Request = ServerContext['mcpReq']

const POLL_MS = 200
/** A client may restart its time-out whenever it hears of progress. */
const PROGRESS_MS = 2000
/** Calls kept for a retry that may never come. */
const MAX_ABANDONED = 256
const NOBODY = 'it needs approval, but the client could not ask and the gateway has no store that an inbox could read.'
const NOBODY_ELSE = 'it needs approval by other people, but the gateway has no store that an inbox could read.'
const DISMISSED = 'it needs approval, but the form was closed without an answer.'
const WAITING = 'Waiting for approval'
/** The handlers are slow, or one of them is asking a person itself. */
const JUDGING = 'Checking whether this call may run'

const TOO_DEEP = 'INVALID_ARGUMENTS: the arguments are nested too deeply. Keep them within 64 levels.'

/** `undefined` for arguments so deep that walking them overflows the stack. */
function keyOf({ name, arguments: input = {} }: CallToolRequestParams): string | undefined {
  try {
    return createHash('sha256')
      .update(stringify([name, input]))
      .digest('hex')
  } catch (error) {
    if (error instanceof RangeError) return undefined
    throw error
  }
}

const lateKey = (callKey: string, approvalId: string): string => `${callKey} ${approvalId}`

export class Calls {
  readonly catalog: Catalog
  readonly #open = new Map<string, Generation>()
  /** Calls that ended while a 2026 client still held their form, by `lateKey`. Sending it back gets their outcome. */
  readonly #ended = new Map<string, Generation>()
  readonly #settings: CallSettings
  readonly #server: Client
  readonly #front: Server
  readonly #modern: boolean

  constructor(settings: CallSettings, server: Client, front: Server, modern: boolean) {
    this.catalog = new Catalog(server)
    this.#settings = settings
    this.#server = server
    this.#front = front
    this.#modern = modern
  }

  async handle(params: CallToolRequestParams, request: Request): Promise<CallToolResult | InputRequiredResult> {
    const key = keyOf(params)
    if (!key) return failure(TOO_DEEP)
    const ended = this.#takeEnded(key, request)
    const generation = ended ?? this.#open.get(key) ?? new Generation(this.#settings.session, params)
    const { form } = generation
    const filled = form && request.inputResponses?.[form.approval.id]
    // The answer is taken first, so that it counts even if this request has been cancelled.
    const dismissed = filled && form.receive(filled, this.#clientName(request)) === 'dismissed' ? form : undefined
    request.signal.throwIfAborted()
    const progress = new ProgressReports(request)
    const detach = (): void => generation.detach(progress)
    const advance = (): void => {
      if (!request.signal.aborted) this.#end(key, generation)
    }
    if (!ended) this.#open.set(key, generation)
    generation.attach(progress)
    request.signal.addEventListener('abort', detach)
    const pulse = setInterval(() => {
      if (!generation.started) progress.waiting(generation.approval ? WAITING : JUDGING)
    }, PROGRESS_MS)
    try {
      for (;;) {
        if (!ended) await generation.form?.record()
        const attempt = await generation.attempt(this.#server, this.catalog)
        request.signal.throwIfAborted()
        if (!attempt) continue
        const { outcome, tool, returned } = attempt
        if (outcome.kind !== 'paused') return await toResult(outcome, tool, returned).finally(advance)
        const asked = generation.formFor(outcome.approval)
        if (asked === dismissed) await this.#waitForInbox(asked, request, progress, DISMISSED)
        else if (asked.open) await this.#waitForForm(asked, request, progress)
        else if (!this.#mayFillIn(asked, request)) await this.#waitForInbox(asked, request, progress, NOBODY)
        else if (this.#modern) return asked.handOut()
        else await this.#waitForForm(asked, request, progress)
      }
    } catch (error) {
      if (request.signal.aborted) throw error
      // A question and its answer outlast a store that is down or a tool list that fails, and the retry takes them up.
      const mayPass = error instanceof ReinsError ? error.code === 'store_failed' : !generation.started
      if (!(generation.approval && mayPass)) {
        if (this.#open.get(key) === generation) this.#open.delete(key)
        await generation.withdraw('the gateway could not judge it.')
      }
      if (!(error instanceof ReinsError)) throw error
      // A handler's exception is for the operator, not the model.
      log(error.message)
      return failure("DENIED: the gateway could not judge this call. The gateway's log says why.")
    } finally {
      clearInterval(pulse)
      request.signal.removeEventListener('abort', detach)
      detach()
      this.#forgetAbandoned()
    }
  }

  /** The outcome has been delivered, so the next identical request is a new call. */
  #end(key: string, generation: Generation): void {
    if (this.#open.get(key) !== generation) return
    this.#open.delete(key)
    const { form } = generation
    form?.close()
    if (form?.copiesOut) this.#ended.set(lateKey(key, form.approval.id), generation)
  }

  #takeEnded(key: string, request: Request): Generation | undefined {
    for (const approvalId of Object.keys(request.inputResponses ?? {})) {
      const generation = this.#ended.get(lateKey(key, approvalId))
      if (generation?.form?.copiesOut === 1) this.#ended.delete(lateKey(key, approvalId))
      if (generation) return generation
    }
    return undefined
  }

  #forgetAbandoned(): void {
    for (const key of [...this.#ended.keys()].slice(0, -MAX_ABANDONED)) this.#ended.delete(key)
    for (const [key, generation] of [...this.#open].filter(([, { idle }]) => idle).slice(0, -MAX_ABANDONED)) {
      this.#open.delete(key)
      void generation.withdraw('the MCP client did not come back for it.')
    }
  }

  /** Resolves once the question is settled, or the form has lapsed. */
  async #waitForForm(form: Form, request: Request, progress: ProgressReports): Promise<void> {
    progress.waiting(WAITING)
    const ending = form.open ?? form.send(this.#front, request.id, this.#clientName(request))
    const over = new AbortController()
    const settling = this.#settled(form.approval, AbortSignal.any([request.signal, over.signal]))
    const end: FormEnd | Approval = await Promise.race([ending, settling]).finally(() => over.abort())
    if (end === 'dismissed') await this.#waitForInbox(form, request, progress, DISMISSED)
    if (end === 'failed') await this.#waitForInbox(form, request, progress, NOBODY)
  }

  /** Resolves once the question is settled. With no inbox nobody is left to answer, so the call is cancelled. */
  async #waitForInbox(form: Form, request: Request, progress: ProgressReports, why: string): Promise<void> {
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
    progress.waiting(WAITING)
    await this.#settled(form.approval, request.signal)
  }

  #settled({ id }: Approval, signal: AbortSignal): Promise<Approval> {
    return this.#settings.session.gate.wait(id, { signal, pollMs: POLL_MS })
  }

  #mayFillIn({ approval, answered }: Form, request: Request): boolean {
    return !answered && (approval.votes === undefined || admitsRequester(approval)) && this.#canElicit(request)
  }

  #canElicit(request: Request): boolean {
    const envelope = request.envelope as Record<string, ClientCapabilities | undefined> | undefined
    const { elicitation } =
      (this.#modern ? envelope?.[CLIENT_CAPABILITIES_META_KEY] : this.#front.getClientCapabilities()) ?? {}
    return this.#settings.elicit && elicitation !== undefined && (elicitation.form !== undefined || !elicitation.url)
  }

  #clientName(request: Request): string {
    const envelope = request.envelope as Record<string, Implementation | undefined> | undefined
    const { name = '' } = envelope?.[CLIENT_INFO_META_KEY] ?? this.#front.getClientVersion() ?? {}
    return `MCP client ${name}`.trim()
  }

  /** Nothing can resume a call once its client has gone. */
  async withdraw(): Promise<void> {
    await Promise.all([...this.#open.values()].map((generation) => generation.withdraw('the MCP session ended.')))
  }
}
