import type { Later } from '../later.ts'
import { contend } from '../ledger/records.ts'
import { evaluate } from './evaluate.ts'
import type { Evaluation } from './evaluation.ts'

/**
 * Commits the state that the handlers wrote. If another writer came first, they judge again on the new values, which
 * may change the verdict: nothing commits once `wanted` no longer holds.
 */
export function commitState(evaluation: Evaluation, wanted: () => boolean = () => true): Later<unknown> {
  if (evaluation.counted || !evaluation.states.some((state) => state.sharedAccesses > 0)) return
  const shared = evaluation.agent.invocation.state
  let sessionWritten = false
  return contend(async (retry) => {
    if (retry || shared.outdated) await shared.load()
    if (evaluation.generation !== shared.generation) {
      evaluation.generation = shared.generation
      await (evaluation.draft ? startOver(evaluation) : replayStale(evaluation))
    }
    if (!wanted()) return true
    // The two scopes are two records. If only the second conflicts, the first must not be counted again.
    const { session } = shared
    if (!sessionWritten && !(await shared.commitSession(evaluation.states))) return undefined
    sessionWritten ||= shared.session !== session
    return (await shared.commitInvocation(evaluation.states)) || undefined
  })
}

/** Content is judged afresh, because a replay would skip a redaction that the new state calls for. */
function startOver(evaluation: Evaluation): Later<void> {
  evaluation.draft?.reset()
  Object.assign(evaluation, { latest: undefined, denial: undefined, skipped: undefined, changedAt: -1 })
  return evaluate(evaluation, evaluation.chain, false)
}

async function replayStale(evaluation: Evaluation): Promise<void> {
  const stale = evaluation.passes.filter((pass) => pass.state?.sharedAccesses)
  const { denial } = evaluation
  for (const pass of stale) pass.state = undefined
  evaluation.denial = undefined
  await evaluate(
    evaluation,
    stale.map((pass) => pass.slot),
    true,
  )
  // A Deny stands, since the handlers after it never ran.
  evaluation.denial = denial ?? evaluation.denial
}
