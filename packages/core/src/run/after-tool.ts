// Puts a tool's result to the afterToolCall handlers.
import { ReinsError } from '../api/errors.ts'
import type { Done } from '../api/run.ts'
import type { ResultBlock, ResultContent } from '../api/values.ts'
import { same } from '../differences.ts'
import { Draft } from '../evaluation/content.ts'
import { type Evaluation, evaluateContent, verdictOf } from '../evaluation/evaluate.ts'
import { Scene } from '../evaluation/scene.ts'
import { copyArguments, serialised } from '../json.ts'
import type { Settings } from '../settings.ts'
import type { Call } from './call.ts'
import { evaluateAndCommit, uses } from './commit.ts'
import { commitAll, usesShared } from './commit-shared.ts'
import { editNote, fieldsNote, splitValues, valuesBlock } from './edit-note.ts'
import type { Entry, Judgement, Settled } from './phases.ts'
import { askersOf } from './questions.ts'
import { holdsInput } from './record.ts'
import { refusalFor } from './refusal.ts'
import { readResult, withNote, writeResult } from './result.ts'

export const WITHHELD = 'The tool ran, and its result was withheld.'

/** Whether a gate's afterToolCall handlers have ever used session state. Absent until all of them have run once. */
const usesSession = new WeakMap<Settings, boolean>()

export async function judgeResult(
  call: Call,
  claimed: Judgement & { entry?: Entry },
  done: Done<unknown>,
): Promise<Settled> {
  const { agent, name, toolUseId } = call
  const record = claimed.entry?.record
  const settled = (outcome: Done<unknown>, more?: Partial<Settled>): Settled => ({ is: 'settled', outcome, ...more })
  const withheld = (message: string, more: Partial<Settled>): Settled =>
    settled(withNote({ kind: 'done', isError: true, result: message, note: WITHHELD }, fieldsNote(record)), more)
  if (agent.settings.chains.afterToolCall.length === 0)
    return settled(withNote(done, editNote(record, valuesBlock(record))))

  let original: ResultContent | undefined
  let values = valuesBlock(record)
  const draft = Draft.of(() => {
    original = readResult(call, done)
    values = valuesBlock(record, original)
    return { result: { toolUseId, ...original, content: values ? [...original.content, values] : original.content } }
  })
  try {
    const scene = new Scene(agent, 'afterToolCall', call.options, {
      error: done.isError ? done.error : undefined,
      callState: claimed.callState,
      askers: record && askersOf(record),
    })
    const toolUse = Object.freeze({
      name,
      toolUseId,
      input: record && holdsInput(record) ? copyArguments(claimed.input) : claimed.input,
    })
    const judging = agent.invocation.inOrder(() => evaluateOnce(call, () => evaluateContent(scene, { toolUse, draft })))
    const evaluation = await agent.unlessStalled(judging, call.options.signal)
    const { skipped } = evaluation
    const verdict = verdictOf(evaluation)
    if (verdict.kind === 'deny') return withheld(verdict.message, { cause: 'deny', skipped })
    const changed = evaluation.subject.draft?.changes().result
    if (!changed) return settled(withNote(done, editNote(record, values)))
    const left = separate(changed, original as ResultContent, values)
    const outcome = left.result
      ? writeResult(call, left.result, !!done.isError, done.isError ? undefined : done.result)
      : done
    return settled(withNote(outcome, editNote(record, left.values)))
  } catch (error) {
    if (error === agent.invocation.failure) throw error
    const unreadable = new ReinsError('not_json', 'The result could not be read.')
    const { cause, message } = refusalFor(error instanceof ReinsError ? error : unreadable)
    return withheld(cause === 'cancelled' ? 'DENIED: the run was aborted before the result was checked.' : message, {
      cause,
      error,
    })
  }
}

/** The result, if handlers changed it, and the edited values, if there were any and handlers left them. */
function separate(changed: ResultContent, original: ResultContent, values: ResultBlock | undefined) {
  if (!values) return { result: changed }
  const left = splitValues(changed, original.content.length + 1)
  const isUnchanged =
    left.result.status === original.status && same(serialised(left.result.content), serialised(original.content))
  return { result: isUnchanged ? undefined : left.result, values: left.values }
}

/** Handlers that use session state wait their turn, since they would have to see the result again if they lost a race. */
async function evaluateOnce(call: Call, evaluate: () => Promise<Evaluation>): Promise<Evaluation> {
  const { invocation, settings } = call.agent
  const known = usesSession.get(settings)
  const noting = async (): Promise<Evaluation> => {
    const evaluation = await evaluate()
    if (uses(evaluation, 'session')) usesSession.set(settings, true)
    else if (!evaluation.skipped && !usesSession.has(settings)) usesSession.set(settings, false)
    return evaluation
  }
  if (known === false) return (await commitAll(invocation, await noting())).evaluation
  const access = { readFirst: known ?? invocation.state.hasSession, mayBeOvertaken: !known }
  const evaluation = await evaluateAndCommit(invocation, noting, (latest) => !usesShared(latest), access)
  return usesShared(evaluation) ? (await commitAll(invocation, evaluation)).evaluation : evaluation
}
