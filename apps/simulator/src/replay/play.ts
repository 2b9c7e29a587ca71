import type { HostContext, Message, ResultCodec, ResultContent, Run, ToolInput, ToolUse } from '@reins/core'
import { type Conversation, isResult, type RecordedCall, type Turn } from './conversation.ts'
import type { DryRun } from './dry-run.ts'
import { BROKEN_ARGUMENTS } from './formats.ts'
import type { Step } from './step.ts'

/** A step and its place in the conversation. Every recorded call has one at beforeToolCall. */
export interface Judged {
  readonly step: Step
  readonly turn: Turn
  readonly toolUse?: ToolUse
  /** The arguments after Transforms. */
  readonly input?: ToolInput
}

const AS_RECORDED: ResultCodec<ResultContent> = { read: (result) => result, write: (content) => content }
const NO_RESULT: ResultContent = { status: 'success', content: [] }

/** Takes one conversation through the gate, as one session. */
export async function play(
  { turns, principal, systemPrompt }: Conversation,
  dryRun: DryRun,
  sessionId: string,
): Promise<Judged[]> {
  const { gate, tools } = dryRun
  dryRun.forget()
  const steps: Judged[] = []
  const judgesInput = gate.defines('beforeInvocation')
  const judgesRequest = gate.defines('beforeModelCall')
  const judgesResponse = gate.defines('afterModelCall')
  const first = (count: number) => (): Message[] => turns.slice(0, count).map(({ message }) => message)
  let run: Run | undefined
  let invocations = 0
  for (let index = 0; index < turns.length; index++) {
    const turn = turns[index] as Turn
    const { message, calls } = turn
    const fromUser = message.role === 'user'
    if (fromUser && message.content.length && message.content.every(isResult)) continue
    if (fromUser || !invocations) {
      invocations++
      run = undefined
    }
    if (!(fromUser ? judgesInput : calls.length > 0 || judgesRequest || judgesResponse)) continue
    run ??= await gate.open({ sessionId, invocationId: String(invocations), principal, tools })
    if (fromUser) {
      steps.push({ step: dryRun.begin('beforeInvocation'), turn })
      await run.beforeInvocation({ messages: first(index), input: [message] })
      continue
    }
    if (judgesRequest) {
      steps.push({ step: dryRun.begin('beforeModelCall'), turn })
      await run.beforeModelCall({ messages: first(index), systemPrompt })
    }
    if (judgesResponse) {
      steps.push({ step: dryRun.begin('afterModelCall'), turn })
      const stopReason = calls.length ? 'toolUse' : 'endTurn'
      await run.afterModelCall({ messages: first(index), stopData: { message, stopReason } })
    }
    if (calls.length === 0) continue
    const context = { run, dryRun, steps, turn, messages: first(index + 1) }
    await (calls.length === 1 ? playCall(context, 0) : playParallel(context))
  }
  return steps
}

interface CallContext extends Pick<HostContext, 'messages'> {
  readonly run: Run
  readonly dryRun: DryRun
  readonly steps: Judged[]
  readonly turn: Turn
}

/** As in a live agent, all the calls of a turn are judged before any of their results is known. */
async function playParallel(context: CallContext): Promise<void> {
  const started: { finish: () => void; ended: Promise<void> }[] = []
  for (const position of context.turn.calls.keys()) {
    const judged = Promise.withResolvers<void>()
    const finished = Promise.withResolvers<void>()
    const ended = playCall(context, position, () => {
      judged.resolve()
      return finished.promise
    })
    await Promise.race([judged.promise, ended])
    started.push({ finish: finished.resolve, ended })
  }
  for (const { finish, ended } of started) {
    finish()
    await ended
  }
}

async function playCall(context: CallContext, position: number, siblings?: () => Promise<void>): Promise<void> {
  const { run, dryRun, steps, turn, messages } = context
  const { toolUse, result } = turn.calls[position] as RecordedCall
  const step = dryRun.begin('beforeToolCall', result !== undefined)
  const judged = { step, turn, toolUse, input: undefined as ToolInput | undefined }
  steps.push(judged)
  if (toolUse.input === BROKEN_ARGUMENTS) return step.giveUp('its arguments are not a JSON object')
  const recordedResult = (): ResultContent => {
    if (run.defines('afterToolCall')) {
      steps.push({ step: dryRun.begin('afterToolCall', result !== undefined), turn, toolUse })
    }
    return result ?? NO_RESULT
  }
  const outcome = await run.execute(
    toolUse,
    (input) => {
      judged.input = input
      return siblings ? siblings().then(recordedResult) : recordedResult()
    },
    // A turn of its own for each call, so that the ledger never takes a repeat for a call it has seen.
    { messages, codec: AS_RECORDED, turn: `${turn.number}.${position}` },
  )
  if (!judged.input) step.giveUp(outcome.kind === 'blocked' ? outcome.message : `it was ${outcome.kind}`)
}
