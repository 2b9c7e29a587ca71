import { strandsHost } from '../../../apps/simulator/src/hosts/strands.ts'
import { describeAdapter } from './describe-adapter.ts'

describeAdapter('Strands', strandsHost, {
  'a yes for an id that the pause does not hold is refused': {
    why: 'Strands refuses it first, with an error of its own.',
    error: /^Error: interrupt_id=.*no interrupt found/,
  },
})
