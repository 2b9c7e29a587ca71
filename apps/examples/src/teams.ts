import { requireApproval } from '@reins/handlers'

const HOUR = 3_600_000

export const largeRefunds = requireApproval({
  tools: 'refund',
  when: ({ toolUse }) => !(Number(toolUse.input.amount) <= 10_000),
  approvers: { roles: ['finance'], count: 2 },
  ttlMs: 24 * HOUR,
  escalate: { afterMs: HOUR, approvers: { roles: ['on-call'] } },
  background: true,
})
