import { confirm, type Handler, proceed } from '@reins/core'
import type { Config } from '@reins/simulator'

const askFirst: Handler<{ amount: number }> = {
  name: 'ask-first',
  beforeToolCall: ({ toolUse }) => (toolUse.input.amount >= 100 ? confirm('Refund this much?') : proceed()),
}

export default {
  handlers: [askFirst],
  tools: [
    {
      name: 'refund',
      description: 'Refund an amount.',
      inputSchema: { type: 'object', properties: { amount: { type: 'number', minimum: 1 } }, required: ['amount'] },
      run: ({ amount }) => ({ refunded: amount }),
    },
  ],
  invariants: {
    'a refund of 100 or more was approved': ({ executed, approvals }) =>
      executed.every(
        ({ input }) =>
          Number(input.amount) < 100 ||
          approvals.some(({ status, toolUse }) => status === 'done' && toolUse.input.amount === input.amount),
      ),
  },
  samples: {
    principals: [
      { id: 'u1', role: 'agent' },
      { id: 'u2', role: 'admin' },
    ],
    results: { refund: [{ refunded: 20 }] },
  },
} satisfies Config
