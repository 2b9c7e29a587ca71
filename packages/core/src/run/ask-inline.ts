// Gets an answer from a handler's `ask` function, without a pause.
import { ReinsError } from '../api/errors.ts'
import type { Json } from '../api/values.ts'
import { ignore, sleep } from '../async.ts'
import { handlerFailed } from '../evaluation/failure.ts'
import type { Pass } from '../evaluation/pass.ts'
import { recordAnswer } from '../ledger/answers.ts'
import { approvalId, type CallRecord } from '../ledger/call-record.ts'
import type { Ledger } from '../ledger/ledger.ts'
import { toApproval } from '../ledger/to-approval.ts'
import { cancel } from '../ledger/transitions.ts'
import type { Call } from './call.ts'
import type { Asking } from './phases.ts'
import { passOf } from './questions.ts'

const POLL_MS = 1000
const TOO_LATE = ['already_decided', 'expired', 'cancelled', 'wrong_status', 'not_found']

/** Ends when `ask` answers, the run aborts, or the approval is settled in another way. The ledger says what follows. */
export async function askInline(call: Call, record: CallRecord, inline: NonNullable<Asking['inline']>): Promise<void> {
  const { agent } = call
  const { ledger } = agent.invocation
  const { scene, subject } = inline.evaluation
  const { link, confirm } = passOf(inline.evaluation, inline.handler) as Pass
  const id = approvalId(record)
  const over = new AbortController()
  const signal = AbortSignal.any([over.signal, scene.signal])
  const aborted = new Promise<undefined>((resolve) => signal.addEventListener('abort', () => resolve(undefined)))
  const ask = async (): Promise<{ response: Json | undefined }> => {
    const approval = toApproval(record)
    return { response: await confirm?.ask?.(approval.prompt, approval, { signal }) }
  }
  if (call.isAborted) return
  let answered: { response: Json | undefined } | undefined
  try {
    answered = await Promise.race([ask(), aborted, untilSettled(ledger, id, signal)])
  } catch (error) {
    if (call.isAborted) return
    const withdrawing = ledger.change(id, (current) => cancel(current, 'nobody could be asked.', call.now))
    await withdrawing.catch(ignore)
    try {
      handlerFailed(scene, link, { toolUse: subject.toolUse, replay: false }, error)
    } catch (failure) {
      throw agent.invocation.noteFailure(failure)
    }
    // Were the question still open, going on would ask again without end.
    await withdrawing
    return
  } finally {
    over.abort()
  }
  if (!answered || call.isAborted) return
  await recordAnswer(ledger, id, { response: answered.response ?? false, by: link.name }).catch((error: unknown) => {
    if (!(error instanceof ReinsError && TOO_LATE.includes(error.code))) throw error
  })
}

/** Watches for an answer from elsewhere. A failing store must not end the watch, or that answer would never be seen. */
async function untilSettled(ledger: Ledger, id: string, signal: AbortSignal): Promise<undefined> {
  while (!signal.aborted) {
    try {
      await ledger.wait(id, signal, POLL_MS)
      return
    } catch (error) {
      if (error instanceof ReinsError && error.code === 'not_found') return
      if (!signal.aborted) await sleep(POLL_MS, signal)
    }
  }
}
