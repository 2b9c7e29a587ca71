// The fourth step: the tool runs, and whatever it or its sub-agents ask for on the way is noted.
import type { Approval } from '../api/approval.ts'
import type { InterruptRequest } from '../api/events.ts'
import type { HostContext, Run, ToolContext } from '../api/run.ts'
import type { Principal, ToolInput } from '../api/values.ts'
import { checkInterrupt, Interruption } from '../evaluation/event.ts'
import { copyArguments, copyJson } from '../json.ts'
import { parseApprovalId } from '../ledger/call-record.ts'
import { answerTo } from '../ledger/transitions.ts'
import type { Agent, ParentCall } from './agent.ts'
import type { Call } from './call.ts'
import type { Claimed } from './phases.ts'
import { holdsInput } from './record.ts'
import { recordSiblings, Sibling } from './siblings.ts'

/** What the host gave to `execute`, and how the tool gets a run for a sub-agent. */
export interface Tool {
  readonly body: (input: ToolInput, context: ToolContext) => unknown
  readonly childRun: (parent: Agent, name: string, host: HostContext | undefined, call: ParentCall) => Run
}

/** The phase of a call whose tool has been started. */
export class Running implements ParentCall {
  declare readonly is: 'running'
  declare readonly call: Call
  declare readonly claimed: Claimed
  /** Set if the call is not recorded. */
  declare readonly sibling: Sibling | undefined
  /** What the tool returned, which may be a promise, or else what it threw. */
  declare readonly value: unknown
  declare readonly threw: boolean
  /** The tool's own question. */
  declare interrupt?: InterruptRequest
  /** The paths of the sub-agents that it has opened, as JSON. */
  declare children?: string[]
  /** What their paused calls wait for, by call id. */
  declare waiting?: Map<string, readonly Approval[]>
  declare childFailure?: { readonly error: unknown }
  declare hasOutcome?: boolean
  declare private settled?: Set<string>
  declare private ran?: Set<string>
  declare private key?: string

  constructor(call: Call, claimed: Claimed, tool: Tool) {
    this.is = 'running'
    this.call = call
    this.claimed = claimed
    this.sibling = claimed.entry ? undefined : new Sibling(call, claimed)
    // The tool may change what it is given, and what was judged has to stay as it is.
    const isStored = claimed.entry !== undefined && holdsInput(claimed.entry.record)
    const input = claimed.input === call.input && !isStored ? claimed.input : copyArguments(claimed.input)
    if (input === call.input && call.turn.id !== undefined) call.keepInput()
    this.threw = false
    try {
      this.value = tool.body(input, new Context(this, tool))
    } catch (error) {
      this.value = error
      this.threw = true
    }
  }

  get idempotencyKey(): string {
    this.key ??= this.claimed.entry?.record.idempotencyKey ?? this.call.makeIdempotencyKey()
    return this.key
  }

  get signal(): AbortSignal | undefined {
    return this.call.options.signal
  }

  get childApprovals(): Approval[] {
    return [...(this.waiting?.values() ?? [])].flat()
  }

  async id(): Promise<string | undefined> {
    return this.hasOutcome ? undefined : (await this.call.identify()).id
  }

  openChild(path: readonly string[]): boolean {
    const name = JSON.stringify(path)
    this.children = [...(this.children ?? []), name]
    return this.claimed.entry?.record.children?.includes(name) === true
  }

  /** The approvals that the call last waited for, and whose calls have not ended since the tool started again. */
  get unfinishedApprovals(): string[] {
    const earlier = this.claimed.entry?.record.waitingFor ?? []
    return earlier.filter((id) => !this.settled?.has(parseApprovalId(id)?.callId ?? ''))
  }

  async record(): Promise<void> {
    if (!this.hasOutcome) await recordSiblings(this.call)
  }

  childWaits(callId: string, approvals: readonly Approval[]): void {
    this.waiting ??= new Map()
    this.waiting.set(callId, approvals)
  }

  childSettled(callId: string): void {
    this.waiting?.delete(callId)
    this.settled ??= new Set()
    this.settled.add(callId)
    // Its approval has risen through every call around this one too.
    this.call.agent.parentCall?.childSettled(callId)
  }

  childRan(tool: string): void {
    this.ran ??= new Set()
    this.ran.add(tool)
    this.call.agent.parentCall?.childRan(tool)
  }

  /** The tools that its sub-agents have run, before any pause too. */
  get ranInside(): string[] {
    return [...new Set([...(this.claimed.entry?.record.ranInside ?? []), ...(this.ran ?? [])])]
  }

  childFailed(error: unknown): void {
    this.childFailure ??= { error }
  }
}

/** Getters, so that a tool pays only for what it uses, and may destructure them. */
class Context implements ToolContext {
  readonly #running: Running
  readonly #tool: Tool

  constructor(running: Running, tool: Tool) {
    this.#running = running
    this.#tool = tool
  }

  get sessionId(): string {
    return this.#running.call.agent.sessionId
  }

  get principal(): Principal | undefined {
    return this.#running.call.agent.principal
  }

  get idempotencyKey(): string {
    return this.#running.idempotencyKey
  }

  get signal(): AbortSignal {
    const { call, signal } = this.#running
    return call.agent.signalWith(signal) ?? new AbortController().signal
  }

  get interrupt(): <T>(request: InterruptRequest) => T {
    const running = this.#running
    return (request) => {
      const checked = checkInterrupt(request)
      const record = running.claimed.entry?.record
      const answer = record && answerTo(record, { handler: running.call.name, kind: 'tool', name: checked.name })
      if (answer) return copyJson(answer.response, 'An answer')
      running.interrupt ??= checked
      throw new Interruption(`Paused to ask "${checked.name}".`)
    }
  }

  get child(): (name: string, context?: HostContext) => Run {
    return (name, context) => this.#tool.childRun(this.#running.call.agent, name, context, this.#running)
  }
}
