// `tools/call`. Request ids change on a retry, so a call is known by its tool and arguments until its outcome is delivered.
import { createHash } from 'node:crypto'
import type { Client } from '@modelcontextprotocol/client'
import type { CallToolRequestParams, CallToolResult, InputRequiredResult, Server } from '@modelcontextprotocol/server'
import { ReinsError } from '@reins/core'
import { stringify } from 'safe-stable-stringify'
import { Asking, type AskSettings, type CallRequest } from './asking.ts'
import { Catalog } from './catalog.ts'
import { GatedCall, type HeldCall, type Session } from './gated-call.ts'
import { log } from './log.ts'
import type { LostCalls } from './lost-calls.ts'
import { JUDGING, ProgressReports, WAITING } from './progress.ts'
import { failure, toResult } from './results.ts'

export interface CallSettings extends AskSettings {
  readonly session: Session
  /** Only where a retry can outlast its session. */
  readonly lostCalls?: LostCalls
}

/** A client may restart its time-out whenever it hears of progress. */
const PROGRESS_MS = 2000
/** Calls kept for a retry that may never come. */
const MAX_ABANDONED = 256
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
  readonly #open = new Map<string, GatedCall>()
  /** Calls that ended while a 2026 client still held their form, by `lateKey`. Sending it back gets their outcome. */
  readonly #ended = new Map<string, GatedCall>()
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

  async handle(params: CallToolRequestParams, request: CallRequest): Promise<CallToolResult | InputRequiredResult> {
    const key = keyOf(params)
    if (!key) return failure(TOO_DEEP)
    const { lostCalls } = this.#settings
    if (lostCalls?.has(key) && !this.#open.has(key)) {
      const told = await lostCalls.take(key, request.signal)
      if (told) return told
    }
    const ended = this.#takeEnded(key, request)
    const call = ended ?? this.#open.get(key) ?? new GatedCall(this.#settings.session, params)
    const progress = new ProgressReports(request)
    const asking = new Asking(this.#settings, this.#front, this.#modern, request, progress)
    // The answer is taken first, so that it counts even if this request has been cancelled.
    if (call.form) asking.takeAnswer(call.form)
    request.signal.throwIfAborted()
    const detach = (): void => call.detach(progress)
    const advance = (): void => {
      if (!request.signal.aborted) this.#end(key, call)
    }
    if (!ended) this.#open.set(key, call)
    call.attach(progress)
    request.signal.addEventListener('abort', detach)
    const pulse = setInterval(() => {
      if (!call.started) progress.waiting(call.approval ? WAITING : JUDGING)
    }, PROGRESS_MS)
    try {
      for (;;) {
        if (!ended) await call.form?.record()
        const attempt = await call.attempt(this.#server, this.catalog)
        request.signal.throwIfAborted()
        if (!attempt) continue
        const { outcome, tool, returned } = attempt
        if (outcome.kind !== 'paused') return await toResult(outcome, tool, returned).finally(advance)
        const formToFillIn = await asking.ask(call.formFor(outcome.approval))
        if (formToFillIn) return formToFillIn
      }
    } catch (error) {
      if (request.signal.aborted) throw error
      // A question and its answer outlast a store or a server that is down, and the retry takes them up.
      const mayPass = error instanceof ReinsError ? error.code === 'store_failed' : !call.started
      if (!(call.approval && mayPass)) {
        if (this.#open.get(key) === call) this.#open.delete(key)
        await call.withdraw('the gateway could not judge it.')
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
  #end(key: string, call: GatedCall): void {
    if (this.#open.get(key) !== call) return
    this.#open.delete(key)
    const { form } = call
    form?.close()
    if (form?.copiesOut) this.#ended.set(lateKey(key, form.approval.id), call)
  }

  #takeEnded(key: string, request: CallRequest): GatedCall | undefined {
    for (const approvalId of Object.keys(request.inputResponses ?? {})) {
      const call = this.#ended.get(lateKey(key, approvalId))
      if (call?.form?.copiesOut === 1) this.#ended.delete(lateKey(key, approvalId))
      if (call) return call
    }
    return undefined
  }

  #forgetAbandoned(): void {
    for (const key of [...this.#ended.keys()].slice(0, -MAX_ABANDONED)) this.#ended.delete(key)
    for (const [key, call] of [...this.#open].filter(([, { idle }]) => idle).slice(0, -MAX_ABANDONED)) {
      this.#open.delete(key)
      void call.withdraw('the MCP client did not come back for it.')
    }
  }

  /** The calls whose outcome no request has taken yet. */
  held(): HeldCall[] {
    return [...this.#open].map(([key, { name, state }]) => ({ key, name, state }))
  }

  /** Nothing can resume a call once its client has gone. */
  async withdraw(): Promise<void> {
    await Promise.all([...this.#open.values()].map((call) => call.withdraw('the MCP session ended.')))
  }
}
