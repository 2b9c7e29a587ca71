// A support agent whose whole policy is policy.cedar and three guards. `reins-sim demo` shows it at work.
import { callLimit, redact, requireOrder } from '@reins/handlers'
import { CedarAuthorization } from '@reins/handlers/cedar'
import type { Config } from '@reins/simulator'

const text = { type: 'string' }

const tools: Config['tools'] = [
  {
    name: 'lookup_order',
    description: 'Look up an order.',
    inputSchema: { type: 'object', properties: { order: text }, required: ['order'] },
    run: ({ order }) => ({ order, total: 1200, phone: '202-555-0143' }),
  },
  {
    name: 'refund',
    description: 'Refund an amount on an order.',
    inputSchema: {
      type: 'object',
      properties: { order: text, amount: { type: 'number', exclusiveMinimum: 0 }, reason: text },
      required: ['order', 'amount'],
    },
    run: ({ amount }) => `Refunded ${amount}.`,
  },
  {
    name: 'delete_customer',
    description: 'Delete a customer for good.',
    inputSchema: { type: 'object', properties: { id: { type: 'integer' } }, required: ['id'] },
    run: ({ id }) => `Deleted ${id}.`,
  },
]

export default {
  tools,
  handlers: [
    new CedarAuthorization({ policies: `${import.meta.dirname}/policy.cedar`, tools }),
    requireOrder({ tools: 'refund', after: 'lookup_order', matching: 'order', name: 'look-first' }),
    redact({ at: ['arguments', 'results'], name: 'redact' }),
    callLimit({ tools: 'refund', max: 3, per: 'session', name: 'three-refunds' }),
  ],
} satisfies Config
