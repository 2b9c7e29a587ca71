import { strandsHost } from '../src/hosts/strands.ts'
import { describeAdapter } from './adapter-suite.ts'

describeAdapter('Strands', strandsHost)
