// One run of the gate across the nodes of a graph, and across its pauses.
import { randomUUID } from 'node:crypto'
import { isDeepStrictEqual } from 'node:util'
import type { BaseChatModel } from '@langchain/core/language_models/chat_models'
import { HumanMessage, SystemMessage } from '@langchain/core/messages'
import { getConfig } from '@langchain/langgraph'
import { type Gate, type Judge, type Principal, ReinsError, type ToolSpec } from '@reins/core'
import { GatedInvocation } from '../lifecycle/invocation.ts'
import { runningCall } from '../shared/current-call.ts'
import { FORMAT, type Versioned } from '../shared/format.ts'
import { asStored } from '../shared/json.ts'
import { fromContext } from '../shared/options.ts'
import { checkChildGate, checkChildIdentity } from '../shared/refusals.ts'
import { openChild } from '../shared/sub-agents.ts'
import type { Setting } from './options.ts'
import { hasCheckpointer, recordAnswers } from './pause.ts'

/** What the checkpoint holds about an invocation. It names the ledger's records and authorises nothing. */
export interface Mark extends Versioned {
  readonly id: string
  readonly principal?: Principal
  /** A sub-agent's name in the gate's path. */
  name?: string
}

export interface Invocation {
  readonly gated: GatedInvocation
  /** LangChain shows middleware the model and the tools only with a model request. */
  readonly seen: { model?: Pick<BaseChatModel, 'invoke'>; tools?: () => ToolSpec[] }
  spentBareResume?: boolean
}

/** A mark is one object until the graph stops. A resume reads a new one from the checkpoint, and so opens again. */
const live = new WeakMap<Mark, Promise<Invocation>>()

function principalOf({ principal }: Setting): Principal | undefined {
  const context = getConfig().context ?? {}
  const found: unknown = principal == null ? context.principal : fromContext(principal, context)
  if (found instanceof Promise) throw new ReinsError('invalid_config', 'The principal must be a value, not a promise.')
  return found == null ? undefined : asStored<Principal>(found)
}

function openRoot(gate: Gate, { id, principal }: Mark, judge: Judge): Promise<GatedInvocation> {
  const thread = getConfig().configurable?.thread_id
  const session = { sessionId: String(thread ?? id), sessionIsGenerated: thread == null }
  // After a model error, `invoke(null)` goes on from the last checkpoint.
  return GatedInvocation.open(gate, { ...session, invocationId: id, principal, judge, resumable: hasCheckpointer() })
}

function judgeOf(seen: Invocation['seen']): Judge {
  return async ({ system, prompt, signal }) => {
    const { model } = seen
    if (!model) {
      const problem = "A handler needs a judge before LangChain has shown the agent's model."
      throw new ReinsError('invalid_config', `${problem} Give createGate a judge.`)
    }
    // The graph's callbacks would stream the verdict to the caller.
    return (await model.invoke([new SystemMessage(system), new HumanMessage(prompt)], { signal, callbacks: [] })).text
  }
}

async function open(setting: Setting, mark: Mark, resuming: boolean): Promise<Invocation> {
  const seen = {}
  const judge = judgeOf(seen)
  const { principal } = mark
  const parent = runningCall()
  if (parent) {
    const name = String(getConfig().metadata?.lc_agent_name ?? 'agent')
    checkChildGate(name, setting.gate, parent.gate)
    checkChildIdentity(name, 'principal', principal, parent.principal)
    const run = openChild(parent.context, mark.name ?? name, { judge }, resuming)
    mark.name = run.agentPath.at(-1)
    return { gated: GatedInvocation.inside(parent, run), seen }
  }
  if (resuming && !isDeepStrictEqual(principalOf(setting), principal)) {
    const advice = 'Resume with the context that it began with, or record the answer with gate.decide().'
    throw new ReinsError('invalid_input', `This invocation belongs to another principal. ${advice}`)
  }
  const gated = await openRoot(setting.gate, mark, judge)
  const spentBareResume = resuming && gated.run.resumed && (await recordAnswers(setting, gated))
  return { gated, seen, spentBareResume }
}

export async function begin(setting: Setting): Promise<{ mark: Mark; invocation: Invocation }> {
  const principal = principalOf(setting)
  const mark = { format: FORMAT, id: randomUUID(), ...(principal !== undefined && { principal }) }
  const opening = open(setting, mark, false)
  live.set(mark, opening)
  return { mark, invocation: await opening }
}

export async function current(setting: Setting, mark: Mark | undefined): Promise<Invocation> {
  if (!mark) {
    throw new ReinsError('invalid_input', 'This invocation began without reinsMiddleware. Send a new message instead.')
  }
  const opening = live.get(mark) ?? open(setting, mark, true)
  live.set(mark, opening)
  return opening
}
