import { openaiAgentsHost } from '../src/hosts/openai-agents.ts'
import { describeAdapter } from './adapter-suite.ts'

describeAdapter('OpenAI Agents', openaiAgentsHost)
