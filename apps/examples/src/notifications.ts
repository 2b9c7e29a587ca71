import type { ApprovalEvent, Gate } from '@reins/core'
import { requireApproval } from '@reins/handlers'
import { type SlackOptions, slack, slackActions, startWorker, type WorkerOptions, webhook } from '@reins/worker'
import { Webhook } from 'standardwebhooks'

export const largeRefunds = requireApproval<{ amount: number }>({
  tools: 'refund',
  when: ({ toolUse }) => !(toolUse.input.amount <= 100),
  approvers: ({ toolUse }) => ({ roles: ['finance'], count: toolUse.input.amount <= 10_000 ? 1 : 2 }),
  ttlMs: 86_400_000,
  escalate: { afterMs: 3_600_000, approvers: { roles: ['on-call'] } },
  background: true,
})

interface Settings extends Pick<SlackOptions, 'token' | 'channel' | 'inboxUrl' | 'slackApiUrl'> {
  readonly url: string
  readonly secret: string
}

export async function startNotifying(gate: Gate, tools: WorkerOptions['tools'], settings: Settings) {
  const { url, secret, token, channel, inboxUrl, slackApiUrl } = settings
  const notify = [slack({ token, channel, inboxUrl, slackApiUrl }), webhook({ url, secret })]
  const worker = await startWorker({ gate, tools, notify })
  return worker
}

export function clickHandler(gate: Gate, signingSecret: string) {
  const staff = new Map([['T0123/U0456', { by: 'u-204', roles: ['finance'] }]])
  const POST = slackActions({ gate, signingSecret, identify: ({ teamId, id }) => staff.get(`${teamId}/${id}`) })
  return POST
}

export async function readEvent(request: Request, secret: string): Promise<ApprovalEvent> {
  const body = await request.text()
  const event = new Webhook(secret).verify(body, Object.fromEntries(request.headers)) as ApprovalEvent
  return event
}
