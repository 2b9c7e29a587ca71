import { bedrockHost } from '../../../apps/simulator/src/hosts/bedrock.ts'
import { describeAdapter } from './describe-adapter.ts'

describeAdapter('Bedrock', bedrockHost)
