// What release 2 kept of calls and input that a session lacks. Never edit a fixture: see tooling/fixtures.ts.
import { Agent, assistant, MemorySession, user } from '@openai/agents'
import { memoryStore, transform } from '@reins/core'
import { expect, test } from 'vitest'
import { storeFixture } from '../../../../tooling/fixtures.ts'
import { asking, call, rig } from './rig.ts'

const stored = (name, write) =>
  storeFixture(`${import.meta.dirname}/../fixtures/release-2/openai-${name}.json`, memoryStore, write)

const sent = ({ requests }) => JSON.stringify(requests.at(-1).body.input)

test('a call that ran, and that a crash kept out of the session, has its real result', async () => {
  // With an output guardrail and such a rule, the SDK saves nothing of a paused turn.
  const agent = ({ pay }) =>
    new Agent({
      name: 'main',
      tools: [pay(), pay({ name: 'look', execute: () => 'seen' })],
      outputGuardrails: [{ name: 'ok', execute: async () => ({ tripwireTriggered: false }) }],
      toolUseBehavior: { stopAtToolNames: ['other'] },
    })
  const session = (initialItems, more = {}) =>
    Object.assign(new MemorySession({ sessionId: 's', initialItems }), { applyHistoryTransaction: undefined }, more)
  const { store, items } = await stored('unsaved-calls', async (store) => {
    const calls = ['look', 'pay'].map((name) => ({ name, input: { amount: 5 } }))
    const first = rig([{ calls }, 'Done.'], [asking('pay')], { store })
    const kept = session([])
    const paused = await first.run(agent(first), 'Pay 5.', { session: kept })
    const items = await kept.getItems()
    const dying = session(items, { addItems: () => Promise.reject(new Error('died')) })
    await expect(first.answer(paused, agent(first), [true], { session: dying })).rejects.toThrow('died')
    return { items }
  })
  const later = rig(['Yes.'], [asking('pay')], { store })
  await later.run(agent(later), 'Did it work?', { session: session(items) })
  expect([sent(later), later.ran]).toEqual([expect.stringContaining('paid'), []])
})

test('the mark on a paused history leads a new message to the call, which it cancels', async () => {
  const agent = ({ pay }) => new Agent({ name: 'main', tools: [pay()] })
  const { store, history } = await stored('marked-history', async (store) => {
    const first = rig([call('pay', { amount: 5 })], [asking('pay')], { store })
    return { history: (await first.run(agent(first), 'Pay 5.')).history }
  })
  const later = rig(['Fine.'], [asking('pay')], { store })
  await later.run(agent(later), [...history, user('Never mind.')])
  expect((await later.gate.list({ status: 'ended' })).approvals).toMatchObject([{ status: 'cancelled' }])
  expect([sent(later), later.ran]).toEqual([expect.stringContaining('new message'), []])
})

test('a message that was changed in a conversation without a name is judged again', async () => {
  const hide = ({ input: [{ content }] }) => (content[0].text = content[0].text.replace('hunter2', '[hidden]'))
  const handlers = [{ name: 'hide', beforeInvocation: () => transform(hide) }]
  const agent = new Agent({ name: 'main' })
  const typed = user('My password is hunter2.')
  const { store } = await stored('unnamed-input', async (store) => {
    await rig(['Noted.'], handlers, { store }).run(agent, [typed])
  })
  const later = rig(['No.'], handlers, { store })
  await later.run(agent, [typed, assistant('Noted.'), user('Do you know it?')])
  expect(sent(later)).toContain('My password is [hidden].')
})
