// When one call of a turn throws, LangGraph aborts the others, and the gate cancels an aborted call for good. So on a
// resume, where those calls may have been approved, an error waits until they have ended.
import { ReinsError } from '@reins/core'
import type { GatedInvocation } from '../lifecycle/invocation.ts'

const atWork = new WeakMap<GatedInvocation, Set<Promise<unknown>>>()

export async function besideOthers<Result extends object>(
  gated: GatedInvocation,
  call: Promise<Result>,
): Promise<Result> {
  if (!gated.run.resumed) return call
  const calls = atWork.get(gated) ?? new Set()
  atWork.set(gated, calls.add(call))
  try {
    const result = await call
    if ('rethrow' in result) await Promise.allSettled(calls)
    return result
  } catch (error) {
    if (error instanceof ReinsError) {
      gated.fail(error)
      await Promise.allSettled(calls)
    }
    throw error
  } finally {
    calls.delete(call)
  }
}
