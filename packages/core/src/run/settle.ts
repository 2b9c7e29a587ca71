// The fifth step, for a host that runs the tool itself. It may come in another process, and starts from the record alone.
import { ReinsError } from '../api/errors.ts'
import type { Done, Ending, SettleOptions } from '../api/run.ts'
import type { ToolInput } from '../api/values.ts'
import { ignore } from '../async.ts'
import { changedPaths } from '../differences.ts'
import { digest } from '../digest.ts'
import { errorText } from '../error-text.ts'
import { readValue } from '../evaluation/content.ts'
import { isPlain } from '../json.ts'
import { type CallRecord, isWaiting, type StoredResult } from '../ledger/call-record.ts'
import { retryOnFailure } from '../ledger/retry.ts'
import { takeBack } from '../ledger/shared-state.ts'
import * as step from '../ledger/transitions.ts'
import { judgeResult, WITHHELD } from './after-tool.ts'
import type { Agent } from './agent.ts'
import { Call } from './call.ts'
import { withHostAnswer } from './host-prompt.ts'
import type { Settled } from './phases.ts'
import { PERSISTENT_ATTEMPTS } from './record.ts'
import { reportFailed, reportSettled } from './report.ts'
import { storedResult } from './result.ts'
import { settledBefore } from './resume.ts'

type Ran = Exclude<Ending, { kind: 'not-run' }>

const DISCARDED = readValue('The call ran, and its result was not kept.').content
const UNSEEN = 'The call was handed to the host, which does not say how it ended.'

export async function settle(agent: Agent, id: string, ending: Ending, options: SettleOptions) {
  checkEnding(ending)
  const record = await agent.unlessStalled(findOwn(agent, id), options.signal)
  const { name, toolUseId, input, turn } = record
  const call = new Call(agent.at(record.agentPath, {}), { name, toolUseId, input }, { ...options, turn })
  call.ids = { id: record.id, proposal: record.proposal }
  const settled = await (ending.kind === 'not-run'
    ? endUnstarted(call, id, ending.reason)
    : endRun(call, id, ending, options))
  return reportSettled(call, settled)
}

function checkEnding(ending: Ending): void {
  const isKnown =
    ending?.kind === 'not-run'
      ? typeof ending.reason === 'string'
      : ['returned', 'failed', 'unseen'].includes(ending?.kind)
  if (!isKnown) {
    const kinds =
      "{ kind: 'returned', result }, { kind: 'failed', error }, { kind: 'unseen' } or { kind: 'not-run', reason }"
    throw new ReinsError('invalid_input', `settle() needs ${kinds}.`)
  }
  if (ending.kind !== 'not-run' && ending.input !== undefined && !isPlain(ending.input)) {
    throw new ReinsError('invalid_input', "settle() needs `input` to be an object holding the tool's arguments.")
  }
}

async function findOwn({ invocation }: Agent, id: string): Promise<CallRecord> {
  const record = (await invocation.ledger.require(id)).value
  if (!invocation.owns(record)) {
    throw new ReinsError('not_allowed', 'The call belongs to another session, invocation or principal.')
  }
  if (!record.hostRuns) throw new ReinsError('wrong_status', 'Only a call that went through claim() can be settled.')
  return record
}

/** Applies `change` unless it gives nothing, and says whether this run was the one to do so. */
async function changeOnce(call: Call, id: string, change: (record: CallRecord) => CallRecord | undefined) {
  let before: CallRecord | undefined
  const changing = call.agent.invocation.ledger.change(id, (current) => {
    const next = change(current)
    before = next && current
    return next ?? current
  })
  const record = await call.agent.unlessStalled(changing, call.options.signal)
  return { record, before }
}

/** Observers have been told already, by the run that ended the call. */
const asItStands = async (call: Call, record: CallRecord): Promise<Settled> => ({
  ...(await settledBefore(call, record)),
  reported: true,
})

async function endUnstarted(call: Call, id: string, reason: string): Promise<Settled> {
  const { record, before } = await changeOnce(call, id, (current) => {
    if (!isWaiting(current) && (current.status !== 'running' || current.reported)) return undefined
    return step.end(
      { ...current, claim: undefined, receipt: undefined },
      'cancelled',
      step.cancellation(reason),
      call.now,
    )
  })
  if (!before) return asItStands(call, record)
  // If this fails the call stays counted, as it would after a crash.
  if (before.receipt) await takeBack(call.agent.invocation.ledger.records, before.receipt).catch(ignore)
  return settledBefore(call, record)
}

/** Notes that the tool has run, and with what. That outranks whatever the record said, but the clash is flagged. */
function asReported(record: CallRecord, ran: { input?: ToolInput; digest?: string }, now: number): CallRecord {
  const paths = ran.input ? changedPaths(record.input, ran.input) : []
  const swapped = paths.length > 0 ? { paths, digest: ran.digest ?? '' } : undefined
  const noted: CallRecord = { ...record, reported: true, swapped, receipt: undefined }
  if (record.status === 'running' || record.reconciled) return withHostAnswer(noted, now)
  return {
    ...noted,
    status: 'running',
    unclaimed: true,
    message: undefined,
    cause: undefined,
    queued: [],
    updatedAt: now,
  }
}

async function endRun(call: Call, id: string, ending: Ran, { discardResult }: SettleOptions): Promise<Settled> {
  const ran = { input: ending.input, digest: ending.input && (await digest(ending.input).catch(ignore)) }
  const { record, before } = await changeOnce(call, id, (current) =>
    current.reported ? undefined : asReported(current, ran, call.now),
  )
  if (!before) return asItStands(call, record)

  const judged = await judgeEnding(call, record, ending).catch(async (error: unknown) => {
    await finishRecord(call, id, storedResult(call, { kind: 'done', isError: true, result: WITHHELD })).catch(ignore)
    reportFailed(call, error, record.input)
    throw error
  })
  const stored = storedResult(call, judged.outcome as Done<unknown>)
  const settled = { ...judged, record, ranWith: record.input }
  const kept = discardResult && record.rounds.length === 0 ? { ...stored, content: DISCARDED } : stored
  // If this fails the caller still gets the result, and everyone else sees the call in doubt.
  return finishRecord(call, id, kept).then(
    () => settled,
    (error: unknown) => ({ ...settled, error }),
  )
}

async function judgeEnding(call: Call, record: CallRecord, ending: Ran): Promise<Settled> {
  if (ending.kind === 'unseen') return { is: 'settled', outcome: { kind: 'done', result: UNSEEN } }
  const done: Done<unknown> =
    ending.kind === 'returned'
      ? { kind: 'done', result: ending.result }
      : { kind: 'done', isError: true, result: errorText(ending.error), error: ending.error }
  return judgeResult(call, { input: ending.input ?? record.input, callState: record.state, entry: { record } }, done)
}

async function finishRecord(call: Call, id: string, result: StoredResult): Promise<void> {
  const finish = (record: CallRecord): CallRecord | undefined => {
    if (record.reconciled) return record.late ? undefined : step.finishLate(record, result, call.now)
    return record.status === 'running' ? step.finish(record, result, call.now) : undefined
  }
  await retryOnFailure(PERSISTENT_ATTEMPTS, () => changeOnce(call, id, finish))
}
