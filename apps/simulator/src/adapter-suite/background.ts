import assert from 'node:assert/strict'
import { type Approval, confirm, proceed } from '@reins/core'
import { type Cases, call, calls, onCall, pay, type Rig, say } from './rig.ts'
import { delegate, withClerk } from './shared-steps.ts'
import { assertEnds, assertTold } from './stops.ts'

const later = onCall('later', ({ toolUse: { name } }) => {
  if (name === 'pay') return confirm('Pay?', { approvers: { roles: ['finance'] }, background: true })
  return name === 'delete' ? confirm('Delete?') : proceed()
})

const FINANCE = { roles: ['finance'] }
const AWAITING = /AWAITING_APPROVAL: /

async function onlyWaiting(rig: Rig): Promise<Approval> {
  const found: Approval[] = []
  for await (const approval of rig.gate.pending()) if (approval.background) found.push(approval)
  assert.equal(found.length, 1, `${found.length} background calls wait, not 1.`)
  return found[0] as Approval
}

/** As a worker would. */
async function runInWorker(rig: Rig, { id }: Approval): Promise<void> {
  const { approval, stuck } = await rig.gate.outbox.run(id, [{ ...rig.tool('pay'), parse: (input) => input }])
  assert.equal(approval.status, 'done', stuck ?? approval.message)
}

export const BACKGROUND: Cases = {
  async 'the conversation goes on while a background call waits, and every later request shows its result'(rig) {
    rig.begin([calls(pay(5)), 'Asked.', 'Not yet.', 'Soon.'], [later], { principal: 'u1' })
    assertTold(await rig.send(), AWAITING)
    assert.doesNotMatch(rig.read, /"status":"error"/)
    assert.doesNotMatch(rig.shown.join('\n'), /denied/i)
    const approval = await onlyWaiting(rig)
    assertEnds(await rig.send('Any news?'), 'finished')
    await rig.decide(approval, true, FINANCE)
    await rig.restart()
    assertEnds(await rig.send('And now?'), 'finished')
    rig.assertRan()
    await runInWorker(rig, approval)
    for (const message of ['Now?', 'Thanks.']) {
      assertEnds(await rig.send(message), 'finished')
      assert.match(rig.read, /pay ok/)
      assert.doesNotMatch(rig.read, AWAITING)
      await rig.restart()
    }
    rig.assertRan('pay 5')
  },

  async 'repeats of a background call join it, and do not count as blocked turns'(rig) {
    const turns = [calls(pay(5), pay(5)), calls(pay(5)), calls(pay(5)), 'Asked.', calls(pay(5))]
    rig.begin(turns, [later], { principal: 'u1', options: { maxBlockedTurns: 2 } })
    assertEnds(await rig.send(), 'finished', /^Asked\.$/)
    await rig.restart()
    assertTold(await rig.send('Try again.'), AWAITING)
    await rig.decide(await onlyWaiting(rig), false, { ...FINANCE, reason: 'Wrong customer.' })
    assertEnds(await rig.send('Well?'), 'finished')
    assert.match(rig.read, /CONFIRMATION_FAILED.*Wrong customer\./)
    assert.doesNotMatch(rig.read, AWAITING)
    rig.assertRan()
  },

  async 'a background call outlasts the pause of its sibling, and the model learns of an edit'(rig) {
    rig.begin([calls(pay(5), call('delete'), call('look'))], [later], { principal: 'u1' })
    const [deletion] = await rig.pause()
    const payment = await onlyWaiting(rig)
    await rig.restart()
    await runInWorker(rig, await rig.decide(payment, true, { ...FINANCE, input: { amount: 3 } }))
    assertTold(await rig.resume([say(deletion, true)]), /pay ok/)
    assert.match(rig.read, /edited.*amount/is)
    rig.assertRan('pay 3', 'delete', 'look')
  },

  async 'a new message cancels a paused call and spares the background call beside it'(rig) {
    rig.begin([calls(pay(5), call('delete'))], [later], { principal: 'u1' })
    await rig.pause()
    await rig.restart()
    assertEnds(await rig.send('Do not delete.'), 'finished')
    assert.match(rig.read, AWAITING)
    await runInWorker(rig, await rig.decide(await onlyWaiting(rig), true, FINANCE))
    assertEnds(await rig.send('Well?'), 'finished')
    assert.match(rig.read, /pay ok/)
    rig.assertRan('pay 5')
  },

  async "the main agent hears how a sub-agent's background call ended"(rig) {
    const turns = [delegate(), calls(pay(1)), 'It waits.']
    rig.begin(turns, [later], withClerk(rig))
    assertTold(await rig.send(), /It waits\./)
    const approval = await onlyWaiting(rig)
    assert.deepEqual(approval.agentPath, ['clerk'])
    await runInWorker(rig, await rig.decide(approval, true, FINANCE))
    await rig.restart()
    assertTold(await rig.send('Well?'), /pay ok/)
    rig.assertRan('pay 1')
  },
}
