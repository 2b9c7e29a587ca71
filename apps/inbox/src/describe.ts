// An approval in words, for the terminal and the page alike.
import type { Approval, ApprovalStatus, Principal, Question, RecordedAnswer } from '@reins/core'
import { clip } from './text.ts'

/** One row of a list. Arguments can run to megabytes, so a row holds only their start and is never answered. */
export interface Summary {
  readonly id: string
  readonly status: ApprovalStatus
  readonly tool: string
  readonly preview: string
  readonly sessionId: string
  readonly principal?: string
  readonly by?: string
  readonly waitsFor?: string
  readonly createdAt: number
  readonly updatedAt: number
  readonly expiresAt?: number
}

export function principalName(principal: Principal): string {
  if (typeof principal === 'string') return principal
  return typeof principal.id === 'string' ? principal.id : JSON.stringify(principal)
}

export function summarize(approval: Approval): Summary {
  const { id, status, toolUse, sessionId, principal, answer, reconciled, createdAt, updatedAt, expiresAt } = approval
  const fields = Object.entries(answer?.input ?? toolUse.input).slice(0, 12)
  const preview = fields.map(([key, value]) => `${key}: ${clip(JSON.stringify(value), 60)}`).join(', ')
  return {
    id,
    status,
    tool: clip(toolUse.name, 200),
    preview: clip(preview, 200),
    sessionId,
    principal: principal === undefined ? undefined : clip(principalName(principal), 200),
    by: reconciled?.by ?? answer?.by,
    waitsFor: approval.waitsFor && clip(approval.waitsFor, 200),
    createdAt,
    updatedAt,
    expiresAt,
  }
}

/** Only the asker can tell what the answer to a free-form question means. */
export const isFreeForm = ({ questions }: Approval): boolean => questions.some(({ kind }) => kind !== 'confirm')

export const offersTrust = ({ questions }: Approval): boolean => questions.some(({ trust }) => trust)

export const voter = ({ by, roles }: Pick<RecordedAnswer, 'by' | 'roles'>): string =>
  roles?.length ? `${by} (${roles.join(', ')})` : by

export function verdict(approval: Approval, { response, input }: RecordedAnswer): string {
  if (response === false && approval.votes && approval.status === 'cancelled') return 'Withdrawn'
  if (response === false) return 'Rejected'
  if (isFreeForm(approval)) return 'Answered'
  if (approval.status === 'rejected') return 'Rejected'
  if (input) return 'Edited and approved'
  return /^\s*t(rust)?\s*$/i.test(String(response)) ? 'Approved and trusted' : 'Approved'
}

/** HumanInTheLoop ends its prompt with the arguments, which are shown in full beside it. */
export function promptOf({ prompt }: Question, { toolUse }: Approval): string {
  const repeat = `\n  Input: ${JSON.stringify(toolUse.input)}`
  return prompt.endsWith(repeat) ? prompt.slice(0, -repeat.length) : prompt
}

/** What people changed, a line for each field. */
export function editLines({ edits = [] }: Approval): string[] {
  const show = (value: unknown): string => (value === undefined ? 'nothing' : JSON.stringify(value))
  return edits.map(({ by, path, from, to }) => `${by} changed ${path} from ${show(from)} to ${show(to)}`)
}

export function lateWarning({ late }: Approval): string | undefined {
  if (!late) return undefined
  const finding = late.reconciledAs === 'ran' ? 'as having run' : 'as not run, but it did run'
  return `Its result arrived after it had been reconciled ${finding}.`
}

export function duration(ms: number): string {
  const seconds = Math.max(0, Math.floor(ms / 1000))
  if (seconds < 60) return `${seconds} s`
  if (seconds < 3600) return `${Math.floor(seconds / 60)} min`
  return seconds < 48 * 3600 ? `${Math.floor(seconds / 3600)} h` : `${Math.floor(seconds / 86_400)} days`
}
