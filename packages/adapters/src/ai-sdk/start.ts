// Opens the run for one call, and works out from the history whether it begins or resumes.
import type { Gate } from '@reins/core'
import { asSchema, type ModelMessage } from 'ai'
import type { IdentifiedAnswer } from '../lifecycle/answers.ts'
import { GatedInvocation } from '../lifecycle/invocation.ts'
import type { CurrentCall } from '../shared/current-call.ts'
import { type SubAgent, subAgentsOf } from '../shared/sub-agents.ts'
import { Calls, type Waiting } from './calls.ts'
import { nameInputs, splitContext, withContext } from './context.ts'
import { checkStampsKept, reportingOvertakenYes, restorePlaceholders, withoutLateDenials } from './damaged.ts'
import { withEditNotes } from './edit-notes.ts'
import { inputRange, type OpenCall, takeResumed, withoutBlocked } from './history.ts'
import { withStoredEdits } from './input-edits.ts'
import type { LastStep } from './last-step.ts'
import { closeAbandoned, closeToolless } from './left-calls.ts'
import { dialect, readMessages } from './messages.ts'
import { judgeWith } from './model.ts'
import type { Settings, WithGateOptions } from './settings.ts'
import { lastStamp } from './stamp.ts'
import { canGate } from './tools.ts'

/** A sub-agent before a step, or with its last step if it has finished. */
interface ChildState {
  readonly messages: ModelMessage[]
  readonly turn: number
  readonly waiting: Waiting[]
  readonly last?: LastStep
}

interface Start {
  readonly gated: GatedInvocation
  readonly calls: Calls
  readonly messages: ModelMessage[]
  readonly blocked?: string
  readonly resumed?: readonly OpenCall[]
  readonly child?: SubAgent<ChildState>
}

/** Stands for blocked input. The SDK reports its prompt to callbacks and telemetry, and refuses an empty one. */
const BLOCKED: ModelMessage = { role: 'user', content: '(blocked)' }

function hostContext({ model, tools = {}, abortSignal }: Settings, { invocationState }: WithGateOptions) {
  const specs = () =>
    Object.entries(tools).map(([name, { description, inputSchema }]) => {
      const schema = asSchema(inputSchema).jsonSchema
      return {
        name,
        description: typeof description === 'string' ? description : undefined,
        inputSchema: 'then' in schema && typeof schema.then === 'function' ? undefined : schema,
      }
    })
  return { tools: specs, judge: judgeWith(model), invocationState, signal: abortSignal }
}

export async function startRoot(
  gate: Gate,
  settings: Settings,
  options: WithGateOptions,
  given: ModelMessage[],
): Promise<Start> {
  const { sessionId = '', principal, answers = [] } = options
  const { history, context } = splitContext(given)
  await checkStampsKept(gate, sessionId, history)
  const stamp = lastStamp(history)
  const ids = { sessionId, invocationId: stamp?.invocationId, principal }
  const gated = await GatedInvocation.open(gate, { ...ids, ...hostContext(settings, options), resumable: true })
  const calls = new Calls(gated, settings)
  calls.turn = stamp?.turn ?? 0
  calls.inputs = stamp?.inputs ?? nameInputs(history)

  const mended = await restorePlaceholders(gated, await withoutLateDenials(gate, history))
  const closed = await reportingOvertakenYes(gate, mended, () => closeAbandoned(gated, mended))
  const { messages, blocked } = await judgeHistory(gated, await withEditNotes(gated, closed), context)
  if (blocked !== undefined) return { gated, calls, messages, blocked }

  const resumed = takeResumed(messages, (name) => !settings.tools?.[name] || canGate(settings.tools[name]))
  await gated.answer([...answers, ...resumed.flatMap(answerIn)])
  calls.resume(resumed, { messages: () => readMessages(messages) })
  for (const call of resumed) {
    if (!call.placeholder && !settings.tools?.[call.use.name]) await closeToolless(messages, gated, call)
  }
  return { gated, calls, messages, resumed }
}

function answerIn({ stamp, response }: OpenCall): IdentifiedAnswer[] {
  return stamp?.approvalId && response
    ? [{ id: stamp.approvalId, response: response.approved, reason: response.reason }]
    : []
}

/** Gives the history as handlers have judged it, with the context of a resume in its place. */
async function judgeHistory(
  gated: GatedInvocation,
  history: ModelMessage[],
  context: ModelMessage[],
): Promise<Pick<Start, 'messages' | 'blocked'>> {
  const { run } = gated
  // Only the ledger can say that this is a resume. Anything else has input to judge, whatever the history ends with.
  const whole = run.resumed ? history : withContext(history, context)
  const [start, end] = run.resumed ? [whole.length, whole.length] : inputRange(whole)
  const past = withoutBlocked(await withStoredEdits(gated, whole.slice(0, start)))
  const sent = run.resumed ? context : whole.slice(start, end)
  const spoken = sent.filter(({ role }) => role === 'user')
  const { earlier, input, blocked } = await gated.admit(dialect, {
    earlier: past,
    input: spoken,
    joins: run.resumed && spoken.length > 0,
  })
  if (blocked !== undefined) return { messages: run.resumed ? [BLOCKED] : [...earlier, BLOCKED], blocked }
  const judged = input === spoken ? sent : [...sent.filter(({ role }) => role === 'system'), ...input]
  return {
    messages: run.resumed ? withContext(earlier, judged) : [...earlier, ...judged, ...withoutBlocked(whole.slice(end))],
  }
}

export async function startChild(
  parent: CurrentCall,
  settings: Settings,
  options: WithGateOptions,
  history: ModelMessage[],
): Promise<Start> {
  const use = { agent: options.name ?? 'agent', input: history }
  const child = await subAgentsOf(parent).open<ChildState>(use, hostContext(settings, options), options)
  const { run, saved } = child
  const gated = GatedInvocation.inside({ gate: parent.gate, principal: parent.principal ?? options.principal }, run)
  const calls = new Calls(gated, settings)
  if (saved) {
    calls.turn = saved.turn
    calls.waiting = saved.waiting
    calls.resume([], { messages: () => readMessages(saved.messages) })
    return { gated, calls, messages: saved.messages, child }
  }
  return { gated, calls, child, ...(await judgeHistory(gated, history, [])) }
}
