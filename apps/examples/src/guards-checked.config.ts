// What `check` needs to verify guards.config.ts: the arguments of a refund, and the promise that each guard makes.
import type { Config, SessionFacts } from '@reins/simulator'
import guards from './guards.config.ts'

const order = { enum: ['A1', 'A2'] }
const amount = { type: 'number', examples: [20, 101] }
const currency = { enum: ['EUR', 'USD'] }
const SCHEMAS: Record<string, object> = {
  lookup_order: { properties: { order }, required: ['order'] },
  refund: { properties: { order, amount, currency, customer: { type: 'string' } }, required: ['order', 'amount'] },
}

const refunds = (executed: SessionFacts['executed']) =>
  executed.filter(({ name }) => name === 'refund').map(({ input }) => input)

export default {
  handlers: guards.handlers,
  tools: guards.tools.map((tool) => ({ ...tool, inputSchema: SCHEMAS[tool.name] ?? tool.inputSchema })),
  invariants: {
    'staff tools never run': ({ executed }) => executed.every(({ name }) => name !== 'lookup_internal'),
    'no account is deleted': ({ executed }) => executed.every(({ name }) => name !== 'delete_account'),
    'refunds are in euros, to the customer': ({ executed, principal }) =>
      refunds(executed).every(({ currency, customer }) => currency === 'EUR' && customer === principal),
    'a refund follows the lookup of its order': ({ executed }) =>
      executed.every(
        ({ name, input }, i) =>
          name !== 'refund' ||
          executed
            .slice(0, i)
            .some((earlier) => earlier.name === 'lookup_order' && earlier.input.order === input.order),
      ),
    'a refund is positive and at most 1000': ({ executed }) =>
      refunds(executed).every(({ amount }) => Number(amount) > 0 && Number(amount) <= 1000),
    'a refund over 100 was approved': ({ executed, approvals }) =>
      refunds(executed).filter(({ amount }) => Number(amount) > 100).length <=
      approvals.filter(({ status }) => status === 'done').length,
    'a session has two refunds at most': ({ executed }) => refunds(executed).length <= 2,
    'a session sends one email a minute': (_, all) => {
      const emails = all.executed.filter(({ name }) => name === 'send_email')
      return emails.every((one, i) =>
        emails.slice(0, i).every(({ sessionId, at }) => sessionId !== one.sessionId || one.at - at >= 60_000),
      )
    },
  },
} satisfies Config
