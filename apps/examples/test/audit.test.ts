import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { trace } from '@opentelemetry/api'
import { BasicTracerProvider, InMemorySpanExporter, SimpleSpanProcessor } from '@opentelemetry/sdk-trace-base'
import { expect, test } from 'vitest'
import { auditedGate } from '../src/audit.ts'
import { emptyFolder } from './empty-folder.ts'

test('the audit example records the shadow’s verdict and who approved', async () => {
  const folder = emptyFolder()
  const gate = await auditedGate(join(folder, 'audit.jsonl'))
  const exporter = new InMemorySpanExporter()
  trace.setGlobalTracerProvider(new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }))
  const refund = async () =>
    (await gate.open({ sessionId: 's', invocationId: 'i' })).execute(
      { name: 'refund', toolUseId: 't', input: { order: 'A1' } },
      () => 'Refunded.',
    )
  await gate.decide((await refund()).approval.id, { response: true, by: 'finance', reason: 'Ask a@example.com' })
  await refund()
  const lines = readFileSync(join(folder, 'audit.jsonl'), 'utf8').trimEnd().split('\n').map(JSON.parse)
  expect(lines[0]).toMatchObject({ handler: 'shadow:deny-tools:refund', action: 'proceed', would: 'deny' })
  expect(lines.at(-1)).toMatchObject({ input: { order: 'A1' }, answers: [{ by: 'finance', reason: 'Ask [email]' }] })
  expect(exporter.getFinishedSpans().at(-1).attributes['reins.answered_by']).toEqual(['finance'])
})
