import { type ApprovalEvent, confirm, type Handler, type ToolInput } from '@reins/core'
import { sqliteStore } from '@reins/stores/sqlite'

const refunds: Handler = {
  name: 'refunds',
  beforeToolCall: () => confirm('Refund?', { approvers: { count: 2 }, background: true }),
}

const refund = {
  name: 'refund',
  description: 'Refunds an amount in euros.',
  inputSchema: { properties: { amount: { type: 'number', minimum: 1 } }, required: ['amount'] },
  run({ amount }: ToolInput) {
    console.log(`Refunded ${amount}`)
    return 'Refunded.'
  },
}

const print = ({ type, approval }: ApprovalEvent) => console.log(`${type}: ${approval.status}`)

export default { handlers: [refunds], store: sqliteStore('reins.db'), events: true, tools: [refund], notify: [print] }
