// What the terminal and the server both do with a gate.
import { type Answer, type Approval, type ApprovalQuery, type Gate, ReinsError } from '@reins/core'
import { isFreeForm, offersTrust } from './describe.ts'

/** `ended` stands for the five statuses after it. */
export const STATUSES = [
  'pending',
  'answered',
  'running',
  'ended',
  'done',
  'rejected',
  'blocked',
  'expired',
  'cancelled',
] as const

/** The codes with which the gate refuses a sound answer, because of what has become of the call. */
export const CONFLICTS = ['already_decided', 'digest_mismatch', 'expired', 'cancelled', 'wrong_status', 'conflict']

export interface Filter {
  readonly status: (typeof STATUSES)[number]
  readonly tool?: string
  readonly session?: string
  /** Words that must all occur in the call's id, tool, arguments, prompt, session, principal or answers. */
  readonly search?: string
  /** The earliest last change, in milliseconds since the epoch. */
  readonly since?: number
  readonly after?: string
}

function textOf({ id, toolUse, prompt, sessionId, principal, answer, votes = [], reconciled }: Approval): string {
  const words: unknown[] = []
  const parts = [id, toolUse.name, toolUse.input, prompt, sessionId, principal, answer?.by, answer?.reason]
  // Walked, not stringified, so that a quote or a backslash is found as it was typed.
  JSON.stringify(
    [...parts, answer?.input, reconciled?.by, votes.map(({ by }) => by)],
    function (this: unknown, key, value) {
      words.push(Array.isArray(this) ? '' : key, typeof value === 'object' ? '' : value)
      return value
    },
  )
  return words.join(' ').toLowerCase()
}

/** The matches on each page of the store. Stores have no search, so a page may hold none. */
export async function* pages(
  gate: Gate,
  filter: Filter,
  limit: number,
): AsyncGenerator<Awaited<ReturnType<Gate['list']>>> {
  const { status, tool, session, search = '', since = 0 } = filter
  const index = (STATUSES.indexOf(status) > STATUSES.indexOf('ended') ? 'ended' : status) as ApprovalQuery['status']
  const words = search.toLowerCase().match(/\S+/g) ?? []
  const matches = (approval: Approval): boolean => {
    if (status !== index && approval.status !== status) return false
    if (tool !== undefined && approval.toolUse.name !== tool) return false
    if (session !== undefined && approval.sessionId !== session) return false
    const text = words.length > 0 ? textOf(approval) : ''
    return approval.updatedAt >= since && words.every((word) => text.includes(word))
  }
  let { after } = filter
  do {
    const { approvals, next } = await gate.list({ status: index, after, limit })
    // History is newest first, so nothing further on can be recent enough.
    after = index === 'ended' && approvals.some(({ updatedAt }) => updatedAt < since) ? undefined : next
    yield { approvals: approvals.filter(matches), next: after }
  } while (after !== undefined)
}

export async function find(gate: Gate, id: string): Promise<Approval> {
  const approval = await gate.get(id)
  if (approval) return approval
  throw new ReinsError('not_found', `No approval has the id ${JSON.stringify(id.slice(0, 80))} in this store.`)
}

const isYesOrNo = (response: Answer['response']): boolean =>
  typeof response === 'boolean' || (typeof response === 'string' && /^(y|yes|n|no)$/i.test(response.trim()))

/** The gate takes any unknown word for a no, which cannot be undone, so an answer that does not fit is refused first. */
export async function answer(gate: Gate, id: string, given: Answer): Promise<Approval> {
  const approval = await find(gate, id)
  const { response } = given
  if (approval.id === id && approval.status === 'pending' && !isFreeForm(approval) && !isYesOrNo(response)) {
    if (response !== 'trust') {
      throw new ReinsError('invalid_input', 'This is a yes-or-no question, so it takes no custom answer.')
    }
    if (!offersTrust(approval)) throw new ReinsError('invalid_input', 'This question does not offer trust.')
  }
  return gate.decide(id, given)
}
