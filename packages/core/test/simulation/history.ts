// What happened, as hosts, tools and people saw it from outside core. The laws read nothing else.
// Times are on the virtual clock, and `NEVER` stands for what has not happened.
import type { Approval, Json, Outcome, ReinsError, ToolInput, ToolUse } from '../../src/index.ts'
import type { Conversation, PlannedCall } from './plan.ts'
import type { Release } from './rules.ts'

export const NEVER = Number.POSITIVE_INFINITY

export interface Turn {
  readonly conversation: Conversation
  readonly number: number
  /** The call whose sub-agent this turn belongs to. */
  readonly parent?: Call
  readonly calls: Call[]
  readonly presentations: Presentation[]
  /** The model has been given a result for each call. */
  closed?: boolean
}

export interface Call {
  /** Invocation, turn and call id, such as `i1/2/a`. */
  readonly label: string
  readonly use: ToolUse
  readonly throws: boolean
  readonly turn: Turn
  childTurn?: Turn
  readonly attempts: Attempt[]
  readonly runs: Run[]
  readonly answers: GivenAnswer[]
  /** Calls of `gate.cancel`, and each no from the conversation's own user. */
  readonly cancellations: Act[]
  readonly reconciliations: (Act & { readonly ran: boolean })[]
  /** From when the ledger is known to hold the call. */
  recordedAt: number
  /** When a question about it was first seen. */
  askedAt: number
  /** The rules that denied or guided it, apart from the limit. */
  readonly refusedBy: Set<string>
  /** The limit has added one for it, in a pass that may not have been committed. */
  counted: boolean
  foundLimitFullAt: number
}

interface ProcessLife {
  readonly release: Release
  /** When each fault of the store reached it. */
  readonly storeFaults: readonly number[]
  readonly crashedAt: number
}

/** Some work of one process, from its start to its end or the process's crash. */
export interface Span {
  readonly process: ProcessLife
  readonly startedAt: number
  endedAt: number
}

/** One `gate.open`, and the turn's calls handed to that run. Sub-agents share their parent's presentation. */
export interface Presentation extends Span {
  readonly attempts: Attempt[]
  /** What `open` or a call rejected with. */
  readonly errors: unknown[]
}

/** One call in one presentation. */
export interface Attempt {
  readonly call: Call
  readonly presentation: Presentation
  readonly startedAt: number
  endedAt: number
  outcome?: Outcome
  run?: Run
  /** A handler's name for each time that its afterToolCall fired. */
  readonly resultJudgedBy: string[]
}

/** One start of a tool, noted by the tool itself. */
export interface Run {
  readonly attempt: Attempt
  readonly input: ToolInput
  readonly idempotencyKey: string
  readonly startedAt: number
  /** A tool that pauses or crashes first has no effect. */
  effectAt: number
  returnedAt: number
  /** The at-most-once guarantee covers this run. */
  recorded: boolean
}

/** What a person did. After a store fault or a crash they cannot tell whether it took effect. */
export interface Act<Value = unknown> extends Span {
  result: 'acknowledged' | 'refused' | 'unknown'
  value?: Value
  error?: ReinsError
}

export interface GivenAnswer extends Act {
  readonly shown: Approval
  readonly response: Json
  readonly approves: boolean
  readonly edit?: ToolInput
}

export function createTurn(
  conversation: Conversation,
  number: number,
  planned: readonly PlannedCall[],
  parent?: Call,
): Turn {
  const turn: Turn = { conversation, number, parent, calls: [], presentations: [] }
  for (const { use, throws, children } of planned) {
    const call: Call = {
      label: `${conversation.invocationId}/${number}/${use.toolUseId}`,
      use,
      throws,
      turn,
      attempts: [],
      runs: [],
      answers: [],
      cancellations: [],
      reconciliations: [],
      recordedAt: NEVER,
      askedAt: NEVER,
      refusedBy: new Set(),
      counted: false,
      foundLimitFullAt: NEVER,
    }
    if (children.length > 0) call.childTurn = createTurn(conversation, number, children, call)
    turn.calls.push(call)
  }
  return turn
}

/** With those of its sub-agents. */
export const callsOf = (turn: Turn): Call[] =>
  turn.calls.flatMap((call) => [call, ...(call.childTurn ? callsOf(call.childTurn) : [])])

export const mainTurnOf = (turn: Turn): Turn => (turn.parent ? mainTurnOf(turn.parent.turn) : turn)

export const sessionOf = (call: Call): string => call.turn.conversation.sessionId

export const effectsOf = (call: Call): Run[] => call.runs.filter((run) => run.effectAt !== NEVER)

export const acknowledged = (act: Act): boolean => act.result === 'acknowledged'

export const mayHaveLanded = (act: Act): boolean => act.result !== 'refused'

export const metStoreFault = ({ process, startedAt, endedAt }: Span): boolean =>
  process.storeFaults.some((at) => at >= startedAt && at <= endedAt)

export const metFaultOrCrash = (span: Span): boolean => metStoreFault(span) || span.process.crashedAt <= span.endedAt

/** Whether another presentation of the turn was under way at some moment of this one. */
export const raced = (turn: Turn, presentation: Presentation): boolean =>
  mainTurnOf(turn).presentations.some(
    (other) =>
      other !== presentation && other.startedAt <= presentation.endedAt && other.endedAt >= presentation.startedAt,
  )

/** A run that was opened before the ledger held a call may judge it afresh. Any later one must follow the ledger. */
export const boundByLedger = ({ call, presentation }: Attempt): boolean => call.recordedAt < presentation.startedAt

/** What a tool returns, so that one call's result cannot pass for another's. */
export const receipt = (label: string): string => `receipt for ${label}.`
