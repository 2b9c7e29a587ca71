// Opens the run for one call, and works out from the history whether it begins or resumes.
import { type Gate, ReinsError, type Run } from '@reins/core'
import { asSchema, type ModelMessage } from 'ai'
import type { CurrentCall } from '../shared/current-call.ts'
import { digest } from '../shared/json.ts'
import { Records } from '../shared/records.ts'
import { forgetSubAgents, type SubAgent, subAgentsOf } from '../shared/sub-agents.ts'
import { Calls, type Waiting } from './calls.ts'
import { restoreDates } from './dates.ts'
import { closeAbandoned, closeToolless, takeResumed, withoutBlocked } from './history.ts'
import { applyEdits, describeEdit, type InputEdits } from './input-edits.ts'
import { readMessages, writeMessages } from './messages.ts'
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
  readonly run: Run
  readonly calls: Calls
  readonly messages: ModelMessage[]
  readonly blocked?: string
  readonly child?: SubAgent<ChildState>
}

const FORGOTTEN =
  'This session has been forgotten, and with it what Transforms made of its input, which would now reach the model as it was typed. Start a new conversation under another sessionId.'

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

async function judgeInput(run: Run, before: readonly ModelMessage[], input: readonly ModelMessage[]) {
  const verdict = await run.beforeInvocation({ messages: () => readMessages(before), input: () => readMessages(input) })
  if (verdict.kind === 'blocked') {
    // The SDK reports its prompt to callbacks and telemetry, and refuses an empty one.
    return { blocked: verdict.message, edited: [{ role: 'user', content: '(blocked)' }] satisfies ModelMessage[] }
  }
  return { edited: verdict.input && writeMessages<ModelMessage>(verdict.input) }
}

export async function startRoot(
  gate: Gate,
  settings: Settings,
  options: WithGateOptions,
  history: ModelMessage[],
): Promise<Start> {
  const { sessionId = '', principal, answers = [] } = options
  const host = hostContext(settings, options)
  const open = (invocationId: string) => gate.open({ sessionId, invocationId, principal, ...host })
  const stamp = lastStamp(history)
  const run = await open(stamp?.invocationId ?? crypto.randomUUID())
  const calls = new Calls({ gate, principal }, run, settings)
  calls.turn = stamp?.turn ?? 0

  const store = gate.storeFor(sessionId, host)
  const records = new Records<{ value: InputEdits }>(store, "The session's judged input")
  const key = `ai-sdk/input/${digest(sessionId)}`
  const held = run.defines('beforeInvocation') && history.length > 1 ? await records.read(key) : undefined
  const edits = held?.fields.value
  if (held && !edits) throw new ReinsError('wrong_status', FORGOTTEN)
  const tidy = (messages: ModelMessage[]) => withoutBlocked(edits ? applyEdits(messages, edits) : messages)
  // Only the ledger can say that this is a resume. Anything else has input to judge, whatever the history ends with.
  const [start, end] = run.resumed ? [history.length, history.length] : inputRange(history)
  const before = tidy(history.slice(0, start))
  const input = history.slice(start, end)
  const { blocked, edited } = await judgeInput(run, before, input)
  if (edited && blocked === undefined)
    await records.update(key, ({ value }) => ({ value: { ...value, ...describeEdit(input, edited) } }))

  const after = blocked === undefined ? withoutBlocked(history.slice(end)) : []
  const messages = [...before, ...(edited ?? input), ...after]
  if ((await closeAbandoned(messages, open)) && !run.resumed) await forgetSubAgents(store, sessionId)
  if (blocked !== undefined) return { run, calls, messages, blocked }
  for (const { id, ...answer } of answers) await run.answer(id, answer)
  const resumed = takeResumed(messages, (name) => !settings.tools?.[name] || canGate(settings.tools[name]))
  await restoreDates(messages, resumed, settings.tools)
  const toolless = resumed.filter(({ use, placeholder }) => !placeholder && !settings.tools?.[use.name])
  await calls.resume(resumed, { messages: () => readMessages(messages) })
  for (const call of toolless) await closeToolless(messages, run, call)
  return { run, calls, messages }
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
  const calls = new Calls({ gate: parent.gate, principal: parent.principal ?? options.principal }, run, settings)
  if (saved) {
    calls.turn = saved.turn
    calls.waiting = saved.waiting
    await calls.resume([], { messages: () => readMessages(saved.messages) })
    return { run, calls, messages: saved.messages, child }
  }
  const [start, end] = inputRange(history)
  const { blocked, edited } = await judgeInput(run, history.slice(0, start), history.slice(start, end))
  return { run, calls, messages: edited ? history.toSpliced(start, end - start, ...edited) : history, blocked, child }
}
