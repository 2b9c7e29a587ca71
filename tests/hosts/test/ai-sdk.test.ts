import { aiSdkHost } from '../../../apps/simulator/src/hosts/ai-sdk.ts'
import { describeAdapter } from './describe-adapter.ts'

describeAdapter('AI SDK', aiSdkHost, {
  'no tool starts behind a caller that has stopped reading or cancelled (streaming: true)': {
    why: 'streamText tees its stream, so a reader that leaves cancels nothing. Only abortSignal does.',
    error: /^AssertionError: The tools ran as \["pay 1"\]/,
  },
})
