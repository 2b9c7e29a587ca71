import assert from 'node:assert/strict'
import { deny, proceed } from '@reins/core'
import { asker, type Cases, call, calls, onCall, pay, say } from './rig.ts'
import { delegate, withClerk } from './shared-steps.ts'
import { assertEnds, waiting } from './stops.ts'

export const SUB_AGENTS: Cases = {
  async "a sub-agent's calls meet the parent's handlers and principal"(rig) {
    const no = onCall('no', ({ toolUse, agentPath, principal }) =>
      toolUse.name === 'pay' ? deny(`Not for ${principal} at depth ${agentPath.length}.`) : proceed(),
    )
    rig.begin([delegate(), calls(pay(1), call('look')), 'Could not pay.'], [no], withClerk(rig, ['pay', 'look']))
    assertEnds(await rig.send(), 'finished', /^Done\.$/)
    assert.match(rig.requests[2]?.told ?? '', /DENIED: Not for u1 at depth 1\./)
    assert.match(rig.told, /Could not pay\./)
    rig.assertRan('look')
  },

  async "a sub-agent's pause rises, and resumes after a restart with one run and no second prompt"(rig) {
    rig.begin([delegate(), calls(call('look')), calls(pay(1)), 'Paid.'], [asker], withClerk(rig, ['pay', 'look']))
    const [approval] = await rig.pause()
    assert.equal(approval.toolUse.name, 'pay')
    await rig.restart()
    assertEnds(await rig.resume([say(approval, true)]), 'finished', /^Done\.$/)
    rig.assertRan('look', 'pay 1')
    assert.match(rig.requests[3]?.told ?? '', /pay ok/)
    assert.match(rig.told, /Paid\./)
    assert.equal(rig.requests.length, 5)
  },

  async "a sub-agent's parallel approvals can be answered in part, from elsewhere"(rig) {
    rig.begin([delegate(), calls(pay(1), pay(2)), 'Paid one.'], [asker], withClerk(rig))
    const [first, second] = await rig.pause(2)
    await rig.decide(first, true)
    assert.equal(waiting(await rig.resume(), 1)[0].id, second.id)
    await rig.decide(second, false)
    await rig.restart()
    assertEnds(await rig.resume(), 'finished')
    rig.assertRan('pay 1')
  },

  async 'after a new message, the model is told what the sub-agent had already run'(rig) {
    rig.begin([delegate(), calls(pay(1)), calls(pay(2))], [asker], withClerk(rig))
    await rig.decide((await rig.pause())[0], true)
    waiting(await rig.resume(), 1)
    await rig.restart()
    assertEnds(await rig.send('Never mind.'), 'finished')
    assert.match(JSON.stringify(rig.requests.at(-1)?.body), /did not finish.*sub-agents ran pay/)
    rig.assertRan('pay 1')
  },

  async 'a handler that throws inside a sub-agent fails the parent'(rig) {
    const broken = onCall('broken', (e) => (e.toolUse.name === 'pay' ? Promise.reject(new Error('hush')) : proceed()))
    rig.begin([delegate(), calls(pay(1))], [broken], withClerk(rig))
    assertEnds(await rig.send(), 'failed', /broken/)
    assert.equal(rig.requests.length, 2)
    rig.assertRan()
  },
}
