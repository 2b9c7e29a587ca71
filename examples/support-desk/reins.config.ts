// The web server and the worker both load this, so they share the rule, the tool and the store.
import { createGate, type ToolContext } from '@reins/core'
import { requireApproval } from '@reins/handlers'
import { sqliteStore } from '@reins/stores/sqlite'
import { slack } from '@reins/worker'
import { z } from 'zod'
import { append } from './lib/db.ts'

const inputSchema = z.object({ order: z.string(), amount: z.number().positive() })

/** Call your payment service here, and pass it the idempotency key. */
function run({ order, amount }: z.infer<typeof inputSchema>, { principal, idempotencyKey }: ToolContext) {
  append('payments', { to: principal, order, amount, idempotencyKey })
  return `Refunded ${amount} euros for order ${order}.`
}

export const refund = { name: 'refund', description: 'Refunds an amount in euros.', inputSchema, run }

// Two people in finance must approve, and the requester is never one of them. The chat goes on meanwhile.
const terms = { prompt: 'Refund over 100 euros?', approvers: { roles: ['finance'], count: 2 }, background: true }
const rule = requireApproval({ tools: ['refund'], when: ({ toolUse }) => Number(toolUse.input.amount) > 100, ...terms })

const { SLACK_TOKEN = '', SLACK_CHANNEL = '', SLACK_API_URL, INBOX_URL } = process.env
const notify = [slack({ token: SLACK_TOKEN, channel: SLACK_CHANNEL, slackApiUrl: SLACK_API_URL, inboxUrl: INBOX_URL })]

const config = { handlers: [rule], store: sqliteStore('reins.db'), tools: [refund], notify }
export const gate = createGate(config)
export default config
