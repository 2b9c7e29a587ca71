// For rules that span sessions: one person in several conversations, and a request that is sent again.
import * as fc from 'fast-check'
import type { Exchange } from '../scenario/schema.ts'
import { apart, from, oneIn, type Plan, WAITS_MS } from './runs.ts'

const waits = ({ waitMs, answers }: Exchange): boolean =>
  waitMs !== undefined || answers.some((step) => step.waitMs !== undefined)

const withoutWaits = (exchange: Exchange): Exchange => ({
  ...exchange,
  waitMs: undefined,
  answers: exchange.answers.filter((step) => step.waitMs === undefined),
})

export async function acrossSessions(plan: Plan, seed: number): Promise<Plan> {
  const choices = fc.record({
    onePerson: fc.boolean(),
    retried: from([undefined, ...plan.map(({ session }) => session)]),
    start: fc.record({
      waitMs: oneIn(2, from(WAITS_MS)),
      restart: oneIn(3, fc.constant(true)),
      together: oneIn(2, fc.constant(true)),
    }),
    // Only a run in which no time passes keeps its overlapping sessions.
    hurried: oneIn(3, fc.constant(true)),
  })
  const varied = choices.map(({ onePerson, retried, start, hurried }) => {
    const retry = plan
      .filter(({ session }) => session === retried)
      .map((exchange, i) => ({ ...exchange, session: `${retried}-again`, ...(i === 0 && start) }))
    return [...plan, ...retry]
      .map((exchange) => (onePerson ? { ...exchange, principal: plan[0]?.principal } : exchange))
      .map((exchange) => (hurried ? withoutWaits(exchange) : exchange))
  })
  const [drawn = plan] = await fc.sample(fc.noBias(varied), { seed, numRuns: 1 })
  return apart(drawn)
}

/** A day cannot pass for one of two sessions that run at once. A window in shared state would see time run backwards. */
export function onOneClock(plan: Plan): Plan {
  return plan.some(waits) ? plan.map((exchange) => ({ ...exchange, together: undefined })) : plan
}
