import type { Approval } from '../api/approval.ts'
import type { Cause } from '../api/decision.ts'
import { ReinsError } from '../api/errors.ts'
import type { InterruptRequest } from '../api/events.ts'
import type { Blocked, ExecuteOptions, Outcome, ToolContext } from '../api/run.ts'
import type { ToolInput, ToolUse } from '../api/values.ts'
import { digest, fingerprint, shortDigest } from '../digest.ts'
import { canonical, changedPaths, copyJson, snapshot } from '../json.ts'
import { type Evaluation, NO_STATE } from '../judge/evaluation.ts'
import { type CallRecord, nextOrder } from '../ledger/call-record.ts'
import type { Held } from '../ledger/records.ts'
import type { Agent } from './agent.ts'
import type { Turn } from './turn.ts'

export type Tool = (input: ToolInput, context: ToolContext) => unknown

/** The call may run, or under `review` it could. */
export const READY = { kind: 'ready' } as const

/** A question that an `ask` function answers without a pause. */
export interface Asking {
  readonly kind: 'asking'
  readonly record: CallRecord
  readonly handler: string
}

export type Step = typeof READY | Asking | Outcome

/** One `execute` or `review`. Fields that most calls never need are declared without being allocated. */
export class Call {
  declare readonly agent: Agent
  declare readonly name: string
  declare readonly toolUseId: string
  /** The arguments as the model gave them. */
  declare readonly proposal: ToolInput
  declare readonly options: ExecuteOptions
  /** Absent under `review`. */
  declare readonly tool: Tool | undefined
  /** The arguments as judged. */
  declare input: ToolInput
  turn!: Turn
  evaluation: Evaluation | undefined
  outcome: Outcome | undefined
  state = NO_STATE
  declare cause?: Cause
  declare error?: unknown
  /** The record as last seen. */
  declare record?: CallRecord
  /** The step to write when a resumed call starts. */
  declare plan?: { readonly record: CallRecord; readonly version: string | undefined }
  /** The `running` record that this call wrote, and must finish. */
  declare claim?: Held<CallRecord>
  /** A write of this call as the sibling of a paused one. */
  declare saving?: Promise<unknown>
  declare started?: boolean
  /** The paths of the sub-agents that the tool has opened, as JSON. */
  declare children?: string[]
  /** `review` has already counted and reported the outcome. */
  declare settled?: boolean
  /** What the tool, or its sub-agents (by call id), paused for. */
  declare interrupt?: InterruptRequest
  declare risen?: Map<string, readonly Approval[]>
  declare ids?: { readonly id: string; readonly proposal: string }
  /** The proposal as JSON, taken before a tool that could alter it is given the very object. */
  declare snapshot?: string
  /** A later `execute` has taken over this review. */
  declare adopted?: boolean
  declare private key?: string

  constructor(agent: Agent, use: ToolUse, tool: Tool | undefined, options: ExecuteOptions) {
    if (typeof use?.name !== 'string' || typeof use.toolUseId !== 'string') {
      throw new ReinsError('invalid_input', 'A call is { name, toolUseId, input }, and the first two are text.')
    }
    this.agent = agent
    this.name = use.name
    this.toolUseId = use.toolUseId
    this.proposal = use.input === undefined ? {} : use.input
    this.options = options
    this.tool = tool
    this.input = options.parsed ?? this.proposal
  }

  get now(): number {
    return this.agent.invocation.settings.now()
  }

  get idempotencyKey(): string {
    this.key ??= this.record?.idempotencyKey ?? fingerprint(canonical(this.identity))
    return this.key
  }

  block(cause: Cause, message: string): Blocked {
    this.cause = cause
    return { kind: 'blocked', message }
  }

  async identify(): Promise<NonNullable<Call['ids']>> {
    if (!this.ids) {
      // Each digest is a trip to another thread, so neither waits for the other.
      const [id, proposal] = await Promise.all([shortDigest(this.identity), digest(this.pristine)])
      this.ids = { id, proposal }
    }
    return this.ids
  }

  /** The part of a record that holds the arguments. */
  async storedInput(final: ToolInput): Promise<Pick<CallRecord, 'input' | 'digest' | 'changed'>> {
    const input = copyJson<ToolInput>(final, 'Tool arguments')
    const changed = changedPaths(this.pristine, input)
    const { proposal } = await this.identify()
    return { input, changed, digest: changed.length > 0 ? await digest(input) : proposal }
  }

  async newRecord(final: ToolInput): Promise<CallRecord> {
    const { sessionId, invocationId, principal } = this.agent.invocation
    const { name, toolUseId, state, now } = this
    const order = nextOrder(now)
    return {
      ...(await this.storedInput(final)),
      ...(await this.identify()),
      sessionId,
      invocationId,
      principal,
      agentPath: this.agent.path,
      turn: this.options.turn,
      name,
      toolUseId,
      status: 'pending',
      rounds: [],
      queued: [],
      replay: [],
      state,
      order,
      createdAt: now,
      updatedAt: now,
    }
  }

  /** The arguments as judged, whatever the tool has done to them since. */
  get judged(): ToolInput {
    return this.snapshot === undefined ? this.input : this.pristine
  }

  private get pristine(): ToolInput {
    return this.snapshot === undefined ? this.proposal : JSON.parse(this.snapshot)
  }

  private get identity(): unknown[] {
    const { sessionId, invocationId } = this.agent.invocation
    // An instance of a class hashes unlike its JSON, so the snapshot serves only once the tool has altered the proposal.
    const altered = this.snapshot !== undefined && this.snapshot !== snapshot(this.proposal)
    return [
      sessionId,
      invocationId,
      this.agent.identity,
      this.options.turn ?? null,
      this.toolUseId,
      this.name,
      altered ? this.pristine : this.proposal,
    ]
  }
}
