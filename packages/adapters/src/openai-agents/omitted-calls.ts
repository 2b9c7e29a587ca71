// The SDK leaves a paused call out of `result.history`, and at times out of the session. It may run all the same, so
// the adapter notes it elsewhere, and puts it back when a new message comes in place of the run's own ending.
import { isDeepStrictEqual } from 'node:util'
import type { AgentInputItem, FunctionCallItem, RunContextAwareSession, Session } from '@openai/agents'
import { GatedInvocation } from '../lifecycle/invocation.ts'
import { digest } from '../shared/digest.ts'
import { isObject } from '../shared/json.ts'
import { Records } from '../shared/records.ts'
import { samePrincipal } from '../shared/same.ts'
import type { Result, Scope } from './scope.ts'

/** On the last item of a paused history. Providers are sent only the fields of an item that the SDK knows. */
interface Mark {
  readonly calls: FunctionCallItem[]
  /** Leads to the pause's session, if the adapter made that up. */
  readonly approvalId?: string
}

/** Without its id, a provider does not ask for the reasoning item that came with a call. */
function bare({ callId, name, namespace, arguments: text }: FunctionCallItem): FunctionCallItem {
  return { type: 'function_call', callId, name, ...(namespace && { namespace }), arguments: text }
}

const openCallsOf = ({ progress }: Scope): FunctionCallItem[] => progress.open.map(({ call }) => bare(call))

function missingFrom(items: readonly AgentInputItem[], calls: readonly FunctionCallItem[]): FunctionCallItem[] {
  const isThere = (call: FunctionCallItem) =>
    items.some((item) => item.type === 'function_call' && isDeepStrictEqual(bare(item), call))
  return calls.map(bare).filter((call) => !isThere(call))
}

/** Has `result.history` carry the calls that wait. */
export function markHistory(result: Result, scope: Scope): void {
  const get = (): AgentInputItem[] => {
    const history: AgentInputItem[] = Reflect.get(Object.getPrototypeOf(result), 'history', result)
    const [first] = scope.progress.open
    if (!first || history.length === 0) return history
    const reins: Mark = { calls: openCallsOf(scope), ...(!scope.hasSession && { approvalId: first.approvalIds[0] }) }
    return history.with(-1, { ...history.at(-1), reins } as never)
  }
  Object.defineProperty(result, 'history', { get, configurable: true })
}

/** For a run without a gate, which would store the marks in its session. */
export function withoutMarks(items: AgentInputItem[]): AgentInputItem[] {
  const isMarked = (item: unknown) => isObject(item) && isObject(item.reins) && Array.isArray(item.reins.calls)
  if (!items.some(isMarked)) return items
  return items.map((item) => {
    if (!isMarked(item)) return item
    const { reins: _, ...unmarked } = item as AgentInputItem & { reins: Mark }
    return unmarked as AgentInputItem
  })
}

/** The input with its marks turned into calls, and the made-up sessions that those calls belong to. */
export async function withMarkedCalls({ gated }: Scope, given: AgentInputItem[]) {
  if (!given.some((item) => 'reins' in item)) return { items: given, owners: [] }
  const items: AgentInputItem[] = []
  const owners: GatedInvocation[] = []
  const { gate, principal } = gated
  for (const [index, marked] of given.entries()) {
    const { reins, ...item } = marked as AgentInputItem & { reins?: Partial<Mark> }
    items.push(item as AgentInputItem)
    if (!Array.isArray(reins?.calls)) continue
    items.push(...missingFrom(given.slice(turnStart(given, index)), reins.calls.filter(isCall)))
    const approval = typeof reins.approvalId === 'string' ? await gate.get(reins.approvalId) : undefined
    if (approval && samePrincipal(approval.principal, principal)) {
      owners.push(await GatedInvocation.open(gate, { sessionId: approval.sessionId, principal }))
    }
  }
  return { items, owners }
}

/** An earlier turn may hold a call with the same id and arguments. */
function turnStart(items: readonly AgentInputItem[], from: number): number {
  return Math.max(
    items.findLastIndex((item, at) => at <= from && 'role' in item && item.role === 'user'),
    0,
  )
}

/** A history may have come from a client. */
const isCall = (call: unknown): boolean =>
  isObject(call) && [call.callId, call.name, call.arguments].every((field) => typeof field === 'string')

function unsavedOf({ gated: { gate, run } }: Scope) {
  const records = new Records<{ calls: FunctionCallItem[] }>(
    gate.storeFor(run.sessionId),
    "The session's unsaved calls",
  )
  return { records, key: `unsaved-calls/${digest(run.sessionId)}` }
}

/** Before a resume, stores the waiting calls that the session lacks. Resolves to whether there were any. */
export async function noteUnsavedCalls(scope: Scope, session: Session): Promise<boolean> {
  if (scope.progress.open.length === 0) return false
  const stored = await (session as RunContextAwareSession).getItems(undefined, scope.context)
  const calls = missingFrom(stored, openCallsOf(scope))
  if (calls.length === 0) return false
  const { records, key } = unsavedOf(scope)
  await records.update(key, ({ calls: earlier = [] }) => ({ calls: [...missingFrom(calls, earlier), ...calls] }))
  return true
}

/** The noted calls that the session still lacks, or nothing if there is no note. */
export async function unsavedCalls(scope: Scope, stored: readonly AgentInputItem[]) {
  const { records, key } = unsavedOf(scope)
  const calls = (await records.read(key))?.fields.calls
  return calls && missingFrom(stored, calls)
}

/** A note that stays does no harm while the session holds its calls, so a failure here fails nothing. */
export async function forgetUnsavedCalls(scope: Scope): Promise<void> {
  const { records, key } = unsavedOf(scope)
  await records.update(key, () => ({})).catch(() => undefined)
}
