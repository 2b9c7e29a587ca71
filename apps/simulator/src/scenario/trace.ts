import type { DecisionRecord, Json, OutcomeRecord, Point, ToolInput, VerdictRecord } from '@reins/core'
import type { Stop } from '../hosts/host.ts'
import type { Reply } from '../model/script.ts'
import { messageOf } from '../terminal.ts'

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
  result?: Pick<OutcomeRecord, 'outcome' | 'cause' | 'message' | 'skipped' | 'input' | 'stored'>
}

/** Plain JSON. */
export type TraceEntry =
  // `together`: what follows ran at the same time as the exchange before it.
  | { readonly type: 'prompt'; readonly text: string; readonly session?: string; readonly together?: boolean }
  | { readonly type: 'judge'; readonly text: string }
  | { readonly type: 'model'; readonly told: string; readonly reply: Reply }
  | Judgement
  | { readonly type: 'silence'; readonly prompt: string }
  | {
      readonly type: 'answer'
      readonly prompt: string
      readonly response: Json
      readonly by: string
      readonly reason?: string
      readonly input?: ToolInput
      /** Why the gate did not take the answer. */
      readonly refused?: string
    }
  | { readonly type: 'restart' }
  | { readonly type: 'wait'; readonly ms: number }
  | ({ readonly type: 'end' } & Pick<Stop, 'ends' | 'reply'>)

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
      const { outcome, cause, message, skipped, input, stored } = record
      const judgement = current ?? begin()
      judgement.result = { outcome, cause, message, skipped, input, stored }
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
