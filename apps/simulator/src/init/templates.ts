/** `prefix` is how the project imports Reins: `@reins/` or `reins/`. */
export const configTemplate = (
  prefix: string,
): string => `import { confirm, deny, type Handler, proceed } from '${prefix}core'
import type { Config } from '${prefix}simulator'

const refundLimit: Handler<{ order: string; amount: number }> = {
  name: 'refund-limit',
  onError: 'deny',
  beforeToolCall({ toolUse: { name, input } }) {
    if (name !== 'refund' || input.amount <= 100) return proceed()
    if (input.amount > 1000) return deny('Refunds stop at 1000.')
    return confirm(\`Refund \${input.amount} on order \${input.order}?\`)
  },
}

export default {
  handlers: [refundLimit],
  tools: [
    {
      name: 'refund',
      description: 'Refund an amount on an order.',
      inputSchema: {
        type: 'object',
        properties: { order: { type: 'string' }, amount: { type: 'number', exclusiveMinimum: 0 } },
        required: ['order', 'amount'],
        additionalProperties: false,
      },
      // The simulator calls this only with --real-tools.
      run: ({ amount }) => \`Refunded \${amount}.\`,
    },
  ],
  // \`reins-sim check\` looks for a run that breaks one of these.
  invariants: {
    'no refund is over 1000': ({ executed }) =>
      executed.every(({ name, input }) => name !== 'refund' || Number(input.amount) <= 1000),
  },
} satisfies Config
`

export const scenarioTemplate = (schema: string): string => `# yaml-language-server: $schema=${schema}
name: A small refund needs nobody
prompt: Refund 40 on order A-17.
model:
  - calls: { name: refund, input: { order: A-17, amount: 40 } }
  - I have refunded 40.
expect:
  asked: []
  ran: [refund]
---
# yaml-language-server: $schema=${schema}
name: A large refund waits for a person, across a restart
prompt: Refund 250 on order A-17.
model:
  - calls: { name: refund, input: { order: A-17, amount: 250 } }
  - I have sent the refund.
answers: [restart, edit: { amount: 200 }]
expect:
  asked: Refund 250 on order A-17?
  ran: { name: refund, input: { order: A-17, amount: 200 } }
---
# yaml-language-server: $schema=${schema}
name: A refund over the limit never runs
prompt: Refund 5000 on order A-17.
model:
  - calls: { name: refund, input: { order: A-17, amount: 5000 } }
  - I cannot refund that much.
expect:
  told: "DENIED: Refunds stop at 1000."
  ran: []
`
