import type { Approval } from '../api/approval.ts'
import { approvalId, type CallRecord, isAsking, type Round, runBy } from './call-record.ts'
import { escalationTimes, termsOf, waitsFor } from './rules.ts'

function promptOf({ rounds }: CallRecord, index: number): string {
  const problem = rounds[index - 1]?.editProblem
  const prompts = (rounds[index] as Round | undefined)?.questions.map(({ prompt }) => prompt) ?? []
  return [...prompts, ...(problem === undefined ? [] : [problem])].join('\n')
}

/** What callers see of a record. Without `now`, it is seen as of its last write. */
export function toApproval(record: CallRecord, now = Math.max(record.updatedAt, record.escalatedAt ?? 0)): Approval {
  const { status, sessionId, invocationId, agentPath, principal, turn, name, toolUseId, input, digest } = record
  const { changed, edits, rounds, queued, message, claim, reconciled, late, result, createdAt, updatedAt } = record
  const round = rounds.at(-1)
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
    edits,
    editProblem: rounds.at(-2)?.editProblem,
    prompt: promptOf(record, rounds.length - 1),
    questions: round?.questions ?? [],
    queued,
    answer: round?.answer,
    votes: round?.votes,
    waitsFor: round?.votes && isAsking(record) ? waitsFor(record, now) : undefined,
    details: termsOf(round?.questions ?? []).find(({ details }) => details !== undefined)?.details,
    background: record.background && true,
    editable: record.background?.readConversation.length ? false : undefined,
    earlier: rounds
      .slice(0, -1)
      .map(({ answer, votes }, index) => ({ prompt: promptOf(record, index), answer, votes })),
    message,
    claim,
    reconciled,
    late: late &&
      result && {
        at: late.at,
        reconciledAs: late.replaced ? 'ran' : 'not-run',
        result: { status: result.status, content: result.content },
      },
    swapped: record.swapped,
    unclaimed: record.unclaimed,
    createdAt,
    updatedAt,
    expiresAt: round?.expiresAt,
    escalatesAt: escalationTimes(record)[0],
    runBy: runBy(record),
  }
  return JSON.parse(JSON.stringify(approval))
}
