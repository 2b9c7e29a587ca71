import type { ToolInput } from '@reins/core'

export const refund = {
  name: 'refund',
  description: 'Refunds euros.',
  inputSchema: { type: 'object', properties: { amount: { type: 'number', minimum: 1 } }, required: ['amount'] },
  run({ amount }: ToolInput) {
    console.log(`Paying ${amount}`)
    return `Refunded ${amount}.`
  },
}
