import { bedrockHost } from '../src/hosts/bedrock.ts'
import { describeAdapter } from './adapter-suite.ts'

describeAdapter('Bedrock', bedrockHost)
