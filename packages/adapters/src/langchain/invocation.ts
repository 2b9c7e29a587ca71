// One run of the gate across the nodes of a graph, and across its pauses.
import { isDeepStrictEqual } from 'node:util'
import type { BaseChatModel } from '@langchain/core/language_models/chat_models'
import { type BaseMessage, HumanMessage, SystemMessage } from '@langchain/core/messages'
import { getConfig } from '@langchain/langgraph'
import { type Gate, type Judge, type Principal, ReinsError, type ToolSpec } from '@reins/core'
import { GatedInvocation } from '../lifecycle/invocation.ts'
import { runningCall } from '../shared/current-call.ts'
import { FORMAT, type Versioned } from '../shared/format.ts'
import { asStored } from '../shared/json.ts'
import { fromContext } from '../shared/options.ts'
import { checkChildGate, checkChildIdentity } from '../shared/refusals.ts'
import { openChild } from '../shared/sub-agents.ts'
import { NO_RESUME, recordAnswers } from './answers.ts'
import { newInvocationId } from './branches.ts'
import { checkGraph, hasCheckpointer } from './graph.ts'
import type { Setting } from './options.ts'
import { stopIfToolPaused } from './pause.ts'
import { idsOf, Timeline } from './timeline.ts'

/** What the checkpoint holds about an invocation. It names the ledger's records and authorises nothing. */
export interface Mark extends Versioned {
  readonly id: string
  readonly principal?: Principal
  /** A sub-agent's name in the gate's path. */
  name?: string
  /** The id of the last message when the invocation began. */
  inputId?: string
  /** The ids of the thread's latest blocked messages, and of the replies to them. */
  blockedIds?: string[]
  /** Set if the invocation began by replacing the history: the ids of the messages that it left out. */
  removedIds?: string[]
}

export interface Invocation {
  readonly gated: GatedInvocation
  readonly mark: Mark
  readonly timeline: Timeline
  /** LangChain shows middleware the model and the tools only with a model request. */
  readonly seen: { model?: Pick<BaseChatModel, 'invoke'>; tools?: () => ToolSpec[] }
  /** By the id of a failed call's result, what the model must be told beside it. */
  readonly notes: Map<unknown, string | undefined>
  readonly spentBareValue?: boolean
}

/** A mark is one object until the graph stops. A resume reads a new one from the checkpoint, and so opens again. */
const live = new WeakMap<Mark, Promise<Invocation>>()

function principalOf({ principal }: Setting): Principal | undefined {
  const context = getConfig().context ?? {}
  const found: unknown = principal == null ? context.principal : fromContext(principal, context)
  if (found instanceof Promise) throw new ReinsError('invalid_config', 'The principal must be a value, not a promise.')
  return found == null ? undefined : asStored<Principal>(found)
}

function openRoot(gate: Gate, { id, principal }: Mark, judge: Judge, { undone }: Timeline): Promise<GatedInvocation> {
  const thread = getConfig().configurable?.thread_id
  const session = { sessionId: String(thread ?? id), sessionIsGenerated: thread == null }
  return GatedInvocation.open(gate, {
    ...session,
    invocationId: id,
    principal,
    judge,
    // After a model error, `invoke(null)` goes on from the last checkpoint.
    resumable: hasCheckpointer(),
    isUndone: (turn) => undone.has(turn),
  })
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

/** LangGraph gives a tool's sub-agents their checkpoints in the order in which they start. */
function checkSameAgent(name: string, paused = name): void {
  if (paused === name || paused.startsWith(`${name}#`)) return
  const problem = `Sub-agent "${name}" was resumed from the checkpoint of "${paused}".`
  throw new ReinsError(
    'invalid_config',
    `${problem} Start a tool's sub-agents in the same order each time, or give each its own tool.`,
  )
}

/** `history` is given if the mark comes from a checkpoint. */
async function open(setting: Setting, mark: Mark, history?: readonly BaseMessage[]): Promise<Invocation> {
  const resuming = history !== undefined
  const timeline = new Timeline(history ?? [])
  const parts = { mark, timeline, seen: {}, notes: new Map() }
  const judge = judgeOf(parts.seen)
  const { principal } = mark
  stopIfToolPaused()
  const parent = runningCall()
  if (parent) {
    const name = String(getConfig().metadata?.lc_agent_name ?? 'agent')
    checkChildGate(name, setting.gate, parent.gate)
    checkChildIdentity(name, 'principal', principal, parent.principal)
    checkSameAgent(name, mark.name)
    const run = openChild(parent.context, mark.name ?? name, { judge }, resuming)
    mark.name = run.agentPath.at(-1)
    return { ...parts, gated: GatedInvocation.inside(parent, run) }
  }
  if (resuming && !isDeepStrictEqual(principalOf(setting), principal)) {
    const advice = 'Resume with the context that it began with, or record the answer with gate.decide().'
    throw new ReinsError('invalid_input', `This invocation belongs to another principal. ${advice}`)
  }
  const gated = await openRoot(setting.gate, mark, judge, timeline)
  const resume = history ? await recordAnswers(setting, gated, idsOf(history)) : NO_RESUME
  timeline.reopen(gated, resume)
  return { ...parts, gated, spentBareValue: resume.spentBareValue }
}

export function begin(setting: Setting): Promise<Invocation> {
  checkGraph()
  const principal = principalOf(setting)
  const mark = { format: FORMAT, id: newInvocationId(), ...(principal !== undefined && { principal }) }
  const opening = open(setting, mark)
  live.set(mark, opening)
  return opening
}

export async function current(
  setting: Setting,
  mark: Mark | undefined,
  history: readonly BaseMessage[],
): Promise<Invocation> {
  if (!mark) {
    throw new ReinsError('invalid_input', 'This invocation began without reinsMiddleware. Send a new message instead.')
  }
  const opening = live.get(mark) ?? open(setting, mark, history)
  live.set(mark, opening)
  return opening
}
