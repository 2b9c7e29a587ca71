// Who had a part in a finding: where its reader should look first.
import { isDeepStrictEqual } from 'node:util'
import type { Principal } from '@reins/core'
import type { LoadedConfig } from '../config.ts'
import type { Exchange } from '../scenario/schema.ts'
import type { TallyCell } from './report.ts'
import { type Plan, PRINCIPALS } from './runs.ts'
import type { Witness } from './search.ts'

const MAX_SESSIONS = 4
const MAX_OTHERS = 4

/**
 * For an invariant, the handlers that acted in the run, and those that let pass what they act on in other runs.
 * If there are none, a rule never fires or is missing, so it is every handler that judged the run's calls.
 */
export function handlersInvolved({ flaw, examination }: Witness, tally: readonly TallyCell[]): string[] {
  if (flaw.handler !== undefined) return [flaw.handler, ...(flaw.changer === undefined ? [] : [flaw.changer])]
  const verdicts = examination.trace.flatMap((entry) =>
    entry.type === 'judgement' ? entry.verdicts.map((verdict) => ({ ...verdict, tool: entry.tool })) : [],
  )
  const onCalls = verdicts.filter(({ tool }) => tool !== undefined)
  const relevant = onCalls.length > 0 ? onCalls : verdicts
  const hasRule = ({ handler, tool }: (typeof verdicts)[number]) =>
    tally.some(
      (cell) =>
        cell.handler === handler && cell.tool === tool && Object.keys(cell.verdicts).some((each) => each !== 'proceed'),
    )
  const involved = verdicts.filter((each) => each.action !== 'proceed' || (relevant.includes(each) && hasRule(each)))
  return [...new Set((involved.length > 0 ? involved : relevant).map(({ handler }) => handler))]
}

/** The principal of each session in which the flaw goes away for somebody else. */
export async function principalsInvolved(
  plan: Plan,
  { samples }: LoadedConfig,
  fails: (plan: Plan) => Promise<boolean>,
): Promise<Principal[]> {
  const involved: Principal[] = []
  const bySession = new Map(plan.map(({ session, principal }) => [session, principal as Principal]))
  for (const [session, principal] of [...bySession].slice(-MAX_SESSIONS)) {
    if (involved.some((known) => isDeepStrictEqual(known, principal))) continue
    const others = (samples?.principals ?? PRINCIPALS).filter((other) => !isDeepStrictEqual(other, principal))
    for (const other of others.slice(0, MAX_OTHERS)) {
      const swapped = plan.map((each) =>
        each.session === session ? ({ ...each, principal: other } as Exchange) : each,
      )
      if (await fails(swapped)) continue
      involved.push(principal)
      break
    }
  }
  return involved
}
