// Resumes that race, crash, or come with state or an identity that is not the approval's.
import assert from 'node:assert/strict'
import { proceed } from '@reins/core'
import { asker, type Cases, calls, onCall, pay, say } from './rig.ts'
import { dieInsideTool } from './shared-steps.ts'
import { assertEnds, assertRefused, assertTold, type SeenStop } from './stops.ts'

const NO_MATCH = /DENIED: no approval matches/
const forge = (id: string): string => id.replace(/[0-9a-f]{8}/, 'abcdef12')

/** A host either stops at a call that is in doubt, or lets the model read of it. */
function assertInDoubt(stop: SeenStop): void {
  if (stop.ends === 'failed') assertEnds(stop, 'failed', /IN_DOUBT|running elsewhere/)
  else assertTold(stop, /IN_DOUBT/)
}

export const RESUMES: Cases = {
  async 'racing resumers, and one that comes later with the old state, give one run'(rig) {
    rig.begin([calls(pay(1))], [asker])
    const [approval] = await rig.pause()
    const saved = await rig.save()
    const resume = () => {
      rig.load(saved)
      return rig.resume([say(approval, true)])
    }
    const racers = await Promise.all([resume(), resume()])
    assert.ok(
      racers.some(({ ends }) => ends === 'finished'),
      'Neither resumer finished.',
    )
    for (const stop of racers) {
      // The loser may find the call still running, or the conversation already taken further.
      if (stop.ends === 'failed') assertEnds(stop, 'failed', /IN_DOUBT|running elsewhere|Another invocation went on/)
      else assertEnds(stop, 'finished')
    }
    assertEnds(await resume(), 'finished')
    rig.assertRan('pay 1')
  },

  async 'a death inside an approved tool leaves it in doubt, with no second run'(rig) {
    const approval = await dieInsideTool(rig, (asked) => rig.resume([say(asked, true)]))
    assertInDoubt(await rig.resume([say(approval, true)]))
    rig.assertRan('pay 1')
    assert.equal((await rig.gate.get(approval.id))?.status, 'running')
  },

  async 'a yes through the host cannot replace a no that was recorded elsewhere'(rig) {
    rig.begin([calls(pay(1))], [asker])
    const [approval] = await rig.pause()
    await rig.decide(approval, false)
    assertRefused(await rig.resume([say(approval, true)]), /CONFIRMATION_FAILED/, 'already_decided')
    rig.assertRan()
  },

  async 'arguments that were edited in the saved state do not run'(rig) {
    rig.begin([calls(pay(10_101.5))], [asker])
    const [approval] = await rig.pause()
    const saved = await rig.save()
    rig.load(saved.replaceAll('10101.5', '99999.5'))
    const stop = await rig.resume([say(approval, true)])
    if (saved.includes('10101.5')) {
      assertRefused(stop, NO_MATCH)
      rig.assertRan()
    } else {
      // This host keeps the call only in the gate's store, so nothing was edited.
      assertTold(stop, /pay ok/)
      rig.assertRan('pay 10101.5')
    }
  },

  async 'an approval that was never issued runs nothing'(rig) {
    rig.begin([calls(pay(1))], [asker])
    const [approval] = await rig.pause()
    const id = forge(approval.id)
    rig.load((await rig.save()).replaceAll(approval.id, id), [onCall('asker', () => proceed())])
    assertRefused(await rig.resume([{ id, response: true }]), NO_MATCH)
    rig.assertRan()
  },

  async 'a yes for an id that the pause does not hold is refused'(rig) {
    rig.begin([calls(pay(1))], [asker])
    const [approval] = await rig.pause()
    await rig.restart([onCall('asker', () => proceed())])
    assertRefused(await rig.resume([{ id: forge(approval.id), response: true }]), NO_MATCH)
    rig.assertRan()
  },

  async 'another principal or session cannot resume an approval'(rig) {
    rig.begin([calls(pay(1))], [asker], { principal: 'owner' })
    const [approval] = await rig.pause()
    const saved = await rig.save()
    for (const setup of [{ principal: 'stranger' }, { sessionId: 'other' }]) {
      rig.load(saved, undefined, setup)
      assertRefused(await rig.resume([say(approval, true)]), NO_MATCH)
    }
    rig.assertRan()
  },
}
