import { denyTools, requireApproval, shadow } from '@reins/handlers'

export default {
  handlers: [shadow(denyTools({ tools: 'refund' })), requireApproval({ tools: 'refund' })],
}
