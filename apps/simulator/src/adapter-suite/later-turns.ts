// What the model reads of a call on later turns is what happened to it.
import assert from 'node:assert/strict'
import type { Approval } from '@reins/core'
import { asker, type Cases, calls, pay, type Rig, say } from './rig.ts'
import { dieInsideTool } from './shared-steps.ts'
import { assertEnds, assertTold } from './stops.ts'

function dieAfterYes(rig: Rig, edit?: { amount: number }): Promise<Approval> {
  return dieInsideTool(rig, async (approval) => {
    await rig.decide(approval, true, { input: edit })
    return rig.resume()
  })
}

export const LATER_TURNS: Cases = {
  async 'a call that a new message cancels is said to be cancelled for that reason'(rig) {
    rig.begin([calls(pay(1))], [asker])
    await rig.pause()
    assertEnds(await rig.send('Never mind.'), 'finished')
    assert.match(rig.read, /CANCELLED: the call did not run\. Reason: the user sent a new message/)
  },

  async 'a call that ran before its framework could save is not reported as cancelled'(rig) {
    rig.begin([calls(pay(1))], [asker])
    const [approval] = await rig.pause()
    const saved = await rig.save()
    // The process dies once the tool's result is in the ledger.
    let isDead = false
    rig.failsWrite = (value) => {
      const wasDead = isDead
      isDead ||= value.includes('"status":"done"')
      return wasDead
    }
    const stop = await rig.resume([say(approval, true)])
    if (stop.error) assertEnds(stop, 'failed', /connection reset/)
    else assertEnds(stop, 'finished')
    rig.failsWrite = () => false
    rig.load(saved)
    assertEnds(await rig.send('Did that go through?'), 'finished')
    assert.match(rig.read, /pay ok/)
    assert.doesNotMatch(rig.read, /CANCELLED/)
    rig.assertRan('pay 1')
  },

  async 'the model knows of an edit on every later turn'(rig) {
    rig.begin([calls(pay(900))], [asker])
    await rig.decide((await rig.pause())[0], true, { input: { amount: 123.5 } })
    assertTold(await rig.resume(), /123\.5/)
    for (const message of ['How much?', 'Sure?']) {
      await rig.restart()
      assertEnds(await rig.send(message), 'finished')
      assert.equal(rig.read.match(/The approver edited amount[^}]*123\.5/g)?.length, 1, rig.read)
    }
  },

  async 'the model hears a reconciliation, and the edit, although the user wrote first'(rig) {
    const { id } = await dieAfterYes(rig, { amount: 123.5 })
    assertEnds(await rig.send('Hello?'), 'finished')
    assert.match(rig.read, /IN_DOUBT/)
    await rig.gate.reconcile(id, { by: 'lead', ran: true, result: 'Receipt 77.' })
    for (const message of ['And now?', 'Thanks.']) {
      await rig.restart()
      assertEnds(await rig.send(message), 'finished')
      assert.match(rig.read, /Receipt 77\..*123\.5/)
      assert.doesNotMatch(rig.read, /IN_DOUBT/)
    }
    rig.assertRan('pay 123.5')
  },

  async 'the model hears that a call in doubt did not run'(rig) {
    const { id } = await dieAfterYes(rig)
    assertEnds(await rig.send('Hello?'), 'finished')
    await rig.gate.reconcile(id, { by: 'lead', ran: false, reason: 'The bank has no trace of it.' })
    assertEnds(await rig.send('And now?'), 'finished')
    assert.match(rig.read, /did not run.*The bank has no trace of it/)
  },
}
