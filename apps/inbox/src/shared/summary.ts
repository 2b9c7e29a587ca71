import type { Approval, ApprovalStatus, CallOutcome, CallReport } from '@reins/core'
import { isFreeForm, principalName } from './describe.ts'
import { joined, type Phrase, plain, say } from './phrase.ts'
import { lastAnswer } from './story.ts'
import { clip } from './text.ts'

/** One row of a list. Arguments can run to megabytes, so a row holds only their start and is never answered. */
export interface Summary {
  readonly id: string
  readonly status: ApprovalStatus
  readonly outcome: CallOutcome
  readonly tool: string
  readonly preview: string
  readonly sessionId: string
  readonly principal?: string
  /** Who gave the deciding answer. */
  readonly by?: string
  readonly reconciledBy?: string
  readonly waitsFor?: string
  /** It ran, although it had been reconciled as not run. */
  readonly ranAfterAll?: true
  /** Shown in place of the outcome, if the call ran in a way that nobody meant it to. */
  readonly alarm?: string
  readonly createdAt: number
  readonly updatedAt: number
  readonly expiresAt?: number
  /** The page's own, which may change. */
  readonly row: { readonly fields: Phrase; readonly people: Phrase; readonly batchable: boolean }
  /** Where a search found a word that the row does not show. */
  readonly excerpt?: string
}

const ranAfterAll = ({ late }: Approval): boolean => late?.reconciledAs === 'not-run'

export function alarmOf(approval: Approval): string | undefined {
  if (approval.unclaimed) return 'Ran without permission'
  if (approval.swapped) return 'Ran with other arguments'
  return ranAfterAll(approval) ? 'Ran after all' : undefined
}

function fieldsPhrase(input: object): Phrase {
  const show = (value: unknown): Phrase =>
    typeof value === 'string'
      ? say`"${clip(value, 58).replace(/\r?\n/g, ' ')}"`
      : say`${clip(JSON.stringify(value), 60)}`
  const fields = Object.entries(input).slice(0, 12)
  return joined(
    fields.map(([key, value]) => say`${clip(key, 60)}: ${show(value)}`),
    ', ',
  )
}

function peoplePhrase(report: CallReport): Phrase {
  const { principal, sessionId, votes = [], reconciled, waitsFor } = report.approval
  const name = (text: string): Phrase => say`${clip(text, 200)}`
  const answer = lastAnswer(report)
  const voters = joined(
    votes.map(({ by }) => name(by)),
    ', ',
  )
  const isByVote = votes.length > 0 && (!answer || answer.verdict === 'approved')
  const parts = [
    name(principal === undefined ? sessionId : principalName(principal)),
    isByVote
      ? say`approved ${[answer || waitsFor ? 'by' : 'only by']} ${voters}`
      : answer && say`decided by ${name(answer.by)}`,
    report.timeline.some(({ type }) => type === 'trusted') && ['on trust'],
    waitsFor && say`waits for ${name(waitsFor)}`,
    reconciled && say`reconciled by ${name(reconciled.by)}`,
  ]
  return joined(
    parts.flatMap((part) => (part ? [part] : [])),
    ' · ',
  )
}

export function summarize(report: CallReport): Summary {
  const { approval, outcome, may } = report
  const { id, status, toolUse, sessionId, principal, answer, reconciled, createdAt, updatedAt, expiresAt } = approval
  const input = (status === 'answered' && answer?.input) || toolUse.input
  const preview = Object.entries(input)
    .slice(0, 12)
    .map(([key, value]) => `${key}: ${clip(JSON.stringify(value), 60)}`)
  return {
    id,
    status,
    outcome,
    tool: clip(toolUse.name, 200),
    preview: clip(preview.join(', '), 200),
    sessionId,
    principal: principal === undefined ? undefined : clip(principalName(principal), 200),
    by: lastAnswer(report)?.by,
    reconciledBy: reconciled?.by,
    waitsFor: approval.waitsFor && clip(approval.waitsFor, 200),
    ranAfterAll: ranAfterAll(approval) || undefined,
    alarm: alarmOf(approval),
    createdAt,
    updatedAt,
    expiresAt,
    row: { fields: fieldsPhrase(input), people: peoplePhrase(report), batchable: may.answer && !isFreeForm(approval) },
  }
}

export const rowTexts = ({ tool, row }: Summary): string[] => [tool, plain(row.fields), plain(row.people)]
