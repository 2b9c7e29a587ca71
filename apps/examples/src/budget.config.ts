import { budget } from '@reins/handlers'
import type { Config } from '@reins/simulator'

const DAY_MS = 24 * 60 * 60 * 1000

export default {
  handlers: [budget({ tools: 'refund', amount: 'amount', max: 500, windowMs: DAY_MS, per: 'principal' })],
  tools: [
    {
      name: 'refund',
      description: 'Refund a whole number of euros to the customer.',
      inputSchema: { type: 'object', properties: { amount: { type: 'integer', minimum: 1 } }, required: ['amount'] },
      run: ({ amount }) => `Refunded ${amount}.`,
    },
  ],
  invariants: {
    'no customer gets over 500 in 24 hours': (_, all) =>
      all.executed.every(({ principal, at }) => {
        const thatDay = all.executed.filter(
          (run) => run.principal === principal && run.at <= at && run.at > at - DAY_MS,
        )
        return thatDay.reduce((sum, { input }) => sum + Number(input.amount), 0) <= 500
      }),
  },
} satisfies Config
