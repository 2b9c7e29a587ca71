import { openaiAgentsHost } from '../src/hosts/openai-agents.ts'
import { describeAdapter } from './adapter-suite.ts'

describeAdapter('OpenAI Agents', openaiAgentsHost, {
  'an approved call whose tool is gone ends blocked':
    'The SDK cannot load a run state without its tools. Its error names the tool, and the answer stands.',
})
