// A handler in Strands' own `interventions` runs without the gate, which is easily missed when moving to the plugin.
import type { Agent, InterventionHandler } from '@strands-agents/sdk'
import { POINTS } from '../shared/handlers.ts'
import { warnOnce } from '../shared/warning.ts'

/** Strands' base class supplies all of these. A handler for Reins has only the members that it needs. */
const isWrittenForStrands = (handler: InterventionHandler): boolean =>
  handler.onError !== undefined && POINTS.every((point) => point in handler)

/** Not a refusal, because a plain object that was meant for Strands looks the same, and works. */
export function warnOfUngatedHandlers(agent: Agent): void {
  const handlers: InterventionHandler[] = Reflect.get(agent, '_interventionRegistry')?.handlers ?? []
  for (const { name } of handlers.filter((handler) => !isWrittenForStrands(handler))) {
    const problem = `Handler "${name}" is in Strands' \`interventions\`, so it runs without the gate.`
    const risk = 'Unless it has `onError`, Strands ignores what it throws and lets the call run.'
    const advice = "Move it to createGate({ handlers }), or have it extend Strands' InterventionHandler."
    warnOnce('REINS_UNGATED_HANDLER', `${problem} ${risk} ${advice}`)
  }
}
