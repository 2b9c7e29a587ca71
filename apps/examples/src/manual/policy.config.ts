import { requireApproval } from '@reins/handlers'
import type { Config } from '@reins/simulator'
import { refund } from './refund.ts'

export default {
  tools: [refund],
  handlers: [requireApproval({ tools: 'refund', when: ({ toolUse }) => Number(toolUse.input.amount) >= 100 })],
  invariants: {
    'refunds from 100 were approved': ({ executed, approvals }) =>
      executed.filter(({ input }) => Number(input.amount) >= 100).length <=
      approvals.filter(({ status }) => status === 'done').length,
  },
} satisfies Config
