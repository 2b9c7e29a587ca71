import { expect, test } from 'vitest'
import { connect, textOf, YES } from './rig.ts'

const ASK_ALL = "[{ name: 'ask', beforeToolCall: () => confirm('Sure?') }]"

test("a question has the server's schema, and its edit runs", async () => {
  const g = await connect(2026, ASK_ALL)
  const { tools } = await g.client.listTools()
  const writing = g.call('write_file', { path: g.path('a.txt'), content: 'one' })
  const { id } = await g.asked()
  const { inputSchema, whyNoEdit } = await g.gate.inbox.get(id)
  expect([inputSchema, whyNoEdit]).toEqual([tools.find(({ name }) => name === 'write_file').inputSchema, undefined])
  await g.gate.decide(id, { ...YES, input: { path: g.path('a.txt'), content: 'two' } })
  await writing
  expect(g.read('a.txt')).toBe('two')
})

test('no edit is offered for a tool whose schema cannot be checked, since one blocks the call', async () => {
  const g = await connect(2025, ASK_ALL, { server: 'fixture' })
  const calling = g.call('unreadable', { to: 'a' })
  const { id } = await g.asked()
  expect((await g.gate.inbox.get(id)).whyNoEdit).toMatch(/no schema check/)
  await g.gate.decide(id, { ...YES, input: { to: 'b' } })
  expect(textOf(await calling)).toMatch(/^DENIED.*no schema check/)
})
