import { createGate } from '@reins/core'
import { Webhook } from 'standardwebhooks'
import { expect, onTestFinished, test, vi } from 'vitest'
import { serve } from '../../worker/test/notifiers/loopback.ts'
import { SIGNING_SECRET, slackMock } from '../../worker/test/notifiers/slack-mock.ts'
import config from '../src/manual/manager.config.ts'

// The config would open reins.db in the working directory.
vi.mock('@reins/stores/sqlite', async () => ({ sqliteStore: (await import('@reins/core')).memoryStore }))

test('a refund is approved in Slack and paid once, and the webhook hears each step', async () => {
  const [mock, { url, requests }] = await Promise.all([slackMock(), serve()])
  const secret = `whsec_${btoa('a'.repeat(32))}`
  const slack = { SLACK_TOKEN: 'xoxb-test', SLACK_SECRET: SIGNING_SECRET, SLACK_API_URL: mock.slackApiUrl }
  for (const [name, value] of Object.entries({ ...slack, HOOK_URL: url, HOOK_SECRET: secret })) vi.stubEnv(name, value)
  const pay = vi.spyOn(config.tools[0], 'run')
  const { worker, POST } = await import('../src/manual/notifications.ts')
  onTestFinished(() => worker.stop())

  const run = await createGate(config).open({ sessionId: 's', invocationId: 'i', principal: 'customer' })
  await run.execute({ name: 'refund', toolUseId: 't', input: { amount: 500 } }, pay)
  await worker.drain()
  await POST(mock.click(mock.messages[0].buttons.Approve, 'U0456'))
  await worker.drain()

  expect(pay.mock.calls.map(([input]) => input)).toEqual([{ amount: 500 }])
  expect(mock.messages.map(({ text }) => text)).toEqual(['Ran: refund'])
  const events = requests.map(({ body, headers }) => new Webhook(secret).verify(body, headers))
  expect(events.map(({ type }) => type)).toEqual(['asked', 'answered', 'ended'])
})
