// The fixtures are pauses as each format first stored them. Every later release must resume them, so never rewrite one.
import { readFileSync } from 'node:fs'
import { confirm, createGate, memoryStore, proceed } from '@reins/core'
import { describe, expect, onTestFinished, test } from 'vitest'
import { HOST_NAMES, hostByName } from '../../../apps/simulator/src/hosts/by-name.ts'

const PAUSED_AT = Date.UTC(2026, 0, 1)
const asker = { name: 'asker', beforeToolCall: ({ toolUse }) => (toolUse.name === 'pay' ? confirm('Pay?') : proceed()) }

async function restore(name, { saved, records }) {
  const store = memoryStore()
  for (const { key, value, index } of records) await store.put(key, value, undefined, index)
  const session = (await hostByName(name))(['Paid.', 'Done.'], { saved, transport: 'memory' })
  onTestFinished(session.close)
  const paid = []
  const run = ({ amount }) => `Payment ${paid.push(amount)}.`
  const tools = [{ name: 'pay', description: 'Pays.', inputSchema: { type: 'object' }, run }]
  const gate = createGate({ handlers: [asker], store, now: () => PAUSED_AT })
  const start = () =>
    session.start({ gate, sessionId: 's', principal: 'ann', tools, subAgents: [{ name: 'clerk', tools }] })
  return { start, paid, session, gate }
}

describe.each(HOST_NAMES)('%s', (name) => {
  const fixture = JSON.parse(readFileSync(new URL(`fixtures/paused/${name}.json`, import.meta.url), 'utf8'))

  test.each([
    ['call', 'Paid.'],
    ['sub-agent', 'Done.'],
  ])('a stored pause of a %s resumes, and its tool runs once', async (kind, reply) => {
    const { approvalId } = fixture[kind]
    const { start, paid, session, gate } = await restore(name, fixture[kind])
    expect(await start().resume([{ id: approvalId, response: true }])).toMatchObject({ ends: 'finished', reply })
    expect(paid).toEqual([5])
    expect(session.requests[0].told).toBe('Payment 1.')
    expect(session.refusals).toEqual([])
    expect((await gate.get(approvalId)).status).toBe('done')
  })

  test('a pause from a newer release is refused by name, and nothing runs', async () => {
    const { saved, records, approvalId } = fixture.call
    const newer = (text) => text.replaceAll('"format":1', '"format":99')
    const { start, paid } = await restore(name, {
      saved: newer(saved),
      // The ledger's records stay as they are, so that the refusal is the adapter's.
      records: records.map((one) => (one.key.startsWith(`${name}/`) ? { ...one, value: newer(one.value) } : one)),
    })
    await expect(start().resume([{ id: approvalId, response: true }])).rejects.toMatchObject({
      code: 'newer_format',
      message: expect.stringMatching(/format 99.*Upgrade @reins\/adapters/),
    })
    expect(paid).toEqual([])
  })
})

test('a Bedrock pause of format 2 resumes, with the messages of its pages', async () => {
  const fixture = JSON.parse(readFileSync(new URL('fixtures/paused/bedrock-format-2.json', import.meta.url), 'utf8'))
  const { start, paid, session } = await restore('bedrock', fixture)
  const stop = await start().resume([{ id: fixture.approvalId, response: true }])
  expect(stop).toMatchObject({ ends: 'finished', reply: 'Paid.' })
  expect(paid).toEqual([5])
  const { messages } = session.requests[0].body
  expect(messages.map(({ content: [block] }) => block.text?.slice(0, 6) ?? Object.keys(block)[0])).toEqual([
    ...['First.', 'Noted.', 'Again.', 'Noted.'],
    ...['Pay 5.', 'toolUse', 'toolResult'],
  ])
  expect(messages[0].content[1].image.source.bytes).toBe('AQID')
})
