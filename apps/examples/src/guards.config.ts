import {
  allowTools,
  callLimit,
  denyTools,
  fixedArguments,
  rateLimit,
  requireApproval,
  requireOrder,
  schemaCheck,
  tokenBudget,
} from '@reins/handlers'
import { z } from 'zod'

const tools = ['lookup_order', 'lookup_internal', 'refund', 'send_email', 'delete_account'].map((name) => ({
  name,
  description: `Stands in for ${name}.`,
  inputSchema: { type: 'object' },
  run: () => 'Done.',
}))

export default {
  tools,
  handlers: [
    tokenBudget({ max: 50_000, per: 'session' }),
    denyTools({ tools: '*_internal', reason: 'That tool is for staff.' }),
    allowTools({ tools: ['lookup_*', 'refund', 'send_email'] }),
    fixedArguments({ tools: 'refund', values: { currency: 'EUR', customer: (event) => event.principal } }),
    requireOrder({ tools: 'refund', after: 'lookup_order', matching: 'order' }),
    schemaCheck({ tools: 'refund', schema: z.object({ amount: z.number().positive().max(1000) }) }),
    requireApproval<{ amount: number }>({ tools: 'refund', when: ({ toolUse }) => toolUse.input.amount > 100 }),
    callLimit({ tools: 'refund', max: 2, per: 'session' }),
    rateLimit({ tools: 'send_email', max: 1, windowMs: 60_000 }),
  ],
}
