// What goes wrong between an answer and the run: a failing store, a deploy, a bad edit, a session that is erased.
import assert from 'node:assert/strict'
import { proceed } from '@reins/core'
import { asker, type Cases, call, calls, onCall, pay, type Rig, say } from './rig.ts'
import { delegate, withClerk } from './shared-steps.ts'
import { assertEnds, assertRefused, assertTold, waiting } from './stops.ts'

const isClaimOfPay = (value: string): boolean => value.includes('"status":"running"') && value.includes('"name":"pay"')

async function resumesAfterStoreFailure(rig: Rig): Promise<void> {
  const [approval] = await rig.pause()
  const saved = await rig.save()
  await rig.decide(approval, true)
  const asked = rig.requests.length
  rig.failsWrite = isClaimOfPay
  assertEnds(await rig.resume(), 'failed', /connection reset/)
  assert.equal(rig.requests.length, asked, 'The model was told of a call that can still run.')
  rig.failsWrite = () => false
  rig.load(saved)
  assertEnds(await rig.resume(), 'finished')
  rig.assertRan('pay 1')
}

async function endsBlockedAfterDeploy(rig: Rig, setup: Parameters<Rig['restart']>[1], told: RegExp): Promise<void> {
  rig.begin([calls(pay(500))], [asker])
  const [approval] = await rig.pause()
  await rig.decide(approval, true)
  await rig.restart(undefined, setup)
  assertTold(await rig.resume(), told)
  rig.assertRan()
  assert.equal((await rig.gate.get(approval.id))?.status, 'blocked')
}

export const RECOVERY: Cases = {
  async 'a store failure on resume fails the invocation, and resuming again runs the call'(rig) {
    rig.begin([calls(pay(1))], [asker])
    await resumesAfterStoreFailure(rig)
  },

  async "a store failure on a sub-agent's resume leaves its parent paused too"(rig) {
    rig.begin([delegate(), calls(pay(1)), 'Paid.'], [asker], withClerk(rig))
    await resumesAfterStoreFailure(rig)
  },

  async "a store failure on one call's resume does not cost the yes of the call beside it"(rig) {
    const subAgents = [{ name: 'clerk', tools: [rig.tool('delete')] }]
    rig.begin([calls(pay(1), call('clerk', { input: 'Delete it.' })), calls(call('delete'))], [asker], { subAgents })
    assertEnds(await rig.send(), 'paused')
    for await (const approval of rig.gate.pending()) await rig.decide(approval, true)
    rig.failsWrite = isClaimOfPay
    assertEnds(await rig.resume(), 'failed', /connection reset/)
    rig.failsWrite = () => false
    assertEnds(await rig.resume(), 'finished')
    rig.assertRan('pay 1', 'delete')
  },

  async 'an approved call whose tool is gone ends blocked'(rig) {
    await endsBlockedAfterDeploy(rig, { tools: [rig.tool('look')] }, /unknown tool|not found|not a valid tool/i)
  },

  async 'an approved call that the schema now refuses ends blocked'(rig) {
    const inputSchema = { type: 'object', properties: { amount: { type: 'number', maximum: 100 } } }
    await endsBlockedAfterDeploy(rig, { tools: [{ ...rig.tool('pay'), inputSchema }] }, /Invalid arguments.*amount/s)
  },

  async 'an edit that the schema refuses asks again and says why'(rig) {
    rig.begin([calls(pay(500))], [asker])
    await rig.decide((await rig.pause())[0], true, { input: { amount: 'five' } })
    const [again] = waiting(await rig.resume(), 1)
    assert.match(again.prompt, /not applied.*amount/s)
    await rig.decide(again, true, { input: { amount: 5 } })
    await rig.restart()
    assertEnds(await rig.resume(), 'finished')
    rig.assertRan('pay 5')
  },

  async "the user's no, after someone else's yes, cancels the call"(rig) {
    rig.begin([calls(pay(1))], [asker])
    const [approval] = await rig.pause()
    await rig.decide(approval, true)
    assertEnds(await rig.resume([say(approval, false)]), 'finished')
    assert.equal((await rig.gate.get(approval.id))?.status, 'cancelled')
    rig.assertRan()
  },

  async 'a call that is passed once is recorded, and the next message is judged as usual'(rig) {
    const seen: number[] = []
    const once = onCall('once', () => proceed({ once: true }), {
      beforeInvocation: () => {
        seen.push(rig.ran.length)
        return proceed()
      },
    })
    rig.begin([calls(pay(1)), 'Paid.', calls(pay(2))], [once])
    for (const message of ['Pay.', 'Again.']) assertEnds(await rig.send(message), 'finished')
    rig.assertRan('pay 1', 'pay 2')
    assert.deepEqual(seen, [0, 1])
    assert.equal((await rig.gate.list({ status: 'ended' })).approvals.length, 2)
  },

  async "forgetting a session erases the adapter's records too, and its approved call stays unrun"(rig) {
    rig.begin([delegate('Settle order 31337.'), calls(pay(31_337))], [asker], withClerk(rig))
    const [approval] = await rig.pause()
    await rig.decide(approval, true)
    assert.match(await rig.stored(), /31337/)
    await rig.gate.forget(approval.sessionId)
    assert.doesNotMatch(await rig.stored(), /31337[^0-9a-f-]/)
    await rig.restart()
    assertRefused(await rig.resume([say(approval, true)]), /DENIED.*cancelled/)
    rig.assertRan()
  },
}
