import assert from 'node:assert/strict'
import { confirm, proceed } from '@reins/core'
import { type Cases, call, calls, onCall, pay, say } from './rig.ts'
import { delegate, withClerk } from './shared-steps.ts'
import { assertEnds, assertTold, waiting } from './stops.ts'

const twoInFinance = onCall('finance', ({ toolUse }) =>
  toolUse.name === 'pay' ? confirm('Pay?', { approvers: { roles: ['finance'], count: 2 } }) : proceed(),
)

const from = (by: string) => ({ by, roles: ['finance'] })

export const APPROVERS: Cases = {
  async "the requester's yes through the host is refused, and the pause stays open for the approvers"(rig) {
    rig.begin([calls(call('look'), pay(5))], [twoInFinance], { principal: 'u1' })
    const [approval] = await rig.pause()
    const paused = await rig.save()
    const refused = await rig.resume([say(approval, true)])
    assertEnds(refused, 'failed', /u1 asked for this call.*waits for 2 people with the role finance/)
    await rig.decide(approval, true, from('f1'))
    const kept = await rig.save()
    assert.equal(waiting(await rig.resume(), 1)[0].id, approval.id)
    await rig.decide(approval, true, from('f2'))
    rig.load(kept)
    assertTold(await rig.resume(), /pay ok/)
    rig.load(paused)
    assertEnds(await rig.resume(), 'finished')
    rig.assertRan('look', 'pay 5')
  },

  async "a rule binds a gate that has lost its handlers, and the requester's no withdraws the call"(rig) {
    rig.begin([calls(pay(5))], [twoInFinance], { principal: 'u1' })
    const [approval] = await rig.pause()
    await rig.restart([])
    assertEnds(await rig.resume([say(approval, true)]), 'failed', /may not approve/)
    assertTold(await rig.resume([say(approval, false)]), /CANCELLED/)
    assert.equal((await rig.gate.get(approval.id))?.status, 'cancelled')
    rig.assertRan()
  },

  async "an approver's edit needs the full count again, and then runs from the pause that showed the original"(rig) {
    rig.begin([calls(pay(5))], [twoInFinance], { principal: 'u1' })
    const [approval] = await rig.pause()
    await rig.decide(approval, true, from('f1'))
    const edited = await rig.decide(approval, true, { ...from('f2'), input: { amount: 3 } })
    await rig.restart()
    assert.deepEqual(waiting(await rig.resume(), 1)[0].toolUse.input, { amount: 3 })
    await rig.decide(edited, true, from('f1'))
    await rig.restart()
    assertTold(await rig.resume(), /pay ok/)
    rig.assertRan('pay 3')
  },

  async "a sub-agent's call waits for the approvers, whatever the requester says"(rig) {
    const turns = [delegate(), calls(pay(1)), 'Paid.']
    rig.begin(turns, [twoInFinance], withClerk(rig))
    const [approval] = await rig.pause()
    assertEnds(await rig.resume([say(approval, true)]), 'failed', /may not approve/)
    await rig.decide(approval, true, from('f1'))
    await rig.decide(approval, true, from('f2'))
    await rig.restart()
    assertTold(await rig.resume(), /Paid\./)
    rig.assertRan('pay 1')
  },
}
