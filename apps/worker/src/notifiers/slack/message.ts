// What a call's message says.
import type { Approval, Principal, RecordedAnswer } from '@reins/core'
import type { Button, KnownBlock } from '@slack/web-api'
import { APPROVE, buttonValue, OPEN, REJECT } from './buttons.ts'
import { clip, inert, labelledJson, plainText, SECTION_CHARS, section } from './text.ts'

export interface Message {
  /** What a notification shows. Slack formats it, so it holds no free text. */
  readonly text: string
  readonly blocks: KnownBlock[]
}

export interface View {
  readonly inboxUrl?: string
  readonly escalated?: boolean
  /** Why the call is stuck. */
  readonly stuck?: string
  /** Leaves out the question, arguments and details, for when Slack has refused the whole message. */
  readonly brief?: boolean
}

const HEADINGS: Readonly<Record<Approval['status'], string>> = {
  pending: 'Approval needed',
  answered: 'Answered, and yet to run',
  running: 'Running',
  done: 'Ran',
  rejected: 'Rejected',
  blocked: 'Blocked, and did not run',
  expired: 'Expired, and did not run',
  cancelled: 'Cancelled, and did not run',
}

// These keep a whole message under 12,000 characters, above which Slack has been seen to refuse one.
const NAME_CHARS = 200
const PROGRESS_CHARS = 1500

/** A call that has been answered is `pending` again while a sub-agent inside it asks, under a message of its own. */
export const needsAnswer = ({ status, answer }: Approval): boolean => status === 'pending' && !answer

function headingOf(approval: Approval, { stuck }: View): string {
  if (stuck) return 'Stuck'
  if (approval.unclaimed) return 'Ran without permission'
  if (approval.swapped) return 'Ran with other arguments than these'
  return HEADINGS[approval.status === 'pending' && !needsAnswer(approval) ? 'running' : approval.status]
}

const name = (text: string): string => clip(inert(text), NAME_CHARS)
const time = (ms: number): string => `${new Date(ms).toJSON()?.slice(0, 16).replace('T', ' ') ?? 'never'} UTC`
const person = ({ by, roles }: RecordedAnswer): string => name(roles?.length ? `${by} (${roles.join(', ')})` : by)
const lines = (...all: unknown[]): string => all.filter((line) => typeof line === 'string' && line).join('\n')

/** An object may hold much else about the person, which a channel need not see. */
function requester(principal: Principal = 'nobody named'): string {
  const id = typeof principal === 'string' ? principal : (principal.id ?? principal)
  return name(typeof id === 'string' ? id : JSON.stringify(id))
}

function questionText({ questions, editProblem, toolUse }: Approval): string {
  // HumanInTheLoop ends its prompt with the arguments, which have a section of their own.
  const repeated = `\n  Input: ${JSON.stringify(toolUse.input)}`
  const prompts = questions.map(({ prompt }) =>
    prompt.endsWith(repeated) ? prompt.slice(0, -repeated.length) : prompt,
  )
  const asked = [...new Set(prompts)].map((prompt) => `Question: ${inert(prompt)}`)
  return lines(...asked, editProblem && `The last edit could not run: ${inert(editProblem)}`)
}

function progressText(approval: Approval, { escalated, stuck }: View): string {
  const { status, votes = [], answer, edits = [], waitsFor, expiresAt, message } = approval
  const waits = needsAnswer(approval)
  const decided = answer && !(answer.response === true && votes.length > 0)
  const verb = status === 'rejected' ? 'Rejected' : 'Answered'
  return lines(
    stuck && `Stuck: ${clip(inert(stuck), 2 * NAME_CHARS)}`,
    waits && escalated && 'Escalated: more people may answer now.',
    waits && waitsFor && `Waits for: ${name(waitsFor)}`,
    waits && expiresAt !== undefined && `Expires: ${time(expiresAt)}`,
    edits.length > 0 && `Edited: ${name(edits.map(({ path, by }) => `${path} by ${by}`).join(', '))}`,
    votes.length > 0 && `Approved by: ${votes.map(person).join(', ')}`,
    decided && `${verb} by: ${person(answer)}`,
    message && `Outcome: ${inert(message)}`,
  )
}

function button(action_id: string, label: string, more: Partial<Button>): Button {
  return { type: 'button', action_id, text: plainText(label), ...more }
}

function controls(approval: Approval, isWhole: boolean, inboxUrl: string | undefined): KnownBlock[] {
  const waits = needsAnswer(approval)
  // To any other kind of question `false` is an answer like another, and need not stop the call.
  const isYesOrNo = approval.questions.every(({ kind }) => kind === 'confirm')
  const value = buttonValue(approval)
  const elements: Button[] = []
  if (waits && isYesOrNo && isWhole) elements.push(button(APPROVE, 'Approve', { value, style: 'primary' }))
  if (waits && isYesOrNo) elements.push(button(REJECT, 'Reject', { value, style: 'danger' }))
  if (inboxUrl) elements.push(button(OPEN, 'Open in the inbox', { url: `${inboxUrl}#call=${approval.id}` }))
  const why = isYesOrNo ? 'This call is too long to show whole.' : 'This question takes more than a yes or no.'
  return [
    ...(waits && !(isYesOrNo && isWhole) ? [section(`${why} Answer it in the inbox.`)] : []),
    ...(elements.length > 0 ? [{ type: 'actions', elements } as const] : []),
  ]
}

const summary = (heading: string, { toolUse }: Approval): string =>
  /^[\w-]{1,80}$/.test(toolUse.name) ? `${heading}: ${toolUse.name}` : heading

export function callMessage(approval: Approval, view: View): Message {
  const { toolUse, agentPath, details } = approval
  const heading = headingOf(approval, view)
  const who = lines(
    `Tool: ${name(toolUse.name)}`,
    `Requested by: ${requester(approval.principal)}`,
    agentPath.length > 0 && `Through: ${name(agentPath.join(' / '))}`,
  )
  const essentials = [questionText(approval), labelledJson('Arguments:', toolUse.input)]
  const fits = essentials.every(({ length }) => length <= SECTION_CHARS) && inert(toolUse.name).length <= NAME_CHARS
  const body = view.brief ? [] : [...essentials, details === undefined ? '' : labelledJson('Details:', details)]
  const progress = clip(progressText(approval, view), PROGRESS_CHARS)
  return {
    text: summary(heading, approval),
    blocks: [
      { type: 'header', text: plainText(heading) },
      ...[who, ...body, progress].filter(Boolean).map(section),
      ...controls(approval, fits && !view.brief, view.inboxUrl),
      { type: 'context', elements: [plainText(`Approval ${approval.id}, digest ${approval.digest.slice(0, 12)}`)] },
    ],
  }
}

/** A reply that draws attention to the message. */
export function alertMessage(approval: Approval, heading: string, detail: string | undefined): Message {
  const text = lines(`${heading}: ${name(approval.toolUse.name)}`, detail && inert(detail))
  return { text: summary(heading, approval), blocks: [section(text)] }
}
