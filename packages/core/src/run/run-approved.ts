// Runs a background call for a worker. It takes the same way as any resume, with its record in place of a host.
import { ReinsError } from '../api/errors.ts'
import type { BackgroundTool, Outbox } from '../api/outbox.ts'
import { type CallRecord, hasEnded, isAsking, isWaiting } from '../ledger/call-record.ts'
import { noteStuck } from '../ledger/deliveries.ts'
import type { Ledger } from '../ledger/ledger.ts'
import { toApproval } from '../ledger/to-approval.ts'
import type { Settings } from '../settings.ts'
import { Agent } from './agent.ts'
import { Call } from './call.ts'
import { carryOut } from './execute.ts'
import { Invocation } from './invocation.ts'
import { Reviews } from './reviews.ts'
import { childRun } from './run.ts'

/** A handler that is missing may be the one that would veto the call, or redact its result. */
function missingHandlers({ judgedBy = [], background }: CallRecord, { chains }: Settings): string[] {
  const lacks = (point: 'beforeToolCall' | 'afterToolCall') => (name: string) =>
    !chains[point].some((link) => link.name === name)
  const after = background?.afterToolCall ?? []
  return [...new Set([...judgedBy.filter(lacks('beforeToolCall')), ...after.filter(lacks('afterToolCall'))])]
}

async function present(ledger: Ledger, record: CallRecord, tool: BackgroundTool, all: readonly BackgroundTool[]) {
  const { sessionId, invocationId, principal, name, toolUseId, input, turn, background } = record
  const ids = { sessionId, sessionIsGenerated: background?.sessionIsGenerated, invocationId, principal }
  const invocation = new Invocation(ledger, ids, record.id)
  await invocation.load()
  const host = { tools: all.map(({ name, description, inputSchema }) => ({ name, description, inputSchema })) }
  const agent = new Agent(invocation, host).at(record.agentPath, host)
  const call = new Call(agent, { name, toolUseId, input }, { turn, resume: record.id, parse: tool.parse })
  call.ids = { id: record.id, proposal: record.proposal }
  await carryOut(call, { body: (given, context) => tool.run(given, context), childRun }, new Reviews())
}

/** Gives the reason if this worker cannot run the call. */
async function tryToRun(ledger: Ledger, record: CallRecord, tools: readonly BackgroundTool[]) {
  const tool = tools.find(({ name }) => name === record.name)
  if (typeof tool?.run !== 'function') return `The worker has no tool ${JSON.stringify(record.name)}.`
  const missing = missingHandlers(record, ledger.settings).map((name) => JSON.stringify(name))
  if (missing.length > 0)
    return `The worker's gate lacks a handler that the call was judged under: ${missing.join(', ')}.`
  try {
    await present(ledger, record, tool, tools)
    return undefined
  } catch (error) {
    // A handler needs the conversation, although it did not when the call was first judged.
    if (error instanceof ReinsError && error.code === 'unsupported') return error.message
    throw error
  }
}

export async function runApproved(
  ledger: Ledger,
  id: string,
  tools: readonly BackgroundTool[],
): ReturnType<Outbox['run']> {
  const named = (await ledger.require(id)).value
  // A sub-agent inside a background call goes on when that call's tool starts again.
  const inside = named.insideBackground
  const record = inside === undefined ? named : (await ledger.find(inside))?.value
  if (record && !record.background) {
    throw new ReinsError('wrong_status', 'This is no background call. Its agent is paused, and runs it on resume.')
  }
  const stuck = record && isWaiting(record) && !isAsking(record) ? await tryToRun(ledger, record, tools) : undefined
  if (record && stuck) await noteStuck(ledger.records, record, stuck, ledger.settings.now())
  if (inside !== undefined && (!record || hasEnded(record))) await ledger.markTold(named.id)
  const approval = toApproval((await ledger.find(id))?.value ?? named, ledger.settings.now())
  return stuck ? { approval, stuck } : { approval }
}
