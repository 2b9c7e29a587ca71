import type { Approval } from '../api/approval.ts'
import { approvalId, type CallRecord, type Round, runBy } from './call-record.ts'

function promptOf({ rounds }: CallRecord, index: number): string {
  const problem = rounds[index - 1]?.editProblem
  const prompts = (rounds[index] as Round | undefined)?.questions.map(({ prompt }) => prompt) ?? []
  return [...prompts, ...(problem === undefined ? [] : [problem])].join('\n')
}

/** What callers see of a record. */
export function toApproval(record: CallRecord): Approval {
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
    earlier: rounds.slice(0, -1).map(({ answer }, index) => ({ prompt: promptOf(record, index), answer })),
    message,
    claim,
    reconciled,
    late: late &&
      result && {
        at: late.at,
        reconciledAs: late.replaced ? 'ran' : 'not-run',
        result: { status: result.status, content: result.content },
      },
    createdAt,
    updatedAt,
    expiresAt: round?.expiresAt,
    runBy: runBy(record),
  }
  return JSON.parse(JSON.stringify(approval))
}
