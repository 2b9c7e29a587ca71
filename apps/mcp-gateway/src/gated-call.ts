import { randomUUID } from 'node:crypto'
import type { Client } from '@modelcontextprotocol/client'
import type { CallToolRequestParams, CallToolResult, Progress, Tool } from '@modelcontextprotocol/server'
import type { Approval, Gate, Outcome, Run, ToolInput } from '@reins/core'
import type { Catalog } from './catalog.ts'
import { Form } from './form.ts'
import { log, messageOf } from './log.ts'
import type { ProgressReports } from './progress.ts'
import { send } from './relay.ts'
import { codec, seenError, seenPart } from './results.ts'
import { checkReachable } from './upstream.ts'

export interface Session {
  readonly gate: Gate
  readonly sessionId: string
  readonly principal: string | undefined
}

export interface Attempt {
  readonly outcome: Outcome<CallToolResult>
  readonly tool: Tool | undefined
  readonly returned: CallToolResult | undefined
}

export interface HeldCall extends Pick<GatedCall, 'name' | 'state'> {
  readonly key: string
}

const CANCELLED = 'An identical call was cancelled while it ran, and may have taken effect. Call again to run it anew.'
const SERVER_ENDED = 'The server ended while this call ran, so it may have taken effect.'
const STILL_APPROVED = 'Its approval stands, so call again with the same arguments.'

const ignore = (): void => {}

/** One call to one tool with one set of arguments, however many requests the client makes for it. It is an invocation. */
export class GatedCall {
  /** The question that the call waits on. */
  approval: Approval | undefined
  /** The form for the latest question. */
  form: Form | undefined
  readonly #invocationId = randomUUID()
  readonly #toolUseId = `call-${randomUUID()}`
  /** One for each request that waits for the outcome. */
  readonly #attached = new Set<ProgressReports>()
  readonly #deserted = new AbortController()
  readonly #withdrawn = new AbortController()
  readonly #session: Session
  readonly #params: CallToolRequestParams
  #wake: (() => void) | undefined
  #attempt: Promise<Attempt | undefined> | undefined
  #started = false
  #running = false

  constructor(session: Session, params: CallToolRequestParams) {
    this.#session = session
    this.#params = params
  }

  attach(request: ProgressReports): void {
    this.#attached.add(request)
    this.#wake?.()
  }

  detach(request: ProgressReports): void {
    this.#attached.delete(request)
    if (this.#running && this.idle && !this.approval) this.#cancelUnlessApproved().catch(ignore)
  }

  get idle(): boolean {
    return this.#attached.size === 0
  }

  get started(): boolean {
    return this.#started
  }

  get name(): string {
    return this.#params.name
  }

  /** A call that has its answer but has not started is still `waiting`. */
  get state(): 'waiting' | 'running' | 'finished' {
    if (!this.#started) return 'waiting'
    return this.#running ? 'running' : 'finished'
  }

  formFor(approval: Approval): Form {
    if (this.form?.approval.id === approval.id) return this.form
    this.form?.close()
    this.form = new Form(approval, this.#session.gate, () => this.#open())
    return this.form
  }

  /** Ends the call if it has not started. Resolves once the store holds how it ended. */
  async withdraw(reason: string): Promise<void> {
    if (!this.#started) this.#withdrawn.abort(new Error(`The call never started: ${reason}`))
    this.#wake?.()
    this.form?.close()
    await this.#attempt?.catch(ignore)
    if (!this.approval) return
    const { id } = this.approval
    const ended = await this.#session.gate.cancel(id, { reason }).catch(ignore)
    if (ended?.status === 'cancelled') log(`approval ${id} for ${this.name} is cancelled: ${reason}`)
  }

  /** Requests share one attempt, and an outcome is kept until one takes it. `undefined`: nobody was there to start it. */
  attempt(server: Client, catalog: Catalog): Promise<Attempt | undefined> {
    this.#attempt ??= this.#try(server, catalog).then(
      (attempt) => {
        if (attempt?.outcome.kind === 'paused') this.approval = attempt.outcome.approval
        if (!attempt || attempt.outcome.kind === 'paused') this.#attempt = undefined
        return attempt
      },
      (error: unknown) => {
        if (!this.#started) this.#attempt = undefined
        throw error
      },
    )
    return this.#attempt
  }

  #open(): Promise<Run> {
    const { gate, sessionId, principal } = this.#session
    const { signal } = this.#withdrawn
    return gate.open({ sessionId, invocationId: this.#invocationId, principal, signal, holdsCalls: true })
  }

  /** An approved call runs to its end, so that a retry gets its result. Only the store knows of an inline `ask`. */
  async #cancelUnlessApproved(): Promise<void> {
    if (!(await this.#open()).resumed && this.idle) this.#deserted.abort()
  }

  async #try(server: Client, catalog: Catalog): Promise<Attempt | undefined> {
    const { name, arguments: input = {} } = this.#params
    const { tool, ...known } = await catalog.describe(name, input)
    await this.#checkBeforeUsingYes(server)
    const run = await this.#open()
    if (this.idle) return undefined
    let returned: CallToolResult | undefined
    const forward = async (approved: ToolInput): Promise<CallToolResult> => {
      returned = await this.#forward(server, approved)
      return returned
    }
    const resume = this.approval?.id
    const outcome = await run.execute({ name, toolUseId: this.#toolUseId, input }, forward, { ...known, codec, resume })
    return { outcome, tool, returned }
  }

  /** A yes is used up when the call starts, so a server that is down must be noticed before that. */
  async #checkBeforeUsingYes(server: Client): Promise<void> {
    const now = this.approval && (await this.#session.gate.get(this.approval.id))
    if (now?.status !== 'answered') return
    await checkReachable(server).catch((error: unknown) => {
      throw new Error(`${messageOf(error)} ${STILL_APPROVED}`, { cause: error })
    })
  }

  async #forward(server: Client, approved: ToolInput): Promise<CallToolResult> {
    // The request may have gone while the handlers ran.
    while (this.idle) {
      this.#withdrawn.signal.throwIfAborted()
      await new Promise<void>((resolve) => {
        this.#wake = resolve
      })
    }
    const { name, _meta } = this.#params
    const { signal } = this.#deserted
    const judged = this.#session.gate.defines('afterToolCall')
    const onprogress = (progress: Progress): void => {
      for (const request of this.#attached) request.report(progress)
    }
    this.form?.close()
    this.#started = this.#running = true
    try {
      const request = { method: 'tools/call', params: { name, arguments: approved, _meta } }
      const result = (await send(server, request, { signal, onprogress })) as CallToolResult
      return judged ? seenPart(result) : result
    } catch (error) {
      if (signal.aborted) throw new Error(CANCELLED)
      if (!server.transport) throw new Error(SERVER_ENDED)
      throw judged ? seenError(error) : error
    } finally {
      this.#running = false
    }
  }
}
