import { strandsHost } from '../../../apps/simulator/src/hosts/strands.ts'
import { describeAdapter } from './describe-adapter.ts'

describeAdapter('Strands', strandsHost)
