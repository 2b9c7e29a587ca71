// The request that Strands makes of a tool call, which policy files written for it assume.
import type { Context, TypeAndId } from '@cedar-policy/cedar-wasm/nodejs'
import { type BeforeToolCallEvent, deny, type Principal } from '@reins/core'
import { checkText, isUid, qualify } from './json.ts'
import type { PolicySet } from './policy-set.ts'
import type { Read } from './reads.ts'
import type { Verdict } from './slice.ts'
import { project } from './values.ts'

export function principalOfRun(principal: Principal | undefined, namespace: string | undefined): unknown {
  const type = qualify(namespace, 'User')
  if (typeof principal !== 'object') return { type, id: principal ?? 'anonymous' }
  const { id } = principal
  return { type: principal.type ?? type, id: Number.isSafeInteger(id) ? String(id) : id }
}

export function judgeToolCall(
  policies: PolicySet,
  event: BeforeToolCallEvent,
  { namespace, principal, enriched }: { namespace: string | undefined; principal: unknown; enriched?: object },
): Verdict {
  if (!isUid(principal) || !principal.type || !principal.id) {
    return deny('No principal identity found: Cedar needs a type and an id')
  }
  const { name, input } = event.toolUse
  const action: TypeAndId = { type: qualify(namespace, 'Action'), id: checkText(name, "The tool's name") }
  const slice = policies.sliceFor(action)
  const reads = slice.reads()
  const [inputRead, sessionRead] = [part(reads, 'input'), part(reads, 'session')]
  // A count that no policy reads is not kept, since it would cost a write to the store for every call.
  const counted = sessionRead && part(sessionRead, 'call_count')
  const count = counted && (event.state.session.get<number>(`calls:${name}`) ?? 0) + 1

  const context: Context = {}
  if (inputRead) context.input = project(input ?? {}, inputRead, false)
  if (sessionRead) {
    const session = { ...enriched, hour_utc: new Date(event.now()).getUTCHours(), call_count: count }
    context.session = project(session, sessionRead, true)
  }
  const verdict = slice.decide({
    principal: { type: checkText(principal.type, 'The principal'), id: checkText(principal.id, 'The principal') },
    action,
    resource: { type: qualify(namespace, 'Resource'), id: namespace ? 'default' : 'agent' },
    context,
  })
  if (count && (verdict.type === 'proceed' || verdict.type === 'confirm')) {
    event.state.session.set(`calls:${name}`, count)
  }
  return verdict
}

/** A record that is read as a whole has all its fields read. */
const part = (read: Read, name: string): Read | undefined => (read.plain ? read : read.fields.get(name))
