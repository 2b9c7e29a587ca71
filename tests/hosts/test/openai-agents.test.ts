import { openaiAgentsHost } from '../../../apps/simulator/src/hosts/openai-agents.ts'
import { describeAdapter } from './describe-adapter.ts'

describeAdapter('OpenAI Agents', openaiAgentsHost, {
  'a yes for an id that the pause does not hold is refused': {
    why: 'A run state takes answers only for its own items, so this one cannot be given.',
    error: /^AssertionError: The invocation ended paused, not finished/,
  },
})
