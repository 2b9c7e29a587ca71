// Which session and invocation an agent's work belongs to, and what its appState keeps for the gate.
import { randomBytes, randomUUID } from 'node:crypto'
import { isDeepStrictEqual } from 'node:util'
import type { Carrier, OpenOptions, Principal } from '@reins/core'
import type { Agent, InvocationState, LocalAgent } from '@strands-agents/sdk'
import type { GatedInvocation } from '../lifecycle/invocation.ts'
import { digest } from '../shared/digest.ts'
import { FORMAT, readable, type Versioned } from '../shared/format.ts'
import { asStored } from '../shared/json.ts'
import type { Setting } from './options.ts'

const RECORDS = 'reins:records'
const SESSION = 'reins:session'
const UNFINISHED = 'reins:unfinished'

export function sessionOf(agent: Agent, setting: Setting): Pick<OpenOptions, 'sessionId' | 'sessionIsGenerated'> {
  const named = setting.sessionId ?? agent.sessionManager?.sessionId
  return named === undefined ? { sessionId: madeUpSessionId(agent), sessionIsGenerated: true } : { sessionId: named }
}

/**
 * Strands' own stand-in has only 32 bits, and belongs to the agent, which a Swarm or a loaded snapshot hands from one
 * user to the next. This one comes and goes with the conversation.
 */
function madeUpSessionId({ appState }: LocalAgent): string {
  if (!appState.get(SESSION)) appState.set(SESSION, randomUUID())
  return appState.get(SESSION) as string
}

export function carrierIn({ appState }: LocalAgent): Carrier {
  return { load: () => appState.get(RECORDS), save: (records) => appState.set(RECORDS, records), forwardOnly: true }
}

/**
 * A Graph or Swarm gives all its nodes one `invocationState`, and nothing else shows that they serve one message. So an
 * invocation's id is `<task>.<agent>.<random>`, where the task stands for that object.
 */
const tasks = new WeakMap<InvocationState, string>()

export function newInvocationId(agent: LocalAgent, state: InvocationState): string {
  const task = tasks.get(state) ?? randomBytes(6).toString('hex')
  tasks.set(state, task)
  return [task, digest(agent.id).slice(0, 6), randomBytes(8).toString('hex')].join('.')
}

/** A resume brings a new object. The nodes that follow the resumed one still serve its task. */
export function continueTask(invocationId: string, state: InvocationState): void {
  const [task, agent] = invocationId.split('.')
  if (task && agent) tasks.set(state, task)
}

/** An application may use one object for many messages, so the same agent's earlier invocation is never a peer. */
export function arePeers(one: string, other: string): boolean {
  const [task, agent] = one.split('.')
  const [otherTask, otherAgent] = other.split('.')
  return task === otherTask && agent !== otherAgent
}

/** An invocation that `invoke([])` can go on with, after a model error, a checkpoint or a crash. */
interface Unfinished extends Versioned {
  readonly invocationId: string
  readonly principal?: Principal
  readonly turn: number
}

/** Nothing if the caller names another principal than the one whose invocation it was. */
export function readUnfinished({ appState }: LocalAgent, principal: Principal | undefined): Unfinished | undefined {
  const record = readable(`"${UNFINISHED}" in appState`, appState.get(UNFINISHED) as Unfinished | undefined)
  return principal == null || isDeepStrictEqual(asStored(principal), record?.principal) ? record : undefined
}

export function noteUnfinished({ appState }: LocalAgent, { run, principal }: GatedInvocation, turn: number): void {
  const record: Unfinished = { format: FORMAT, invocationId: run.invocationId, principal, turn }
  appState.set(UNFINISHED, asStored(record))
}

export function noteFinished({ appState }: LocalAgent): void {
  appState.delete(UNFINISHED)
}
