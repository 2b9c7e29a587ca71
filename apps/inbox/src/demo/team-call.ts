// What the chat says about a call that waits for a team.
import type { Approval, RecordedCall } from '@reins/core'
import { PEOPLE } from './rules.ts'
import { usd } from './usd.ts'

export function whatNext({ waitsFor, votes = [], escalatesAt }: Approval): string | undefined {
  if (!waitsFor) return undefined
  const voters = votes.map(({ by }) => by)
  const free = (role: string): string =>
    PEOPLE.filter(({ by, roles }) => roles?.includes(role) && !voters.includes(by))
      .map(({ by }) => by)
      .join(' or ')
  const how = `${free('finance')} under “Act as”, and approve it in the inbox.`
  const next =
    voters.length > 0 ? `${voters[0]} has approved. Now choose ${how}` : `It needs two people in finance. Choose ${how}`
  const onCall = free('on-call')
  if (!onCall) return next
  const hasEscalated = escalatesAt === undefined || escalatesAt <= Date.now()
  return `${next} ${hasEscalated ? 'It has escalated, so' : 'Once it escalates,'} ${onCall} may approve too.`
}

export function ending({ approval, result }: Pick<RecordedCall, 'approval' | 'result'>): string {
  const { status, toolUse, answer, votes = [], message } = approval
  if (status === 'done') {
    const told = result?.content.find((block) => block.type === 'text')?.text ?? ''
    return `${votes.map(({ by }) => by).join(' and ')} approved. ${told}`
  }
  const unpaid = `The refund of ${usd(toolUse.input.amount)} for order ${toolUse.input.order} was not paid`
  if (status === 'rejected') return `${unpaid}: ${answer?.by} rejected it. ${answer?.reason ?? ''}`.trim()
  if (status === 'cancelled') return `${unpaid}: it was withdrawn.`
  if (status === 'expired') return `${unpaid}: it was not approved in time.`
  return `${unpaid}. ${message ?? ''}`.trim()
}
