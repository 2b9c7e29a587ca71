import { createGate } from '@reins/core'
import { redact } from '@reins/handlers'

const gate = createGate({ handlers: [redact({ at: ['results'], patterns: { token: /\btok_\w+/ } })] })
const run = await gate.open({ sessionId: 'chat-1', invocationId: 'message-1' })
const outcome = await run.execute({ name: 'lookup', toolUseId: 'call-1', input: {} }, () => 'a@example.com tok_42')
if (outcome.kind === 'done') console.log(outcome.result) // [email] [token]
