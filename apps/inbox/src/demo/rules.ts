// The shop's policy, and the people who answer under it.
import { deny, type Handler, proceed, type ToolUse, transform } from '@reins/core'
import { HumanInTheLoop, requireApproval } from '@reins/handlers'
import type { Person } from '../server/options.ts'
import { orderTotal } from './tools.ts'
import { usd } from './usd.ts'

const UNASKED_LIMIT = 50
const ONE_PERSON_LIMIT = 1000

export const REQUESTER = 'support-desk'

export const PEOPLE: readonly Person[] = [
  { by: 'controller', roles: ['finance'] },
  { by: 'treasurer', roles: ['finance'] },
  { by: 'duty-manager', roles: ['on-call'] },
  { by: 'auditor', roles: ['auditor'] },
  { by: REQUESTER },
]

const isLarge = ({ input }: ToolUse): boolean => Number(input.amount) > ONE_PERSON_LIMIT

const refundCap: Handler = {
  name: 'refund-cap',
  beforeToolCall({ toolUse, replay }) {
    const total = orderTotal(toolUse.input.order)
    if (toolUse.name !== 'issue_refund' || Number(toolUse.input.amount) <= total) return proceed()
    // No Transform changes what a person has approved, so an edit past the cap can only be refused.
    if (replay) return deny(`The order came to only ${usd(total)}.`)
    return transform((event) => {
      event.toolUse.input.amount = total
    })
  },
}

export function rules(): Handler[] {
  const largeRefunds = requireApproval({
    name: 'large-refunds',
    tools: 'issue_refund',
    when: ({ toolUse }) => isLarge(toolUse),
    prompt: `Approve a refund of more than ${usd(ONE_PERSON_LIMIT)}?`,
    approvers: { roles: ['finance'], count: 2 },
    escalate: { afterMs: 120_000, approvers: { roles: ['on-call'] } },
    details: ({ toolUse }) => ({ orderTotal: usd(orderTotal(toolUse.input.order)), delivery: 'Delivered' }),
    background: true,
  })
  const onePerson = new HumanInTheLoop({
    name: 'support-policy',
    allowedTools: ['look_up_order', '!delete_account'],
    enableTrust: true,
    classifier({ toolUse, replay }) {
      if (toolUse.name !== 'issue_refund') return { requiresHumanInTheLoop: true, reason: 'it reaches a customer' }
      // Asking about a large refund here too would pause the agent. One that the team edits down stays the team's.
      const requiresHumanInTheLoop = Number(toolUse.input.amount) > UNASKED_LIMIT && !isLarge(toolUse) && !replay
      return { requiresHumanInTheLoop, reason: `over the ${usd(UNASKED_LIMIT)} limit` }
    },
  })
  return [refundCap, largeRefunds, onePerson]
}
