import { requireApproval } from '@reins/handlers'
import { sqliteStore } from '@reins/stores/sqlite'
import { refund } from './refund.ts'

export default {
  handlers: [requireApproval({ tools: 'refund', approvers: { roles: ['manager'] }, background: true })],
  store: sqliteStore('reins.db'),
  tools: [refund],
}
