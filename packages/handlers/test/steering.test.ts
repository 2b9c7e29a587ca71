import { expect, test } from 'vitest'
import { steering } from '../src/index.ts'
import { rig, said } from './gate-rig.ts'
import { catchWarnings } from './warnings.ts'

const lenient = steering({ guidance: 'Be careful.', onError: 'proceed' })

test('onError "proceed" lets no call run when the gate gives up on the judge', async () => {
  const { call, ran } = rig([lenient], { timeoutMs: 5, judge: () => new Promise(() => undefined) })
  expect((await call('pay')).kind).toBe('blocked')
  expect(ran).toEqual([])
})

test('onError "proceed" passes an answer that could not be judged, with a warning', async () => {
  const warned = catchWarnings()
  const run = await rig([lenient], { judge: async () => 'No idea.' }).open()
  const stopData = { message: said('assistant', 'Hi'), stopReason: 'endTurn' }
  expect((await run.afterModelCall({ stopData })).kind).toBe('proceed')
  expect(warned.map(({ code }) => code)).toEqual(['REINS_CLASSIFIER_FAILED'])
})
