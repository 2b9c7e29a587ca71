// A conversation that comes back in another copy: as the user typed it, from before a turn, or without its store.
import assert from 'node:assert/strict'
import { type BeforeInvocationEvent, type Handler, memoryStore, transform } from '@reins/core'
import { asker, type Cases, calls, pay, say } from './rig.ts'
import { replaceText } from './shared-steps.ts'
import { assertEnds, assertTold, waiting } from './stops.ts'

const mask: Handler = {
  name: 'mask',
  beforeInvocation: () => transform<BeforeInvocationEvent>(({ input }) => replaceText(input, 'hunter2', 'MASKED')),
}

export const COPIES: Cases = {
  async 'input that a Transform changed stays changed in a copy of the history that has it as typed'(rig) {
    rig.begin([], [mask])
    for (const message of ['My password is hunter2.', 'I said hunter2.', 'Thanks.']) {
      assertEnds(await rig.send(message), 'finished')
      rig.load((await rig.save()).replaceAll('MASKED', 'hunter2'))
    }
    assert.match(rig.read, /My password is MASKED.*I said MASKED.*Thanks/)
    assert.doesNotMatch(JSON.stringify(rig.requests.map(({ body }) => body)), /hunter2/)
  },

  async 'a turn that is generated again after a no asks again, and a yes runs the call'(rig) {
    rig.begin([calls(pay(1, 'same')), 'Not paid.', calls(pay(1, 'same'))], [asker])
    const before = await rig.save()
    assertTold(await rig.resume([say((await rig.pause())[0], false)]), /CONFIRMATION_FAILED/)
    rig.load(before)
    assertTold(await rig.resume([say((await rig.pause())[0], true)]), /pay ok/)
    rig.assertRan('pay 1')
  },

  async 'a turn that is generated again during its pause leaves one question'(rig) {
    rig.begin([calls(pay(1)), calls(pay(1))], [asker])
    const before = await rig.save()
    await rig.pause()
    rig.load(before)
    const [{ id }] = await rig.pause()
    const { approvals } = await rig.gate.list({ status: 'pending' })
    assert.deepEqual(
      approvals.map((approval) => approval.id),
      [id],
    )
  },

  async 'a resume from an older state, on which the model proposes another call, leaves one question'(rig) {
    rig.begin([calls(pay(1)), calls(pay(2)), calls(pay(3))], [asker])
    const [approval] = await rig.pause()
    const saved = await rig.save()
    waiting(await rig.resume([say(approval, true)]), 1)
    rig.load(saved)
    const [{ id }] = waiting(await rig.resume([say(approval, true)]), 1)
    const { approvals } = await rig.gate.list({ status: 'pending' })
    assert.deepEqual(
      approvals.map((each) => each.id),
      [id],
    )
    rig.assertRan('pay 1')
  },

  async 'a yes that comes with a state from before its call is not taken in silence'(rig) {
    rig.begin([calls(pay(1)), calls(pay(2))], [asker])
    const [first] = await rig.pause()
    const saved = await rig.save()
    const [second] = waiting(await rig.resume([say(first, true)]), 1)
    rig.load(saved)
    const stop = await rig.resume([say(first, true), say(second, true)])
    if (stop.error) assertEnds(stop, 'failed', /pause/)
    else assertEnds(stop, 'finished')
    // A framework's state may have no way to carry an answer to a call that it does not hold.
    const wasTaken = !stop.error && (await rig.gate.get(second.id))?.answer !== undefined
    rig.assertRan('pay 1', ...(wasTaken ? ['pay 2'] : []))
  },

  async 'a yes in a process that has another store fails, and runs once the store is right'(rig) {
    rig.begin([calls(pay(1))], [asker])
    const [approval] = await rig.pause()
    const saved = await rig.save()
    rig.load(saved, undefined, { options: { store: memoryStore() } })
    assertEnds(await rig.resume([say(approval, true)]), 'failed', /store/)
    rig.load(saved)
    assertTold(await rig.resume([say(approval, true)]), /pay ok/)
    rig.assertRan('pay 1')
  },
}
