import type { ToolInput } from '@reins/core'
import type { Config } from '@reins/simulator'
import { largeRefunds } from './teams.ts'

const isLargeRefund = ({ name, input }: { name: string; input: ToolInput }) =>
  name === 'refund' && Number(input.amount) > 10_000

export default {
  handlers: [largeRefunds],
  tools: [
    {
      name: 'refund',
      description: 'Refund an amount.',
      inputSchema: { type: 'object', properties: { amount: { type: 'number', minimum: 1 } }, required: ['amount'] },
      run: ({ amount }) => ({ refunded: amount }),
    },
  ],
  invariants: {
    'no one person can pay a large refund': ({ executed, approvals }) => {
      const paid = executed.filter(isLargeRefund)
      const byTwo = approvals.filter(({ status, votes = [] }) => status === 'done' && votes.length >= 2)
      return paid.length <= byTwo.filter(({ toolUse }) => isLargeRefund(toolUse)).length
    },
  },
} satisfies Config
