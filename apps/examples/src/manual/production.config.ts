import { requireApproval } from '@reins/handlers'
import { openStore } from '@reins/stores'
import { refund } from './refund.ts'

export default {
  store: await openStore(process.env.REINS_STORE ?? ''),
  handlers: [
    requireApproval({ name: 'refunds', tools: 'refund', approvers: { roles: ['manager'] }, background: true }),
  ],
  tools: [refund],
  events: true,
  approvalTtlMs: 86_400_000,
  answerTtlMs: 3_600_000,
}
