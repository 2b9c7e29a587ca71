// The words for a call's parts, for the terminal and the page alike.
import type { Approval, CallOutcome, Json, Principal, Question, RecordedAnswer, ResultContent } from '@reins/core'

export const OUTCOMES: Readonly<Record<CallOutcome, string>> = {
  pending: 'Pending',
  answered: 'Answered',
  running: 'Running or in doubt',
  done: 'Ran',
  failed: 'Failed',
  withheld: 'Result withheld',
  rejected: 'Rejected',
  blocked: 'Blocked',
  expired: 'Expired',
  cancelled: 'Cancelled',
}

export function principalName(principal: Principal): string {
  if (typeof principal === 'string') return principal
  return ['string', 'number'].includes(typeof principal.id) ? String(principal.id) : JSON.stringify(principal)
}

/** As the ledger compares the names of people and roles. */
export const sameName = (a: string, b: string): boolean =>
  a.trim().normalize().toLowerCase() === b.trim().normalize().toLowerCase()

/** Only the asker can tell what the answer to a free-form question means. */
export const isFreeForm = ({ questions }: Approval): boolean => questions.some(({ kind }) => kind !== 'confirm')

export const isBlank = (response: Json): boolean => typeof response === 'string' && /^[\s\p{Cf}]*$/u.test(response)

export const offersTrust = ({ questions }: Approval): boolean => questions.some(({ trust }) => trust)

export const voter = ({ by, roles }: Pick<RecordedAnswer, 'by' | 'roles'>): string =>
  roles?.length ? `${by} (${roles.join(', ')})` : by

/** HumanInTheLoop ends its prompt with the arguments, which are shown in full beside it. */
export function promptOf({ prompt }: Question, { toolUse }: Approval): string {
  const repeat = `\n  Input: ${JSON.stringify(toolUse.input)}`
  return prompt.endsWith(repeat) ? prompt.slice(0, -repeat.length) : prompt
}

/** What the rules that ask want an approver to know. */
export const detailsOf = ({ questions }: Approval): Json[] =>
  questions
    .flatMap((question) => [question, ...(question.also ?? [])])
    .flatMap(({ details }) => (details === undefined ? [] : [details]))

export function resultText({ content }: ResultContent): string {
  const show = (block: ResultContent['content'][number]): string => {
    if (block.type === 'opaque') return '(content that is not text)'
    return block.type === 'text' ? block.text : JSON.stringify(block.json)
  }
  return content.map(show).join('\n')
}

export function duration(ms: number): string {
  const seconds = Math.max(0, Math.floor(ms / 1000))
  if (seconds < 60) return `${seconds} s`
  if (seconds < 3600) return `${Math.floor(seconds / 60)} min`
  return seconds < 48 * 3600 ? `${Math.floor(seconds / 3600)} h` : `${Math.floor(seconds / 86_400)} days`
}
