// Opens the run for one call, and works out from the history whether it begins or resumes.
import type { Gate } from '@reins/core'
import { asSchema, type ModelMessage } from 'ai'
import { GatedInvocation } from '../lifecycle/invocation.ts'
import type { CurrentCall } from '../shared/current-call.ts'
import { type SubAgent, subAgentsOf } from '../shared/sub-agents.ts'
import { Calls, type Waiting } from './calls.ts'
import { restoreDates } from './dates.ts'
import { takeResumed, withoutBlocked } from './history.ts'
import { withStoredEdits } from './input-edits.ts'
import { closeAbandoned, closeToolless } from './left-calls.ts'
import { dialect, readMessages } from './messages.ts'
import { judgeWith } from './model.ts'
import type { LastStep } from './replay.ts'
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

/** Where the user's latest messages begin and end. */
function inputRange(messages: readonly ModelMessage[]): [number, number] {
  const end = messages.findLastIndex(({ role }) => role === 'user') + 1
  let start = end
  while (messages[start - 1]?.role === 'user') start--
  return [start, end]
}

export async function startRoot(
  gate: Gate,
  settings: Settings,
  options: WithGateOptions,
  history: ModelMessage[],
): Promise<Start> {
  const { sessionId = '', principal, answers = [] } = options
  const stamp = lastStamp(history)
  const ids = { sessionId, invocationId: stamp?.invocationId, principal }
  const gated = await GatedInvocation.open(gate, { ...ids, ...hostContext(settings, options), resumable: true })
  const calls = new Calls(gated, settings)
  calls.turn = stamp?.turn ?? 0

  const closed = await closeAbandoned(gated, history)
  // Only the ledger can say that this is a resume. Anything else has input to judge, whatever the history ends with.
  const [start, end] = gated.run.resumed ? [closed.length, closed.length] : inputRange(closed)
  const before = withoutBlocked(await withStoredEdits(gate, sessionId, closed.slice(0, start)))
  const { earlier, input, blocked } = await gated.admit(dialect, { earlier: before, input: closed.slice(start, end) })
  if (blocked !== undefined) return { gated, calls, messages: [...earlier, BLOCKED], blocked }

  const messages = [...earlier, ...input, ...withoutBlocked(closed.slice(end))]
  const resumed = takeResumed(messages, (name) => !settings.tools?.[name] || canGate(settings.tools[name]))
  const fromHistory = resumed.flatMap(({ stamp, response, placeholder }) =>
    stamp?.approvalId && response && !placeholder
      ? { id: stamp.approvalId, response: response.approved, reason: response.reason }
      : [],
  )
  await gated.answer([...answers, ...fromHistory])
  await restoreDates(messages, resumed, settings.tools)
  calls.resume(resumed, { messages: () => readMessages(messages) })
  for (const call of resumed) {
    if (!call.placeholder && !settings.tools?.[call.use.name]) await closeToolless(messages, gated, call)
  }
  return { gated, calls, messages }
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
  const [start, end] = inputRange(history)
  const arrival = { earlier: history.slice(0, start), input: history.slice(start, end) }
  const { input, blocked } = await gated.admit(dialect, arrival)
  const messages = history.toSpliced(start, end - start, ...(blocked === undefined ? input : [BLOCKED]))
  return { gated, calls, messages, blocked, child }
}
