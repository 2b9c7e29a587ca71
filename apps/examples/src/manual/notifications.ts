import { createGate } from '@reins/core'
import { slack, slackActions, startWorker, webhook } from '@reins/worker'
import config from './manager.config.ts'

const { SLACK_TOKEN = '', SLACK_SECRET = '', SLACK_API_URL, HOOK_URL = '', HOOK_SECRET = '' } = process.env
const gate = createGate(config)
const notify = [
  slack({ token: SLACK_TOKEN, channel: 'C0123456789', slackApiUrl: SLACK_API_URL }),
  webhook({ url: HOOK_URL, secret: HOOK_SECRET }),
]
export const worker = await startWorker({ gate, tools: config.tools, notify })

const staff = new Map([['T0123/U0456', { by: 'u-204', roles: ['manager'] }]])
export const POST = slackActions({
  gate,
  signingSecret: SLACK_SECRET,
  identify: ({ teamId, id }) => staff.get(`${teamId}/${id}`),
})
