import { createGate, memoryStore } from '@reins/core'
import { expect, onTestFinished, test } from 'vitest'
import { serve } from '../../worker/test/notifiers/loopback.ts'
import { SIGNING_SECRET, slackMock } from '../../worker/test/notifiers/slack-mock.ts'
import { clickHandler, largeRefunds, readEvent, startNotifying } from '../src/notifications.ts'

test('a refund is approved in Slack and paid once, and the webhook hears each step', async () => {
  const [mock, { url, requests }] = await Promise.all([slackMock(), serve()])
  const secret = `whsec_${btoa('a'.repeat(32))}`
  const gate = createGate({ handlers: [largeRefunds], store: memoryStore() })
  const paid = []
  const refund = { name: 'refund', inputSchema: { type: 'object' }, run: (input) => paid.push(input) }
  const settings = { url, secret, token: 'xoxb-test', channel: 'C1', slackApiUrl: mock.slackApiUrl }
  const worker = await startNotifying(gate, [refund], settings)
  onTestFinished(() => worker.stop())

  const run = await gate.open({ sessionId: 's', invocationId: 'i', principal: 'customer' })
  await run.execute({ name: 'refund', toolUseId: 't', input: { amount: 500 } }, refund.run)
  await worker.drain()
  await clickHandler(gate, SIGNING_SECRET)(mock.click(mock.messages[0].buttons.Approve, 'U0456'))
  await worker.drain()

  expect(paid).toEqual([{ amount: 500 }])
  expect(mock.messages.map(({ text }) => text)).toEqual(['Ran: refund'])
  const received = requests.map(({ body, headers }) => new Request(url, { method: 'POST', body, headers }))
  const events = await Promise.all(received.map((request) => readEvent(request, secret)))
  expect(events.map(({ type }) => type)).toEqual(['asked', 'answered', 'ended'])
})
