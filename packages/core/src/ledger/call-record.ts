// What the ledger stores about one call. These shapes are the stored format: a field may be added if an older release
// can ignore it, and any other change needs a new format number and a migration.
import type { Approval, ApprovalStatus, FieldEdit, Question, RecordedAnswer } from '../api/approval.ts'
import type { Cause } from '../api/decision.ts'
import type { FieldChange } from '../api/inbox.ts'
import type { ApprovalEvent } from '../api/outbox.ts'
import type { Json, Principal, ResultContent, ToolInput } from '../api/values.ts'
import { withDates } from '../dates.ts'
import type { Patch } from '../differences.ts'
import type { Counted, Values } from '../evaluation/state.ts'
import type { Path } from '../json.ts'

/** What a commit replaced in the records of shared state. */
export interface Receipt {
  readonly commit: string
  readonly before: readonly (readonly [key: string, values: Values])[]
}

/** One showing of a call to a person. */
export interface Round {
  readonly questions: readonly Question[]
  /** The digest that the person saw. */
  readonly shown: string
  /** The digest that the answer approves: `shown`, that of the person's edit, or none if the edit failed. */
  readonly covers: string
  /** An `ask` function serves this round, so a resume must recover it. */
  readonly inline?: boolean
  /** The handler brought the answer itself. It is as fresh on every resume, so it never lapses. */
  readonly preset?: boolean
  /** Release 1 did not keep this. */
  readonly askedAt?: number
  readonly expiresAt?: number
  readonly answerTtlMs?: number
  /** Under an approver rule: the answer that decided, or the edit that opened the next round. */
  readonly answer?: RecordedAnswer
  /** The digest of the answer's edit, as it was typed. */
  readonly edit?: string
  /** What that edit changed, whether or not it could run. Release 1 did not keep this. */
  readonly changes?: readonly FieldChange[]
  /** Set if the questions have an approver rule: the yeses of different people. */
  readonly votes?: readonly RecordedAnswer[]
  /** The last answer came through `gate.decide`, and not from the conversation. */
  readonly vouched?: boolean
  /** By handler, how often its trust had been revoked when the answer was given. */
  readonly revocations?: readonly (readonly [handler: string, count: number])[]
  /** Why the answer's edit could not run as it was typed. */
  readonly editProblem?: string
  /** The answer has been judged and holds. */
  readonly accepted?: boolean
  readonly grants?: readonly { readonly handler: string; readonly ttlMs?: number }[]
}

export interface StoredResult extends ResultContent {
  /** The tool threw or its result was withheld, so no codec reads this. */
  readonly failed?: boolean
  readonly note?: string
}

/** What a worker needs beyond the rest of the record. */
export interface Background {
  /** The handlers that keep their first verdict, since they read what a worker does not have. */
  readonly readConversation: readonly string[]
  /** The handlers that are to see the result. */
  readonly afterToolCall: readonly string[]
  /** What turns `input` back into what the schema was given. */
  readonly given?: Patch
  readonly sessionIsGenerated?: true
}

export interface NotedEvent {
  /** Counts the call's events from 1. */
  readonly number: number
  readonly type: Exclude<ApprovalEvent['type'], 'stuck'>
  readonly at: number
  /** What turns the approval as it stands into the one that the event showed. */
  readonly patch: Patch
}

export interface CallRecord {
  readonly id: string
  readonly status: ApprovalStatus
  readonly sessionId: string
  readonly invocationId: string
  readonly agentPath: readonly string[]
  readonly principal?: Principal
  readonly turn?: number | string
  /** Where the host numbers no turns: the id of the first call that was recorded in this one's turn. */
  readonly firstOfTurn?: string
  /** The id of the call inside which this one's agent runs. */
  readonly parent?: string
  readonly name: string
  readonly toolUseId: string
  /** Only a digest of what the model proposed, since a Transform may have redacted it. */
  readonly proposal: string
  readonly input: ToolInput
  /** Where `input` holds the text of a Date. Release 1 ignores this, and would give the tool the text that was shown. */
  readonly dates?: readonly Path[]
  readonly digest: string
  readonly changed: readonly string[]
  /** Whose Transform changed which of those paths. An entry without a handler is the schema's. Release 1 did not keep this. */
  readonly changedBy?: readonly { readonly handler?: string; readonly paths: readonly string[] }[]
  /** While the call waits: the tool's JSON Schema, for an approver's edit. */
  readonly inputSchema?: Json
  /** The host gave no schema check with the last question, so an edit would block the call. */
  readonly lacksSchemaCheck?: true
  /** What turns the proposal into the arguments that the schema was given, after Transforms and edits. */
  readonly schemaPatch?: Patch
  readonly schemaPatchDates?: readonly Path[]
  /** The paths of `edits`. Release 1 kept only these. */
  readonly edited?: readonly string[]
  readonly edits?: readonly FieldEdit[]
  /** `input` is an edit under an approver rule, which no schema has seen yet. `before` is what one last accepted. */
  readonly uncheckedEdit?: {
    readonly by: string
    readonly at: number
    readonly before: Pick<CallRecord, 'input' | 'digest' | 'changed' | 'edited' | 'edits'>
  }
  /** The requester's no, under an approver rule. */
  readonly withdrawn?: RecordedAnswer
  readonly background?: Background
  /** The id of the background call whose tool started this one's sub-agent. */
  readonly insideBackground?: string
  /** The id of the background call that stands for this one. */
  readonly joined?: string
  /** The host waits for the answer itself, so no worker need resume it. */
  readonly heldByHost?: boolean
  /** The host runs the tool itself, and settles the claim. A question left open by the claim is at the host's prompt. */
  readonly hostRuns?: true
  /** Until that claim is settled: how to take back what it counted in shared state. */
  readonly receipt?: Receipt
  /** The host has reported the tool's end, so nobody else may put it to afterToolCall. */
  readonly reported?: true
  readonly swapped?: Approval['swapped']
  readonly unclaimed?: true
  /** Set if every write is to note its events. */
  readonly events?: { readonly count: number; readonly undelivered: readonly NotedEvent[] }
  /** The time of the last escalation that has had its event. */
  readonly escalatedAt?: number
  /** Kept only with `events`: the agent has heard how the call ended. */
  readonly told?: boolean
  /** A handler wanted the call recorded, or let it through on trust. */
  readonly once?: boolean
  /** The handlers that let it through on trust when they last judged it. Release 1 did not keep this. */
  readonly trustedBy?: readonly string[]
  readonly rounds: readonly Round[]
  readonly queued: readonly Question[]
  /** The handlers that have judged the call. Release 1 did not keep this. */
  readonly judgedBy?: readonly string[]
  /** Handlers whose verdict rests on lasting state or trust, which may change while the call waits. */
  readonly replay: readonly string[]
  /** Those among them whose Transform used that state. */
  readonly reapply?: readonly string[]
  readonly state: Readonly<Record<string, Json>>
  /** Set once the call's state has been committed although it is still to start, or to start again. */
  readonly counted?: Counted
  /** Set once the tool has started. */
  readonly idempotencyKey?: string
  /** How many rounds there had been when the tool last paused. Release 1 did not keep this. */
  readonly roundsAtPause?: number
  /** Approvals of sub-agents: those this call waits for now, and all that ever rose through it. */
  readonly waitingFor?: readonly string[]
  readonly risen?: readonly string[]
  /** The paths, as JSON, of the sub-agents that had begun when the tool paused. */
  readonly children?: readonly string[]
  /** The tools that they had run by then. */
  readonly ranInside?: readonly string[]
  readonly result?: StoredResult
  readonly message?: string
  readonly cause?: Cause
  readonly claim?: Approval['claim']
  readonly reconciled?: Approval['reconciled']
  /** `result` came after the reconciliation. `replaced` is the result that the person had given. */
  readonly late?: { readonly at: number; readonly replaced?: StoredResult }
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

export const LAST_MS = 10 ** 15 - 1
export const sortable = (ms: number): string => String(Math.min(Math.max(Math.floor(ms), 0), LAST_MS)).padStart(15, '0')
let sequence = 0

export function nextOrder(now: number): string {
  sequence = (sequence + 1) % 36 ** 6
  return `${sortable(now)}-${sequence.toString(36).padStart(6, '0')}`
}

/** The arguments as handlers and the tool get them. */
export const argumentsOf = ({ input, dates }: CallRecord): ToolInput => withDates(input, dates)

export const callKey = (id: string): string => `call/${id}`

export const isAsking = (record: CallRecord): boolean =>
  record.status === 'pending' && record.rounds.length > 0 && !record.rounds.at(-1)?.answer

export const isWaiting = (record: CallRecord): boolean => record.status === 'pending' || record.status === 'answered'

export const isFromRelease1 = (record: CallRecord): boolean => record.judgedBy === undefined

export const endedUnrun = ({ status }: CallRecord | Tombstone): boolean =>
  ['rejected', 'blocked', 'expired', 'cancelled'].includes(status)

export const hasEnded = (record: CallRecord): boolean => record.status === 'done' || endedUnrun(record)

export const sameQuestion = (a: Pick<Question, 'handler' | 'kind' | 'name'>, b: Question): boolean =>
  a.handler === b.handler && a.name === b.name && (a.kind === 'tool') === (b.kind === 'tool')

export const approvalId = ({ id, rounds }: CallRecord): string => (rounds.length > 1 ? `${id}-${rounds.length}` : id)

export function parseApprovalId(id: unknown): { callId: string; round: number } | undefined {
  const match = typeof id === 'string' ? /^([0-9a-f]{32})(?:-([2-9]|[1-9]\d{1,5}))?$/.exec(id) : null
  return match?.[1] ? { callId: match[1], round: Number(match[2] ?? 1) - 1 } : undefined
}

/** A call that nobody was asked about still has the id of a first round. */
export const hasRound = ({ rounds }: CallRecord, round: number): boolean => round < Math.max(rounds.length, 1)

/** When the answers that the call would run on lapse. `ttlMs` is the gate's own limit, beside any that was stored. */
export function runBy(record: CallRecord, ttlMs = Number.POSITIVE_INFINITY): number | undefined {
  if (!isWaiting(record)) return undefined
  // A tool that has started has used the earlier answers, and waits only on that to its own question.
  const unused = record.idempotencyKey
    ? record.rounds.slice(record.status === 'answered' ? -1 : Infinity)
    : record.rounds
  const deadlines = unused
    .filter((round) => round.covers === record.digest && !round.preset)
    .map(({ answer, answerTtlMs = ttlMs }) => (answer ? answer.at + Math.min(answerTtlMs, ttlMs) : Infinity))
  const earliest = Math.min(...deadlines)
  return Number.isFinite(earliest) ? earliest : undefined
}
