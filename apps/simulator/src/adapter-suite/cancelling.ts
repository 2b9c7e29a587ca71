import assert from 'node:assert/strict'
import { setTimeout as sleep } from 'node:timers/promises'
import { confirm, proceed } from '@reins/core'
import { type Cases, calls, onCall, pay } from './rig.ts'
import { assertLeft } from './stops.ts'

export const CANCELLING: Cases = {
  async 'no tool starts behind a caller that has stopped reading or cancelled'(rig) {
    const cancel = new AbortController()
    const left = Promise.withResolvers<void>()
    const slow = onCall('slow', async () => {
      if (!rig.streaming) cancel.abort()
      else await Promise.race([left.promise.then(() => sleep(30)), sleep(2000, undefined, { ref: false })])
      return proceed()
    })
    const onOutput = (output: string) => {
      if (!rig.streaming || !output.includes('Paying')) return true
      left.resolve()
      return false
    }
    rig.begin([{ text: ['Paying'], ...calls(pay(1)) }], [slow])
    assertLeft(await rig.send('Go.', { signal: cancel.signal, onOutput }))
    await sleep(100)
    rig.assertRan()
  },

  async 'cancelling while an inline prompt is open beats a later yes'(rig) {
    const cancel = new AbortController()
    const ask = async () => {
      cancel.abort()
      await sleep(10)
      return true
    }
    rig.begin([calls(pay(1))], [onCall('inline', () => confirm('Pay?', { ask }))])
    assertLeft(await rig.send('Go.', { signal: cancel.signal }))
    await sleep(50)
    assert.ok(cancel.signal.aborted, 'Nobody was asked.')
    rig.assertRan()
  },
}
