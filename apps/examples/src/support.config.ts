import { confirm, deny, guide, type Handler, proceed, transform } from '@reins/core'
import type { Config } from '@reins/simulator'

const noDeletes: Handler = {
  name: 'no-deletes',
  beforeToolCall: ({ toolUse }) =>
    toolUse.name === 'delete_account' ? deny('Only staff delete accounts.') : proceed(),
}

const signedEmail: Handler<{ body: string }> = {
  name: 'signed-email',
  beforeToolCall: ({ toolUse }) =>
    toolUse.name === 'send_email' && !toolUse.input.body.endsWith('The support team')
      ? guide('End the email with "The support team".')
      : proceed(),
}

const refundLimit: Handler<{ order: string; amount: number }> = {
  name: 'refund-limit',
  beforeToolCall({ toolUse: { name, input } }) {
    if (name !== 'refund' || input.amount <= 100) return proceed()
    return input.amount > 1000 ? deny('Refunds stop at 1000.') : confirm(`Refund order ${input.order}?`)
  },
}

const maskPhones: Handler = {
  name: 'mask-phones',
  onError: 'deny',
  afterToolCall({ result }) {
    const text = JSON.stringify(result.content)
    const masked = text.replace(/\b\d{3}-\d{3}-\d{4}\b/g, '[phone]')
    if (masked === text) return proceed()
    return transform((event) => {
      event.result.content = JSON.parse(masked)
    })
  },
}

function needs(properties: Record<string, object>) {
  return { type: 'object', properties, required: Object.keys(properties), additionalProperties: false }
}

const text = { type: 'string' }

export default {
  handlers: [noDeletes, signedEmail, refundLimit, maskPhones],
  approvalTtlMs: 24 * 60 * 60 * 1000,
  tools: [
    {
      name: 'find_order',
      description: 'Look up an order.',
      inputSchema: needs({ order: text }),
      run: ({ order }) => ({ order, total: 250, phone: '202-555-0143' }),
    },
    {
      name: 'refund',
      description: 'Refund an amount on an order.',
      inputSchema: needs({ order: text, amount: { type: 'number', exclusiveMinimum: 0 } }),
      run: ({ amount }) => `Refunded ${amount}.`,
    },
    {
      name: 'send_email',
      description: 'Email a customer.',
      inputSchema: needs({ to: text, body: text }),
      run: ({ to }) => `Sent to ${to}.`,
    },
    {
      name: 'delete_account',
      description: 'Delete an account for good.',
      inputSchema: needs({ account: text }),
      run: ({ account }) => `Deleted ${account}.`,
    },
  ],
} satisfies Config
