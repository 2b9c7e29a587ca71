import { atMostOnce } from '@reins/handlers'
import type { Config } from '@reins/simulator'

export default {
  handlers: [atMostOnce({ tools: 'pay_invoice', key: 'invoice' })],
  tools: [
    {
      name: 'pay_invoice',
      description: "Pay a supplier's invoice.",
      inputSchema: {
        type: 'object',
        properties: { invoice: { type: 'string' }, amount: { type: 'number', exclusiveMinimum: 0 } },
        required: ['invoice', 'amount'],
      },
      run: ({ invoice }) => `Paid ${invoice}.`,
    },
  ],
  invariants: {
    'no invoice is paid twice': (_, all) => {
      const paid = all.executed.map(({ input }) => String(input.invoice).trim().toLowerCase())
      return new Set(paid).size === paid.length
    },
  },
} satisfies Config
