import assert from 'node:assert/strict'
import { type BeforeToolCallEvent, confirm, deny, proceed, transform } from '@reins/core'
import { asker, type Cases, call, calls, onCall, pay, say } from './rig.ts'
import { assertEnds, assertRefused, waiting } from './stops.ts'

const double = onCall('double', () =>
  transform<BeforeToolCallEvent>(({ toolUse: { input } }) => {
    input.amount = Number(input.amount) * 2
  }),
)

export const APPROVALS: Cases = {
  async "a Confirm is the host's own pause, and a yes through the host runs the call once"(rig) {
    rig.begin([calls(pay(5))], [asker], { principal: 'u1' })
    const [approval] = await rig.pause()
    const { sessionId, principal, prompt } = approval
    assert.deepEqual({ sessionId, principal, prompt }, { sessionId: 's', principal: 'u1', prompt: 'Run pay?' })
    rig.assertRan()
    assertEnds(await rig.resume([say(approval, true)]), 'finished', /^Done\.$/)
    rig.assertRan('pay 5')
    assert.match(rig.told, /pay ok/)
    assert.equal((await rig.gate.get(approval.id))?.status, 'done')
  },

  async 'a no through the host is recorded, even when the asking handler is gone'(rig) {
    rig.begin([calls(pay(5))], [asker])
    const [approval] = await rig.pause()
    await rig.restart([])
    assertEnds(await rig.resume([say(approval, false)]), 'finished')
    rig.assertRan()
    assert.match(rig.told, /CONFIRMATION_FAILED/)
    assert.equal((await rig.gate.get(approval.id))?.status, 'rejected')
  },

  async 'an unanswered call pauses again, even when the asking handler now proceeds'(rig) {
    rig.begin([calls(pay(5))], [asker])
    const [approval] = await rig.pause()
    await rig.restart([onCall('asker', () => proceed())])
    assert.equal(waiting(await rig.resume(), 1)[0].id, approval.id)
    assert.equal(rig.requests.length, 1)
    await rig.decide(approval, false, { reason: 'Wrong customer.' })
    assertEnds(await rig.resume(), 'finished')
    assert.match(rig.told, /CONFIRMATION_FAILED.*Wrong customer\./)
    rig.assertRan()
  },

  async 'an ungated and a gated call each run once across a restart, and both results are kept'(rig) {
    rig.begin([calls(call('look'), pay(5))], [asker])
    const [approval] = await rig.pause()
    await rig.restart()
    await rig.decide(approval, 'yes')
    assertEnds(await rig.resume(), 'finished')
    rig.assertRan('look', 'pay 5')
    assert.match(rig.told, /look ok/)
    assert.match(rig.told, /pay ok/)
  },

  async 'three calls answered yes, no, yes in parts run the first and third'(rig) {
    rig.begin([calls(pay(1), pay(2), pay(3))], [asker])
    const [first, second, third] = await rig.pause(3)
    const rest = waiting(await rig.resume([say(first, true)]), 2)
    assert.deepEqual(
      rest.map(({ id }) => id),
      [second.id, third.id],
    )
    await rig.restart()
    assertEnds(await rig.resume([say(second, false), say(third, true)]), 'finished')
    rig.assertRan('pay 1', 'pay 3')
    assert.equal(rig.requests.length, 2)
    assert.equal(rig.told.match(/pay ok|CONFIRMATION_FAILED/g)?.length, 3, rig.told)
  },

  async 'one id for two calls of a batch gives two approvals'(rig) {
    rig.begin([calls(pay(1, 'same'), call('delete', {}, 'same'))], [asker])
    const [paying, deleting] = await rig.pause(2)
    assertEnds(await rig.resume([say(paying, true), say(deleting, false)]), 'finished')
    rig.assertRan('pay 1')
  },

  async 'an approval does not cover the same call and id in a later turn or invocation'(rig) {
    const again = calls(pay(1, 'same'))
    rig.begin([again, again, 'Done.', again], [asker])
    const [first] = await rig.pause()
    const [second] = waiting(await rig.resume([say(first, true)]), 1)
    assert.notEqual(second.id, first.id)
    rig.assertRan('pay 1')
    assertEnds(await rig.resume([say(second, true)]), 'finished')
    await rig.pause()
    rig.assertRan('pay 1', 'pay 1')
  },

  async 'the person sees what runs, whichever side of the Confirm a Transform stands'(rig) {
    const turns = [calls(pay(10)), 'Done.']
    rig.begin([...turns, ...turns], [])
    for (const handlers of [
      [asker, double],
      [double, asker],
    ]) {
      await rig.restart(handlers)
      const [approval] = await rig.pause()
      assert.deepEqual(approval.toolUse.input, { amount: 20 })
      assertEnds(await rig.resume([say(approval, true)]), 'finished')
    }
    rig.assertRan('pay 20', 'pay 20')
  },

  async 'an edit runs if it fits the schema, and the model is told'(rig) {
    rig.begin([calls(pay(10), pay(20))], [asker])
    const [first, second] = await rig.pause(2)
    await rig.decide(first, true, { input: { amount: 4 } })
    await rig.decide(second, true, { input: { amount: 'all' } })
    await rig.decide(waiting(await rig.resume(), 1)[0], false)
    assertEnds(await rig.resume(), 'finished')
    rig.assertRan('pay 4')
    assert.match(rig.told, /edited amount/)
  },

  async 'an evaluate that resolves to false blocks a yes'(rig) {
    rig.begin([calls(pay(1))], [onCall('strict', () => confirm('Code?', { evaluate: async () => false }))])
    const [approval] = await rig.pause()
    assertEnds(await rig.resume([say(approval, true)]), 'finished')
    rig.assertRan()
  },

  async 'a further question pauses again, and the first answer does not answer it'(rig) {
    const code = onCall('code', () => confirm('Code?', { evaluate: (answer) => answer === '1234' }))
    rig.begin([calls(pay(1))], [asker, code])
    const [first] = await rig.pause()
    await rig.decide(first, first.prompt === 'Code?' ? '1234' : true)
    const [second] = waiting(await rig.resume(), 1)
    assert.notEqual(second.prompt, first.prompt)
    rig.assertRan()
    await rig.restart()
    await rig.decide(second, second.prompt === 'Code?' ? '1234' : true)
    assertEnds(await rig.resume(), 'finished')
    rig.assertRan('pay 1')
  },

  async "a tool's own question pauses, and it starts again with the answer and the same key"(rig) {
    const keys: string[] = []
    const look = rig.tool('look', (_, { idempotencyKey, interrupt }) => {
      keys.push(idempotencyKey)
      return `shelf ${interrupt({ name: 'shelf', reason: 'Which shelf?' })}`
    })
    rig.begin([calls(call('look'))], [asker], { tools: [look] })
    const [approval] = await rig.pause()
    await rig.restart()
    await rig.decide(approval, 'B7')
    assertEnds(await rig.resume(), 'finished')
    assert.match(rig.told, /shelf B7/)
    assert.deepEqual(keys, [keys[0], keys[0]])
  },

  async 'a call under a limit of one is counted once across its pause'(rig) {
    const once = onCall('once', ({ state }) => {
      if (state.invocation.get('used')) return deny('Only one.')
      state.invocation.set('used', true)
      return proceed()
    })
    rig.begin([calls(pay(1)), calls(pay(2))], [once, asker])
    const [approval] = await rig.pause()
    await rig.restart()
    assertEnds(await rig.resume([say(approval, true)]), 'finished')
    rig.assertRan('pay 1')
  },

  async 'a message in place of an answer cancels the call, and a late yes is refused'(rig) {
    rig.begin([calls(pay(1))], [asker])
    const [approval] = await rig.pause()
    const saved = await rig.save()
    await rig.restart()
    assertEnds(await rig.send('Never mind.'), 'finished')
    assert.match(rig.read, /CANCELLED.*Never mind\./s)
    await assert.rejects(rig.decide(approval, true), { code: 'cancelled' })
    rig.load(saved)
    assertRefused(await rig.resume([say(approval, true)]), /CANCELLED/, 'cancelled')
    rig.assertRan()
  },

  async 'a yes after the time limit runs nothing'(rig) {
    let now = 0
    rig.begin([calls(pay(1))], [asker], { options: { approvalTtlMs: 1000, now: () => now } })
    const [approval] = await rig.pause()
    now = 2000
    assertRefused(await rig.resume([say(approval, true)]), /CONFIRMATION_FAILED.*expired/, 'expired')
    rig.assertRan()
    assert.equal((await rig.gate.get(approval.id))?.status, 'expired')
  },

  async 'a model that repeats a rejected call gets one prompt and a bounded stop'(rig) {
    rig.begin(Array(9).fill(calls(pay(1))), [asker], { options: { maxBlockedTurns: 5 } })
    const [approval] = await rig.pause()
    assertEnds(await rig.resume([say(approval, false)]), 'blocked')
    assert.ok(rig.requests.length <= 6, `The model was asked ${rig.requests.length} times.`)
    rig.assertRan()
  },

  async 'trust outlasts the invocation and a restart'(rig) {
    const trusting = onCall('trusting', async (e) =>
      !e.asked && (await e.trusted()) ? proceed() : confirm('Pay?', { trust: {} }),
    )
    rig.begin([calls(pay(1)), 'Done.', calls(pay(2))], [trusting], { principal: 'u1' })
    await rig.decide((await rig.pause())[0], 'trust')
    assertEnds(await rig.resume(), 'finished')
    await rig.restart()
    assertEnds(await rig.send(), 'finished')
    rig.assertRan('pay 1', 'pay 2')
  },
}
