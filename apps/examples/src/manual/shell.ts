import { createGate } from '@reins/core'
import { shellGuard } from '@reins/handlers/shell'

const guard = shellGuard({ tools: 'bash', readOnly: true, allow: ['npm test'], deny: ['rm'] })
const run = await createGate({ handlers: [guard] }).open({ sessionId: 'chat-1', invocationId: 'message-1' })
for (const command of ['npm test | tail', 'ls > files.txt', 'ls | xargs /bin/rm']) {
  const outcome = await run.review({ name: 'bash', toolUseId: 'call-1', input: { command } })
  console.log(outcome.kind) // ready, paused, blocked
}
