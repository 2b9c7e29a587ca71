import { openaiAgentsHost } from '../../../apps/simulator/src/hosts/openai-agents.ts'
import { describeAdapter } from './describe-adapter.ts'

describeAdapter('OpenAI Agents', openaiAgentsHost, {
  'an approved call whose tool is gone ends blocked':
    'The SDK cannot load a run state without its tools. Its error names the tool, and the answer stands.',
  'after a new message, the model is told what the sub-agent had already run':
    'A new message closes open calls from the history, which names no record. The model reads only that there was no result.',
})
