import { createGate, type Gate } from '@reins/core'
import { jsonLinesAudit, redactor } from '@reins/handlers'
import { otelAudit } from '@reins/handlers/otel'
import config from './audit.config.ts'

export async function auditedGate(file: string): Promise<Gate> {
  const clean = await redactor()
  return createGate({
    handlers: config.handlers,
    onDecision: [jsonLinesAudit({ to: file, input: clean, text: clean }), otelAudit()],
  })
}
