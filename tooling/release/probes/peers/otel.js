import assert from 'node:assert/strict'
import { trace } from '@opentelemetry/api'
import { otelAudit } from '@reins/handlers/otel'
import { paysOnlyTheSmallOne } from '../refunds.js'

export async function probe() {
  const spans = []
  const startSpan = (...args) => {
    spans.push(args)
    return trace.getTracer('probe').startSpan(...args)
  }
  await paysOnlyTheSmallOne({ onDecision: otelAudit({ tracer: { startSpan } }) })
  assert.match(JSON.stringify(spans), /deny/)
}
