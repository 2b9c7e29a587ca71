import { langchainHost } from '../../../apps/simulator/src/hosts/langchain.ts'
import { describeAdapter } from './describe-adapter.ts'

describeAdapter('LangChain', langchainHost, {
  'a yes for an id that the pause does not hold is refused': {
    why: 'The graph ignores the answer and pauses again.',
    error: /^AssertionError: The invocation ended paused, not finished/,
  },
  'an approval that was never issued runs nothing': {
    why: 'The adapter pauses again without saying why.',
    error: /^AssertionError: The invocation ended paused, not finished/,
  },
  'arguments that were edited in the saved state do not run': {
    why: 'The adapter pauses again without saying why.',
    error: /^AssertionError: The invocation ended paused, not finished/,
  },
})
