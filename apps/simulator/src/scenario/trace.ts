import type {
  ApprovalEvent,
  ApprovalStatus,
  DecisionRecord,
  Json,
  OutcomeRecord,
  Point,
  Principal,
  ToolInput,
  VerdictRecord,
} from '@reins/core'
import type { Stop } from '../hosts/host.ts'
import type { Reply } from '../model/script.ts'
import { messageOf } from '../terminal.ts'
import { DEFAULT_APPROVER } from './schema.ts'

type Verdict = Pick<VerdictRecord, 'handler' | 'action' | 'text' | 'replay' | 'changed' | 'onError'> & {
  readonly point: Point
  readonly error?: string
}

/** What the handlers made of one tool call, or of one of the other points. */
export interface Judgement {
  readonly type: 'judgement'
  readonly point: Point
  readonly tool?: string
  readonly toolUseId?: string
  readonly verdicts: Verdict[]
  /** Only a call that waits in the background has its `approvalId` here, since the others change from play to play. */
  result?: Pick<OutcomeRecord, 'outcome' | 'cause' | 'message' | 'skipped' | 'input' | 'stored' | 'approvalId'>
}

/** A tool's result as the model read it, after every handler. */
export interface ResultRead {
  readonly tool: string
  readonly text: string
  readonly isError?: boolean
}

/** Plain JSON. */
export type TraceEntry =
  // `together`: what follows ran at the same time as the exchange before it.
  | {
      readonly type: 'prompt'
      readonly text: string
      readonly session?: string
      /** Given beside `session`. */
      readonly principal?: Principal
      readonly together?: boolean
    }
  | { readonly type: 'judge'; readonly text: string }
  // `results` are those that the model read for the first time, but for refusals, which their judgements hold.
  | { readonly type: 'model'; readonly told: string; readonly results?: readonly ResultRead[]; readonly reply: Reply }
  | Judgement
  | { readonly type: 'silence'; readonly prompt: string }
  | {
      readonly type: 'answer'
      readonly prompt: string
      readonly response: Json
      readonly by: string
      readonly roles?: readonly string[]
      readonly reason?: string
      readonly input?: ToolInput
      /** Why the gate did not take the answer. */
      readonly refused?: string
      /** The same in words, if a rule did not allow it or the call cannot be edited. */
      readonly why?: string
      /** Whom the call still waits for after this vote. */
      readonly waitsFor?: string
    }
  // A round of the worker begins, or with `problem` has had to leave a call.
  | { readonly type: 'worker'; readonly problem?: string }
  | {
      readonly type: 'event'
      readonly event: ApprovalEvent['type']
      readonly tool: string
      readonly status: ApprovalStatus
    }
  | { readonly type: 'restart' }
  | { readonly type: 'wait'; readonly ms: number }
  | ({ readonly type: 'end' } & Pick<Stop, 'ends' | 'reply'>)

/** The outcome as a reader thinks of it: a call that waits in the background has not been refused. */
export const outcomeOf = ({ result }: Judgement): string | undefined =>
  result?.cause === 'background' ? 'waits' : result?.outcome

/** The session of a message, with whom it acts for and whether it overlaps another. */
export function whereOf({ session, principal, together }: Extract<TraceEntry, { type: 'prompt' }>): string | undefined {
  if (session === undefined) return undefined
  const who = principal && `for ${typeof principal === 'string' ? principal : JSON.stringify(principal)}`
  return [session, who, together && 'at the same time'].filter(Boolean).join(', ')
}

/** The name and roles of whoever answered, if the scenario gave any. */
export function personOf({ by, roles }: Extract<TraceEntry, { type: 'answer' }>): string | undefined {
  if (roles?.length) return `${by} (${roles.join(', ')})`
  return by === DEFAULT_APPROVER ? undefined : by
}

/** An observer that adds to `trace`, gathering the records of each call, which interleave when calls are parallel. */
export function traceDecisions(trace: TraceEntry[]): (record: DecisionRecord) => void {
  const open = new Map<string, Judgement[]>()
  return (record) => {
    const { point, tool, toolUseId } = record
    const key = JSON.stringify([record.invocationId, record.agentPath, record.turn, tool ?? point, toolUseId])
    const twins = open.get(key) ?? []
    const begin = () => {
      const judgement: Judgement = { type: 'judgement', point, tool, toolUseId, verdicts: [] }
      trace.push(judgement)
      twins.push(judgement)
      open.set(key, twins)
      return judgement
    }
    // Calls that share an id are judged one after another, and are taken to finish in that order.
    const current = point === 'afterToolCall' ? twins[0] : twins.at(-1)
    if (record.type === 'outcome') {
      const { outcome, cause, message, skipped, input, stored, approvalId } = record
      const judgement = current ?? begin()
      judgement.result = {
        outcome,
        cause,
        message,
        skipped,
        input,
        stored,
        ...(cause === 'background' && { approvalId }),
      }
      twins.splice(twins.indexOf(judgement), 1)
      return
    }
    const { handler, action, text, replay, changed, onError } = record
    const again = point === 'beforeToolCall' && !replay && current?.verdicts.some((seen) => seen.handler === handler)
    const error = action === 'error' ? messageOf(record.error) : undefined
    const judgement = current && !again ? current : begin()
    judgement.verdicts.push({ point, handler, action, text, replay, changed, onError, error })
  }
}
