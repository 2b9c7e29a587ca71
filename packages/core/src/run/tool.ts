// Runs a tool that has been admitted, judges its result, and finishes its record.

import { ReinsError } from '../api/errors.ts'
import type { InterruptRequest } from '../api/events.ts'
import type { Done, HostContext, Outcome, Run, ToolContext } from '../api/run.ts'
import { errorText } from '../error-text.ts'
import { copyArguments, copyJson, snapshot } from '../json.ts'
import { commitState } from '../judge/commit.ts'
import { Draft } from '../judge/content.ts'
import { evaluate } from '../judge/evaluate.ts'
import { Evaluation } from '../judge/evaluation.ts'
import { checkInterrupt, Interruption } from '../judge/event.ts'
import { countedBy } from '../judge/state.ts'
import { after, ignore, isThenable, type Later, sleep } from '../later.ts'
import { type CallRecord, toApproval } from '../ledger/call-record.ts'
import { answerTo, ask } from '../ledger/transitions.ts'
import type { Call, Tool } from './call.ts'
import { interruptQuestion } from './questions.ts'
import { ABORTED, refusalFor } from './refusal.ts'
import { editNote, failure, readResult, writeResult } from './result.ts'
import { childRun } from './run.ts'
import { claimSibling, pause, recordSiblings, save, withOutcome } from './siblings.ts'

const WITHHELD = 'The tool ran, and its result was withheld.'
const FINISH_ATTEMPTS = 4

/** Getters, so that a tool pays only for what it uses, and may destructure them. */
class Context implements ToolContext {
  readonly #call: Call

  constructor(call: Call) {
    this.#call = call
  }

  get idempotencyKey(): string {
    return this.#call.idempotencyKey
  }

  get signal(): AbortSignal {
    return this.#call.agent.signalWith(this.#call.options.signal) ?? new AbortController().signal
  }

  get interrupt(): <T>(request: InterruptRequest) => T {
    const call = this.#call
    return (request) => {
      const checked = checkInterrupt(request)
      const answer = call.record && answerTo(call.record, { handler: call.name, kind: 'tool', name: checked.name })
      if (answer) return copyJson(answer.response, 'An answer')
      call.interrupt ??= checked
      throw new Interruption(`Paused to ask "${checked.name}".`)
    }
  }

  get child(): (name: string, context?: HostContext) => Run {
    return (name, context) => childRun(this.#call.agent, name, context, this.#call)
  }
}

export function runTool(call: Call, tool: Tool): Later<Outcome> {
  const { agent, options } = call
  if (agent.invocation.failure) return abandon(call, agent.invocation.failure)
  if (agent.isAborted(options.signal)) return finish(call, call.block('cancelled', ABORTED))
  // The tool may change what it is given, and what was judged has to stay as it is.
  const input = call.input === (options.parsed ?? call.proposal) ? call.input : copyArguments(call.input)
  if (input === call.proposal && options.turn !== undefined && !call.ids) call.snapshot = snapshot(input)
  call.started = true
  let returned: unknown
  try {
    returned = tool(input, new Context(call))
  } catch (error) {
    return afterTool(call, error, true)
  }
  if (!isThenable(returned)) return afterTool(call, returned, false)
  return Promise.resolve(returned).then(
    (result) => afterTool(call, result, false),
    (error: unknown) => afterTool(call, error, true),
  )
}

/** A sibling's handler failed between this call's claim and its start. */
async function abandon(call: Call, error: Error): Promise<never> {
  if (call.plan && call.claim) await save(call, call.plan.record, call.claim.version).catch(ignore)
  else await finish(call, call.block('cancelled', 'CANCELLED: the invocation failed before this call started.'))
  throw error
}

function afterTool(call: Call, value: unknown, threw: boolean): Later<Outcome> {
  const { invocation } = call.agent
  if (invocation.failure && (threw || call.children)) {
    // What the tool gave may quote a sub-agent's failed handler, whose words must not reach the model.
    return fail(call, 'The invocation failed while this call was running.', invocation.failure)
  }
  if (call.interrupt || call.risen?.size) return invocation.queue.run(pauseTool, call)
  const done: Done<unknown> = threw
    ? { kind: 'done', isError: true, result: errorText(value), error: value }
    : { kind: 'done', result: value }
  if (invocation.settings.chains.afterToolCall.length === 0) return finish(call, done)
  const refuse = (error: unknown): Later<Outcome> => {
    if (error === invocation.failure) return fail(call, WITHHELD, error)
    call.error = error
    const { cause, message } = refusalFor(
      error instanceof ReinsError ? error : new ReinsError('not_json', 'The result could not be read.'),
    )
    call.cause = cause
    return finish(call, withheld(message))
  }
  let judged: Later<Done<unknown>>
  try {
    judged = invocation.queue.run(() => judgeResult(call, done), undefined)
  } catch (error) {
    return refuse(error)
  }
  return judged instanceof Promise ? judged.then((result) => finish(call, result), refuse) : finish(call, judged)
}

const withheld = (message: string): Done<unknown> => ({ kind: 'done', isError: true, result: message, note: WITHHELD })

async function fail(call: Call, result: string, error: unknown): Promise<never> {
  await finish(call, { kind: 'done', isError: true, result })
  throw error
}

function judgeResult(call: Call, done: Done<unknown>): Later<Done<unknown>> {
  const { name, toolUseId } = call
  const input = call.claim ? copyArguments(call.input) : call.input
  const evaluation = new Evaluation(
    call.agent,
    'afterToolCall',
    call.options,
    Object.freeze({ name, toolUseId, input }),
  )
  const draft = new Draft(() => ({
    result: { toolUseId, ...(done.isError ? failure(done.result) : readResult(call, done.result)) },
  }))
  evaluation.draft = draft
  evaluation.callState = call.state
  evaluation.record = call.record
  if (done.isError) evaluation.extra = { error: done.error }
  call.evaluation = evaluation
  const committed = after(evaluate(evaluation, evaluation.chain, false), () => commitState(evaluation))
  return after(committed, () => {
    if (evaluation.denial !== undefined) {
      call.cause = 'deny'
      return withheld(evaluation.denial)
    }
    const { result } = draft.changes()
    return result ? writeResult(call, result, done.isError === true, done.isError ? undefined : done.result) : done
  })
}

function finish(call: Call, outcome: Outcome): Later<Outcome> {
  const edit = outcome.kind === 'done' ? editNote(call.record) : undefined
  call.outcome =
    edit && outcome.kind === 'done' ? { ...outcome, note: outcome.note ? `${edit}\n${outcome.note}` : edit } : outcome
  return call.claim || call.saving ? storeOutcome(call, call.outcome) : call.outcome
}

/** If this fails the caller still gets the result, and everyone else sees the call in doubt. */
async function storeOutcome(call: Call, outcome: Outcome): Promise<Outcome> {
  await call.saving
  for (let attempt = 0; call.claim && attempt < FINISH_ATTEMPTS; attempt++) {
    if (attempt > 0) await sleep(5 ** attempt)
    try {
      await save(call, withOutcome(call, call.claim.value, outcome), call.claim.version)
      break
    } catch (error) {
      call.error = error
    }
  }
  return outcome
}

/** The tool asked a question or a sub-agent did, so the call goes back to pending and will start again. */
async function pauseTool(call: Call): Promise<Outcome> {
  await recordSiblings(call)
  if (!call.record) await claimSibling(call)
  const risen = [...(call.risen?.values() ?? [])].flat()
  if (call.claim) {
    const waitingFor = risen.map(({ id }) => id)
    const running = call.claim.value
    let record: CallRecord = {
      ...running,
      ...(running.rounds.length === 0 && (await call.storedInput(call.judged))),
      status: 'pending',
      idempotencyKey: call.idempotencyKey,
      waitingFor,
      updatedAt: call.now,
      counted: running.counted ?? countedBy(call.evaluation?.states ?? []),
      children: [...new Set([...(running.children ?? []), ...(call.children ?? [])])],
      risen: [...new Set([...(running.risen ?? []), ...waitingFor])],
    }
    if (call.interrupt) {
      const questions = [interruptQuestion(call.name, 'tool', call.interrupt)]
      record = ask(record, { questions, queued: [] }, call.now, call.agent.invocation.settings.approvalTtlMs)
    }
    if (await save(call, record, call.claim.version)) return pause(call, call.interrupt ? [toApproval(record)] : risen)
  }
  return call.block('mismatch', 'DENIED: the tool paused, but its call had been settled elsewhere.')
}
