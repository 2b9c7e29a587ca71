// Fills in what release 1 did not store about a call that waits.
import type { ToolInput } from '../api/values.ts'
import { schemaCheckOf } from '../evaluation/schema.ts'
import { withChanges } from '../evaluation/schema-change.ts'
import { type CallRecord, isFromRelease1 } from '../ledger/call-record.ts'
import type { Call } from './call.ts'
import { schemaPatchFor } from './record.ts'

export async function upgraded(call: Call, record: CallRecord): Promise<CallRecord> {
  if (!isFromRelease1(record)) return record
  // Any handler may have been added since. It is fair to ask them all only about the very arguments that all first saw.
  if (record.changed.length === 0) return { ...record, judgedBy: [] }
  const judgedBy = call.agent.settings.chains.beforeToolCall.map(({ name }) => name)
  // What today's schema does not make of the proposal, a Transform or an edit did.
  const read = await schemaCheckOf(call.options)?.(call.proposal)
  const parsed = read && read.refusal === undefined ? read.input : call.proposal
  const schemaInput = withChanges(call.proposal, parsed, record.input) as ToolInput
  return { ...record, judgedBy, ...schemaPatchFor(call, schemaInput) }
}
