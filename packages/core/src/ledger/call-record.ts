// What the ledger stores about one call. These shapes are the stored format: change them only with a migration.
import type { Approval, ApprovalStatus, Question, RecordedAnswer } from '../api/approval.ts'
import type { Cause } from '../api/decision.ts'
import type { Json, Principal, ResultContent, ToolInput } from '../api/values.ts'
import { fingerprint } from '../digest.ts'

/** One showing of a call to a person. */
export interface Round {
  readonly questions: readonly Question[]
  /** The digest that the person saw. */
  readonly shown: string
  /** The digest that the answer approves: `shown`, or that of the person's edit. */
  readonly covers: string
  /** An `ask` function serves this round, so a resume must recover it. */
  readonly inline?: boolean
  readonly expiresAt?: number
  readonly answer?: RecordedAnswer
  /** The answer has been judged and holds. */
  readonly accepted?: boolean
  readonly grants?: readonly { readonly handler: string; readonly ttlMs?: number }[]
}

export interface StoredResult extends ResultContent {
  /** The tool threw or its result was withheld, so no codec reads this. */
  readonly failed?: boolean
  readonly note?: string
}

/** What each state key that a call wrote held before. An entry without a value was absent. */
export type Counted = Readonly<Record<'session' | 'invocation', readonly (readonly [name: string, value?: Json])[]>>

export interface CallRecord {
  readonly id: string
  readonly status: ApprovalStatus
  readonly sessionId: string
  readonly invocationId: string
  readonly agentPath: readonly string[]
  readonly principal?: Principal
  readonly turn?: number | string
  readonly name: string
  readonly toolUseId: string
  /** Only a digest of what the model proposed, since a Transform may have redacted it. */
  readonly proposal: string
  readonly input: ToolInput
  readonly digest: string
  readonly changed: readonly string[]
  readonly edited?: readonly string[]
  readonly rounds: readonly Round[]
  readonly queued: readonly Question[]
  /** Handlers that wrote state which the pause did not commit. */
  readonly replay: readonly string[]
  /** Those among them whose Transform used that state. */
  readonly reapply?: readonly string[]
  readonly state: Readonly<Record<string, Json>>
  /** Set once the call's state has been committed although it is still to start, or to start again. */
  readonly counted?: Counted
  /** Set once the tool has started. */
  readonly idempotencyKey?: string
  /** Approvals of sub-agents: those this call waits for now, and all that ever rose through it. */
  readonly waitingFor?: readonly string[]
  readonly risen?: readonly string[]
  /** The paths, as JSON, of the sub-agents that had begun when the tool paused. */
  readonly children?: readonly string[]
  readonly result?: StoredResult
  readonly message?: string
  readonly cause?: Cause
  readonly reconciled?: Approval['reconciled']
  /** Sorts by creation. */
  readonly order: string
  readonly createdAt: number
  readonly updatedAt: number
  readonly pruned?: undefined
}

/** What pruning leaves, so that the call stays unrunnable. */
export interface Tombstone {
  readonly id: string
  readonly status: ApprovalStatus
  readonly pruned: true
}

const LAST_MS = 10 ** 15 - 1
const sortable = (ms: number): string => String(Math.min(Math.max(Math.floor(ms), 0), LAST_MS)).padStart(15, '0')
let sequence = 0

export function nextOrder(now: number): string {
  sequence = (sequence + 1) % 36 ** 6
  return `${sortable(now)}-${sequence.toString(36).padStart(6, '0')}`
}

export const endedIndex = (ms: number): string => `ended/${sortable(LAST_MS - ms)}`
export const sessionIndex = (sessionId: string): string => `session/${fingerprint(sessionId)}/`

export const isAsking = (record: CallRecord): boolean =>
  record.status === 'pending' && record.rounds.length > 0 && !record.rounds.at(-1)?.answer

export const isWaiting = (record: CallRecord): boolean => record.status === 'pending' || record.status === 'answered'

export function indexOf(record: CallRecord | Tombstone): string[] {
  if (record.pruned) return []
  const place = `${record.order}/${record.id}`
  if (record.status === 'running') return [`running/${place}`]
  if (!isWaiting(record)) return [`${endedIndex(record.updatedAt)}/${place}`]
  const inSession = sessionIndex(record.sessionId) + place
  // A call that only waits for its sub-agent is no question for anyone.
  return record.status === 'answered' || isAsking(record) ? [inSession, `${record.status}/${place}`] : [inSession]
}

export const approvalId = ({ id, rounds }: CallRecord): string => (rounds.length > 1 ? `${id}-${rounds.length}` : id)

export function parseApprovalId(id: unknown): { callId: string; round: number } | undefined {
  const match = typeof id === 'string' ? /^([0-9a-f]{32})(?:-([2-9]|[1-9]\d{1,5}))?$/.exec(id) : null
  return match?.[1] ? { callId: match[1], round: Number(match[2] ?? 1) - 1 } : undefined
}

const promptOf = (round: Round | undefined): string => round?.questions.map(({ prompt }) => prompt).join('\n') ?? ''

export function toApproval(record: CallRecord): Approval {
  const { status, sessionId, invocationId, agentPath, principal, turn, name, toolUseId, input, digest, changed } =
    record
  const { queued, message, reconciled, createdAt, updatedAt } = record
  const round = record.rounds.at(-1)
  const approval: Approval = {
    id: approvalId(record),
    status,
    sessionId,
    invocationId,
    agentPath,
    principal,
    turn,
    toolUse: { name, toolUseId, input },
    digest,
    changed,
    prompt: promptOf(round),
    questions: round?.questions ?? [],
    queued,
    answer: round?.answer,
    earlier: record.rounds.slice(0, -1).map((earlier) => ({ prompt: promptOf(earlier), answer: earlier.answer })),
    message,
    reconciled,
    createdAt,
    updatedAt,
    expiresAt: round?.expiresAt,
  }
  return JSON.parse(JSON.stringify(approval))
}
