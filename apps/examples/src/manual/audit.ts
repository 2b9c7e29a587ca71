import { createGate } from '@reins/core'
import { denyTools, jsonLinesAudit, redactor, shadow } from '@reins/handlers'
import { otelAudit } from '@reins/handlers/otel'

const gate = createGate({
  handlers: [shadow(denyTools({ tools: 'email' }))],
  onDecision: [jsonLinesAudit({ to: 'audit.jsonl', input: await redactor() }), otelAudit()],
})
const run = await gate.open({ sessionId: 'chat-1', invocationId: 'message-1' })
await run.execute({ name: 'email', toolUseId: 'call-1', input: { to: 'a@example.com' } }, () => 'Sent.')
