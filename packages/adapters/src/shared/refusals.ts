// The set-ups that would let something past the handlers, on any host.
import { isDeepStrictEqual } from 'node:util'
import { type Gate, type Principal, ReinsError } from '@reins/core'
import { hasHandlers } from './handlers.ts'

/** `names` are the tools whose calls never reach the adapter. */
export function checkProviderTools(names: readonly string[], allowed: readonly string[] = [], agent?: string): void {
  const name = names.find((each) => !allowed.includes(each))
  if (name === undefined) return
  const owner = agent === undefined ? '' : ` of agent "${agent}"`
  const problem = `The provider, the framework or the client runs "${name}"${owner} itself, so the gate cannot stop it.`
  const advice = `Remove it, or let it run unjudged with allowProviderTools: [${JSON.stringify(name)}].`
  throw new ReinsError('unsupported', `${problem} ${advice}`)
}

/** A sub-agent runs under its parent's handlers, so different ones of its own would be skipped. */
export function checkChildGate(name: string, own: Gate, parent: Gate): void {
  if (own === parent || !hasHandlers(own)) return
  const problem = "has a gate of its own, whose handlers would not run. Build it with its parent's gate."
  throw new ReinsError('invalid_config', `Sub-agent "${name}" ${problem}`)
}

/** A sub-agent may repeat its parent's session or principal. A shared queue may run one user's work in another's tool. */
export function checkChildIdentity(
  name: string,
  what: 'session' | 'principal',
  own: Principal | undefined,
  parent: Principal | undefined,
): void {
  if (own === undefined || isDeepStrictEqual(own, parent)) return
  const problem = `Sub-agent "${name}" was given another ${what} than that of the call it runs inside.`
  throw new ReinsError('invalid_config', `${problem} Leave it out, or run the agent outside the tool.`)
}
