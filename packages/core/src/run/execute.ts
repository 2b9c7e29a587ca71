// One tool call from start to end: admit it, ask inline if need be, run it, report it.
import { ReinsError } from '../api/errors.ts'
import type { Outcome } from '../api/run.ts'
import { handlerFailed } from '../judge/evaluate.ts'
import type { Evaluation, Pass } from '../judge/evaluation.ts'
import { ignore, type Later } from '../later.ts'
import { approvalId, toApproval } from '../ledger/call-record.ts'
import { cancel } from '../ledger/transitions.ts'
import { admit } from './admit.ts'
import { type Asking, type Call, READY, type Step } from './call.ts'
import { passOf } from './questions.ts'
import { refusalFor } from './refusal.ts'
import { reportCall } from './report.ts'
import { follow } from './resume.ts'
import { runTool } from './tool.ts'

type Result = Outcome | typeof READY

const ASK_POLL_MS = 1000

export function execute(call: Call): Promise<Result> {
  try {
    const step = call.agent.invocation.queue.run(admit, call)
    const result = step instanceof Promise ? step.then((admitted) => act(call, admitted)) : act(call, step)
    if (!(result instanceof Promise)) return Promise.resolve(close(call, result))
    return result.then(
      (settled) => close(call, settled),
      (error: unknown) => recover(call, error),
    )
  } catch (error) {
    return new Promise((resolve) => resolve(recover(call, error)))
  }
}

function act(call: Call, step: Step): Later<Result> {
  if (step.kind === 'asking') {
    return askInline(call, step)
      .then(() => call.agent.invocation.queue.run(follow, call))
      .then((next) => act(call, next))
  }
  if (call.tool) return step.kind === 'ready' ? runTool(call, call.tool) : step
  if (step.kind === 'blocked') call.outcome = step
  if (step.kind === 'blocked' || step.kind === 'ready') call.turn.keepReview(call)
  return step.kind === 'done' ? READY : step
}

function close(call: Call, result: Result): Result {
  if (result.kind === 'ready' || call.settled) return result
  const { turn, ids } = call
  call.outcome = result
  if (result.kind === 'blocked') turn.blocked = true
  else if (result.kind !== 'paused') turn.passed = true
  if (ids && result.kind !== 'paused') {
    turn.paused?.delete(ids.id)
    call.agent.call?.risen?.delete(ids.id)
  }
  reportCall(call, result.kind, 'message' in result ? result.message : undefined)
  return result
}

function recover(call: Call, error: unknown): Result {
  call.error = error
  try {
    const { cause, message } = refusalFor(error)
    return close(call, call.block(cause, message))
  } catch {
    reportCall(call, 'failed')
    throw error
  }
}

/** Ends when `ask` answers, the run aborts, or the approval is settled in another way. The ledger says what follows. */
async function askInline(call: Call, { record, handler }: Asking): Promise<void> {
  const { agent } = call
  const { ledger } = agent.invocation
  const evaluation = call.evaluation as Evaluation
  const { slot, confirm } = passOf(evaluation, handler) as Pass
  const id = approvalId(record)
  const over = new AbortController()
  const signal = AbortSignal.any([over.signal, evaluation.signal])
  const aborted = new Promise<undefined>((resolve) => signal.addEventListener('abort', () => resolve(undefined)))
  const ask = async (): Promise<{ response: unknown }> => {
    const approval = toApproval(record)
    return { response: await confirm?.ask?.(approval.prompt, approval, { signal }) }
  }
  if (agent.isAborted(call.options.signal)) return
  let answered: { response: unknown } | undefined
  try {
    answered = await Promise.race([ask(), aborted, ledger.wait(id, signal, ASK_POLL_MS).then(ignore, () => aborted)])
  } catch (error) {
    if (agent.isAborted(call.options.signal)) return
    await ledger.change(id, (current) => cancel(current, 'nobody could be asked.', call.now)).catch(ignore)
    call.error = error
    handlerFailed(evaluation, slot, false, error)
    // Were the cancellation lost, going on would ask again without end.
    if ((await ledger.find(id))?.value.status === 'pending')
      throw new ReinsError('store_failed', 'The question could not be withdrawn.')
    return
  } finally {
    over.abort()
  }
  if (!answered || agent.isAborted(call.options.signal)) return
  await ledger
    .decide(id, { response: (answered.response ?? false) as boolean, by: handler })
    .catch((error: unknown) => {
      const late =
        error instanceof ReinsError && ['already_decided', 'expired', 'cancelled', 'wrong_status'].includes(error.code)
      if (!late) throw error
    })
}
