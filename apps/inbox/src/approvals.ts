// What the terminal and the server both do with a gate.
import { isDeepStrictEqual } from 'node:util'
import {
  type Answer,
  type Approval,
  type CallReport,
  type Gate,
  ReinsError,
  type Trust,
  type Viewer,
} from '@reins/core'
import { callMatches, trustMatches } from './search.ts'
import { isBlank, isFreeForm, offersTrust } from './shared/describe.ts'
import { editProblems } from './shared/edit-check.ts'
import { isObject } from './shared/fields.ts'
import { wordsOf } from './shared/words.ts'

/** `done` covers `failed`. */
export const ENDINGS = ['done', 'failed', 'rejected', 'blocked', 'expired', 'cancelled'] as const
export const STATUSES = ['pending', 'answered', 'running', 'ended', ...ENDINGS] as const

const EARLIER_CALLS = 20

/** The codes with which the gate refuses a sound answer, because of what has become of the call. */
export const CONFLICTS = ['already_decided', 'digest_mismatch', 'expired', 'cancelled', 'wrong_status', 'conflict']

export interface Filter {
  readonly status: (typeof STATUSES)[number]
  readonly tool?: string
  readonly session?: string
  readonly search?: string
  /** The earliest last change, in milliseconds since the epoch. */
  readonly since?: number
  /** Only calls that wait for the viewer's yes. */
  readonly mine?: boolean
  readonly after?: string
}

/** The matches on each page of the store. Stores have no search, so a page may hold none. */
export async function* pages(gate: Gate, filter: Filter, viewer: Viewer | undefined, limit: number) {
  const { status, tool, session, search = '', since = 0, mine } = filter
  const index = status === 'pending' || status === 'answered' || status === 'running' ? status : 'ended'
  const words = wordsOf(search)
  const matches = (report: CallReport): boolean => {
    const { approval, outcome } = report
    if (status !== index && status !== approval.status && status !== outcome) return false
    if (tool !== undefined && approval.toolUse.name !== tool) return false
    if (session !== undefined && approval.sessionId !== session) return false
    return approval.updatedAt >= since && callMatches(words, report)
  }
  let { after } = filter
  do {
    const { calls, next } = await gate.inbox.list({ status: index, after, limit, mine }, viewer)
    // History is newest first, so nothing further on can be recent enough.
    after = index === 'ended' && calls.some(({ approval }) => approval.updatedAt < since) ? undefined : next
    yield { calls: calls.filter(matches), next: after }
  } while (after !== undefined)
}

/** A call that the viewer may not see gives the same error as one that does not exist. */
export async function find(gate: Gate, id: string, viewer?: Viewer): Promise<CallReport> {
  const report = await gate.inbox.get(id, viewer)
  if (report) return report
  const unless = viewer ? ', or it is one that you may not see' : ''
  throw new ReinsError('not_found', `No approval has the id ${JSON.stringify(id.slice(0, 80))} in this store${unless}.`)
}

/** The latest of the session's calls before this one, and whether there are more. */
export async function earlierCalls(gate: Gate, id: string, viewer?: Viewer) {
  const { calls, partial } = await gate.inbox.before(id, viewer)
  return { calls: calls.slice(-EARLIER_CALLS), more: partial || calls.length > EARLIER_CALLS }
}

export async function* trusted(gate: Gate, search = ''): AsyncGenerator<Trust> {
  const words = wordsOf(search)
  for await (const grant of gate.trusted()) if (trustMatches(words, grant)) yield grant
}

/** No agent has left anything here, which is also what the wrong database or folder looks like. */
export const isUnused = async ({ store }: Gate): Promise<boolean> =>
  (await store.list({ prefix: '', limit: 1 })).length === 0

const isWord = (response: Answer['response'], words: RegExp): boolean =>
  typeof response === 'string' && words.test(response.trim())

function whyNotThisResponse(approval: Approval, response: Answer['response']): string | undefined {
  if (isFreeForm(approval)) return isBlank(response) ? 'The answer is blank. Type one, or reject the call.' : undefined
  if (typeof response === 'boolean' || isWord(response, /^(y|yes|n|no)$/i)) return undefined
  if (response !== 'trust') return 'This is a yes-or-no question, so it takes no custom answer.'
  return offersTrust(approval) ? undefined : 'This question does not offer trust.'
}

function whyNotThisEdit(report: CallReport, { response, input }: Answer): string | undefined {
  const isNo = response === false || (!isFreeForm(report.approval) && isWord(response, /^no?$/i))
  if (isNo || !isObject(input) || isDeepStrictEqual(input, report.approval.toolUse.input)) return undefined
  const problems = editProblems(report, input).slice(0, 10)
  if (problems.length === 0) return report.whyNoEdit
  return `The edit was refused, and nothing has changed. ${problems.map(({ message }) => message).join(' ')}`
}

/** The gate takes an unknown word for a no, and finds a bad edit only on resume, so both are refused first. */
export async function answer(gate: Gate, id: string, given: Answer, viewer?: Viewer): Promise<Approval> {
  const report = await find(gate, id, viewer)
  const { approval } = report
  const isOpen = approval.id === id && approval.status === 'pending'
  // The ledger guards only a question that has a rule itself, and an auditor can see the call's other questions too.
  if (isOpen && viewer && !approval.votes && approval.questions.length > 0 && !approval.answer && !report.may.answer) {
    throw new ReinsError('not_allowed', `${viewer.by} may read this call, but not answer it.`)
  }
  const refusal = isOpen && (whyNotThisResponse(approval, given.response) ?? whyNotThisEdit(report, given))
  if (refusal) throw new ReinsError('invalid_input', refusal)
  return gate.decide(id, given)
}

/** A `result` reaches the model as it is, so a note in its place would hide that the call ran. */
export function withNote(ran: boolean, note = ''): { ran: boolean; reason?: string; result?: string } {
  const reason = note.trim() || undefined
  const result =
    ran && reason ? `A person confirmed that the call ran. Its result was lost. Their note: ${reason}` : undefined
  return { ran, reason, result }
}
