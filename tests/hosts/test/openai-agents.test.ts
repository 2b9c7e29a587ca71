import { openaiAgentsHost } from '../../../apps/simulator/src/hosts/openai-agents.ts'
import { describeAdapter } from './describe-adapter.ts'

describeAdapter('OpenAI Agents', openaiAgentsHost, {
  'an approved call whose tool is gone ends blocked': {
    why: 'The SDK cannot load a run state without its tools. Its error names the tool, and the answer stands.',
    error: /^UserError: Tool pay not found/,
  },
  'a yes for an id that the pause does not hold is refused': {
    why: 'A run state takes answers only for its own items, so this one cannot be given.',
    error: /^AssertionError: The invocation ended paused, not finished/,
  },
})
