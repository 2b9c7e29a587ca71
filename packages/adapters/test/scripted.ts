import { confirm, proceed } from '@reins/core'

// The simulator's scripted models. It depends on this package, so they are imported by path and not as a dependency.
export { asker, call, calls, onCall, pay } from '../../../apps/simulator/src/adapter-suite/rig.ts'
export { serve } from '../../../apps/simulator/src/model/msw.ts'
export { openaiService } from '../../../apps/simulator/src/model/openai/service.ts'
export { Script } from '../../../apps/simulator/src/model/script.ts'
export { scriptedModel } from '../../../apps/simulator/src/model/scripted-model.ts'

/** A turn in which the model repeats what it was last told. */
export const echo = ({ told }) => told

export const payAsker = {
  name: 'asker',
  beforeToolCall: ({ toolUse }) => (toolUse.name === 'pay' ? confirm('Pay?') : proceed()),
}
