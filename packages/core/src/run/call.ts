import { ReinsError } from '../api/errors.ts'
import type { ClaimOptions } from '../api/run.ts'
import type { ToolInput, ToolUse } from '../api/values.ts'
import { datePaths, withDates } from '../dates.ts'
import { digest, fingerprint, shortDigest } from '../digest.ts'
import { canonical, type Path, snapshot } from '../json.ts'
import type { Agent } from './agent.ts'
import type { Turn } from './turn.ts'

const ISO_TIME = /T\d\d:\d\d:\d\d\.\d{3}Z"/

export interface CallIds {
  readonly id: string
  /** The digest of what the model proposed. */
  readonly proposal: string
}

/** What the host presented in one `execute`, `review` or `claim`, and its identity. How far it has come is in its phase. */
export class Call {
  declare readonly agent: Agent
  declare readonly turn: Turn
  declare readonly name: string
  declare readonly toolUseId: string
  /** The arguments as the model gave them. */
  declare readonly proposal: ToolInput
  declare readonly options: ClaimOptions
  /** The ledger holds this call, or a failure has left that unknown. An error then cannot be turned into a refusal. */
  declare mayBeRecorded?: boolean
  /** Set by `Run.claim`: the host runs the tool itself. */
  declare hostRuns?: true
  /** Set once `identify` has finished. */
  declare ids?: CallIds
  declare private copy?: string
  declare private copiedDates?: Path[]

  constructor(agent: Agent, use: ToolUse, options: ClaimOptions) {
    if (typeof use?.name !== 'string' || typeof use.toolUseId !== 'string') {
      throw new ReinsError('invalid_input', 'A call is { name, toolUseId, input }, and the first two are text.')
    }
    this.agent = agent
    this.turn = agent.enterTurn(options.turn)
    this.name = use.name
    this.toolUseId = use.toolUseId
    this.proposal = use.input === undefined ? {} : use.input
    this.options = options
  }

  get now(): number {
    return this.agent.settings.now()
  }

  get isAborted(): boolean {
    return this.agent.isAborted(this.options.signal)
  }

  /** Whatever the handlers say, the call may start only once it is in the ledger. */
  get mustBeRecorded(): boolean {
    return this.hostRuns === true || this.turn.recording
  }

  /** The arguments that handlers start from. */
  get input(): ToolInput {
    return this.options.parsed ?? this.proposal
  }

  /** Call before a tool gets `input` itself, since it may alter it. */
  keepInput(): void {
    this.copy = snapshot(this.input)
    // Looking at the text first spares most calls the walk.
    if (this.copy && ISO_TIME.test(this.copy)) this.copiedDates = datePaths(this.input)
  }

  /** `input`, whatever the tool has done to it since. */
  get originalInput(): ToolInput {
    // An instance of a class hashes unlike its JSON, so the copy serves only once the input has been altered.
    if (this.copy === undefined || this.copy === snapshot(this.input)) return this.input
    return withDates(JSON.parse(this.copy), this.copiedDates)
  }

  get originalProposal(): ToolInput {
    return this.input === this.proposal ? this.originalInput : this.proposal
  }

  async identify(): Promise<CallIds> {
    if (!this.ids) {
      // Both read the arguments before the first wait, during which a tool may change them.
      const [id, proposal] = await Promise.all([shortDigest(this.identity), digest(this.originalProposal)])
      this.ids = { id, proposal }
    }
    return this.ids
  }

  /** A worker presents this call from its record. */
  get isInWorker(): boolean {
    return this.ids !== undefined && this.ids.id === this.agent.invocation.backgroundId
  }

  makeIdempotencyKey(): string {
    if (this.isInWorker) return fingerprint(canonical(this.ids?.id))
    return fingerprint(canonical(this.identity))
  }

  private get identity(): unknown[] {
    const { sessionId, invocationId, identity } = this.agent
    return [
      sessionId,
      invocationId,
      identity,
      this.options.turn ?? null,
      this.toolUseId,
      this.name,
      this.originalProposal,
    ]
  }
}
