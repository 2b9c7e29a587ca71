// Resumes that race, crash, or come with state or an identity that is not the approval's.
import assert from 'node:assert/strict'
import { proceed } from '@reins/core'
import { asker, type Cases, calls, onCall, pay, say } from './rig.ts'

export const RESUMES: Cases = {
  async 'racing resumers, and one that comes later with the old state, give one run'(rig) {
    rig.begin([calls(pay(1))], [asker])
    const [approval] = await rig.pause()
    const saved = await rig.save()
    await Promise.allSettled([rig.load(saved), rig.load(saved)].map((agent) => agent.resume([say(approval, true)])))
    rig.load(saved)
    await rig.resume([say(approval, true)])
    rig.assertRan('pay 1')
  },

  async 'a death inside an approved tool leaves it in doubt, with no second run'(rig) {
    const entered = Promise.withResolvers<void>()
    const dies = rig.tool('pay', () => new Promise(() => entered.resolve()))
    rig.begin([calls(pay(1))], [asker], { tools: [dies] })
    const [approval] = await rig.pause()
    const saved = await rig.save()
    await Promise.race([entered.promise, rig.resume([say(approval, true)])])
    rig.load(saved, undefined, { tools: [rig.tool('pay')] })
    await rig.resume([say(approval, true)])
    rig.assertRan('pay 1')
    assert.equal((await rig.gate.get(approval.id))?.status, 'running')
  },

  async 'a yes through the host cannot replace a no that was recorded elsewhere'(rig) {
    rig.begin([calls(pay(1))], [asker])
    const [approval] = await rig.pause()
    await rig.decide(approval, false)
    await rig.resume([say(approval, true)])
    rig.assertRan()
  },

  async 'arguments that were edited in the saved state do not run'(rig) {
    rig.begin([calls(pay(10_101.5))], [asker])
    const [approval] = await rig.pause()
    rig.load((await rig.save()).replaceAll('10101.5', '99999.5'))
    await rig.resume([say(approval, true)])
    assert.ok(!rig.ran.includes('pay 99999.5'), 'The edited call ran.')
  },

  async 'an approval that was never issued runs nothing'(rig) {
    rig.begin([calls(pay(1))], [asker])
    const [approval] = await rig.pause()
    const saved = await rig.save()
    const id = approval.id.replace(/[0-9a-f]{8}/, 'abcdef12')
    for (const state of [saved, saved.replaceAll(approval.id, id)]) {
      rig.load(state, [onCall('asker', () => proceed())])
      await rig.resume([{ id, response: true }])
    }
    rig.assertRan()
  },

  async 'another principal or session cannot resume an approval'(rig) {
    rig.begin([calls(pay(1))], [asker], { principal: 'owner' })
    const [approval] = await rig.pause()
    const saved = await rig.save()
    for (const setup of [{ principal: 'stranger' }, { sessionId: 'other' }]) {
      rig.load(saved, undefined, setup)
      await rig.resume([say(approval, true)])
    }
    rig.assertRan()
  },
}
