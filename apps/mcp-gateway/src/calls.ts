// `tools/call`. Request ids change on a retry, so a call is known by its tool and arguments until its outcome is delivered.
import { createHash } from 'node:crypto'
import type { Client } from '@modelcontextprotocol/client'
import {
  type CallToolRequestParams,
  type CallToolResult,
  CLIENT_CAPABILITIES_META_KEY,
  CLIENT_INFO_META_KEY,
  type ClientCapabilities,
  type ElicitResult,
  type Implementation,
  type InputRequiredResult,
  inputRequired,
  type Server,
  type ServerContext,
} from '@modelcontextprotocol/server'
import { type Approval, ReinsError } from '@reins/core'
import { stringify } from 'safe-stable-stringify'
import { Catalog } from './catalog.ts'
import { Generation, type Session } from './generation.ts'
import { log, messageOf } from './log.ts'
import { admitsRequester, answerFrom, formFor } from './question.ts'
import { send } from './relay.ts'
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
/** Calls kept for a retry that may never come. */
const MAX_ABANDONED = 256
const NOBODY = 'it needs approval, but the client could not ask and the gateway has no store that an inbox could read.'
const NOBODY_ELSE = 'it needs approval by other people, but the gateway has no store that an inbox could read.'

export class Calls {
  readonly catalog: Catalog
  readonly #open = new Map<string, Generation>()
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
    const key = createHash('sha256')
      .update(stringify([params.name, params.arguments ?? {}]))
      .digest('hex')
    const generation = this.#open.get(key) ?? new Generation(this.#settings.session, params)
    const detach = (): void => generation.detach(request)
    const advance = (): void => {
      if (this.#open.get(key) === generation && !request.signal.aborted) this.#open.delete(key)
    }
    request.signal.throwIfAborted()
    this.#open.set(key, generation)
    generation.attach(request)
    request.signal.addEventListener('abort', detach)
    try {
      for (;;) {
        const attempt = await generation.attempt(this.#server, this.catalog)
        request.signal.throwIfAborted()
        if (!attempt) continue
        const { outcome, tool, returned } = attempt
        if (outcome.kind !== 'paused') return await toResult(outcome, tool, returned).finally(advance)
        const form = await this.#ask(generation, outcome.approval, request)
        if (form) return form
      }
    } catch (error) {
      if (request.signal.aborted) throw error
      // A question and its answer outlast a store that is down, and the retry takes them up.
      if (!(generation.approval && error instanceof ReinsError && error.code === 'store_failed')) {
        advance()
        await generation.withdraw('the gateway could not judge it.')
      }
      if (!(error instanceof ReinsError)) throw error
      // A handler's exception is for the operator, not the model.
      log(error.message)
      return failure("DENIED: the gateway could not judge this call. The gateway's log says why.")
    } finally {
      request.signal.removeEventListener('abort', detach)
      detach()
      this.#forgetAbandoned()
    }
  }

  #forgetAbandoned(): void {
    for (const [key, generation] of [...this.#open].filter(([, { idle }]) => idle).slice(0, -MAX_ABANDONED)) {
      this.#open.delete(key)
      void generation.withdraw('the MCP client did not come back for it.')
    }
  }

  /** Resolves once the question is settled, or with the form that a 2026 client must fill in and send back. */
  async #ask(generation: Generation, approval: Approval, request: Request): Promise<InputRequiredResult | undefined> {
    const { session, inbox } = this.#settings
    const wait = (signal: AbortSignal): Promise<unknown> => session.gate.wait(approval.id, { signal, pollMs: POLL_MS })
    const otherwise = (): Promise<unknown> => {
      if (!inbox) return session.gate.cancel(approval.id, { reason: approval.waitsFor ? NOBODY_ELSE : NOBODY })
      log(
        `${approval.toolUse.name} waits for approval ${approval.id}${approval.waitsFor ? ` by ${approval.waitsFor}` : ''}`,
      )
      return wait(request.signal)
    }
    const isForOthers =
      approval.votes !== undefined && (generation.answeredInForm === approval.id || !admitsRequester(approval))
    if (isForOthers || !this.#canElicit(request)) return void (await otherwise())
    if (this.#modern) {
      // The approval's id keys the answer, so an old answer sent again fits no later call.
      const filled = request.inputResponses?.[approval.id]
      if (filled) return void (await this.#record(generation, approval, filled, request))
      return inputRequired({ inputRequests: { [approval.id]: inputRequired.elicit(formFor(approval)) } })
    }
    const settled = new AbortController()
    const signal = AbortSignal.any([request.signal, settled.signal])
    const elicited = send(this.#front, { method: 'elicitation/create', params: formFor(approval) }, { signal }).then(
      (filled) => this.#record(generation, approval, filled, request),
      () => (signal.aborted ? undefined : otherwise()),
    )
    return void (await Promise.race([elicited, wait(signal)]).finally(() => settled.abort()))
  }

  #canElicit(request: Request): boolean {
    const envelope = request.envelope as Record<string, ClientCapabilities | undefined> | undefined
    const { elicitation } =
      (this.#modern ? envelope?.[CLIENT_CAPABILITIES_META_KEY] : this.#front.getClientCapabilities()) ?? {}
    return this.#settings.elicit && elicitation !== undefined && (elicitation.form !== undefined || !elicitation.url)
  }

  async #record(generation: Generation, approval: Approval, filled: unknown, request: Request): Promise<void> {
    const { gate } = this.#settings.session
    const envelope = request.envelope as Record<string, Implementation | undefined> | undefined
    const { name = '' } = envelope?.[CLIENT_INFO_META_KEY] ?? this.#front.getClientVersion() ?? {}
    const answer = answerFrom(approval, filled as ElicitResult, `MCP client ${name}`.trim())
    await generation.answer(approval.id, answer).catch(async (error: unknown) => {
      const isRefused = error instanceof ReinsError && ['not_allowed', 'digest_mismatch'].includes(error.code)
      // Otherwise someone else came first, and their answer stands.
      if (!isRefused && (await gate.get(approval.id))?.status === 'pending') throw error
      log(messageOf(error))
    })
    generation.answeredInForm = approval.id
  }

  /** Nothing can resume a call once its client has gone. */
  async withdraw(): Promise<void> {
    await Promise.all([...this.#open.values()].map((generation) => generation.withdraw('the MCP session ended.')))
  }
}
