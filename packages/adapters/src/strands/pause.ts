// What a pause leaves in the agent, and so in its session: Strands' interrupts and this adapter's record.
import type { Approval, Json, Principal, ToolUse } from '@reins/core'
import {
  type InterruptResponseContentData,
  type LocalAgent,
  Message,
  type MessageData,
  type Snapshot,
  type StopReason,
  ToolResultBlock,
} from '@strands-agents/sdk'
import type { Closed } from '../lifecycle/left-calls.ts'
import { errorContent, nameAndReason, UNFINISHED } from '../shared/calls.ts'
import { readable, type Versioned } from '../shared/format.ts'
import { asStored } from '../shared/json.ts'
import { callOf, toolUsesOf, writeResult } from './messages.ts'

const PAUSE = 'reins:pause'
const INTERJECTED = 'reins:interjected'

export interface InterruptData {
  readonly id: string
  readonly name: string
  readonly reason?: Json
  readonly response?: Json
  readonly source?: string
}

/** The `interrupts` field of a snapshot. */
export interface Interrupts {
  readonly activated: boolean
  readonly interrupts: Readonly<Record<string, InterruptData>>
  readonly resumeResponses?: readonly InterruptResponseContentData[]
  readonly pendingToolExecution?: {
    readonly assistantMessageData: MessageData
    readonly completedToolResults: Readonly<Record<string, ReturnType<ToolResultBlock['toJSON']>>>
  }
}

export interface ChildState {
  /** A digest of the arguments that it was invoked with. Release 1 kept none, so its sub-agents are matched in order. */
  readonly task?: string
  /** A digest of its input as it was judged. */
  readonly input: string | undefined
  /** Where it paused. */
  readonly snapshot?: Snapshot
  readonly answer?: { readonly message: MessageData; readonly stopReason: StopReason }
}

export interface PausedCall {
  readonly toolUseId: string
  /** One for each approval that the call waits for, under the approval's id. */
  readonly interrupts: readonly InterruptData[]
  /** The sub-agents that paused or finished inside the call, each under `<number>:<name>`. */
  readonly children: Readonly<Record<string, ChildState>>
}

/** Says which invocation to reopen. It authorises nothing: the ledger checks each part. */
export interface PauseRecord extends Versioned {
  readonly sessionId: string
  readonly invocationId: string
  readonly principal?: Principal
  /** A sub-agent's name in the gate's path. */
  readonly name?: string
  readonly turn: number
  /** Empty if only the application's own hooks have paused. */
  readonly calls: readonly PausedCall[]
}

export function readInterrupts(agent: LocalAgent): Interrupts {
  return agent.takeSnapshot({ include: ['interrupts'] }).data.interrupts as unknown as Interrupts
}

export function writeInterrupts(agent: LocalAgent, changes: Partial<Interrupts>): void {
  const snapshot = agent.takeSnapshot({ include: ['interrupts'] })
  const interrupts = { ...(snapshot.data.interrupts as object), ...changes }
  agent.loadSnapshot({ ...snapshot, data: { interrupts } as unknown as Snapshot['data'] })
}

export function interruptsOf(record: PauseRecord | undefined): InterruptData[] {
  return record?.calls.flatMap((call) => call.interrupts) ?? []
}

/** Strands lists each interrupt that has no response, so the list is made to say what the ledger says. */
export function relist(agent: LocalAgent, before: InterruptData[], waiting: InterruptData[]): void {
  if (before.length + waiting.length === 0) return
  const interrupts = { ...readInterrupts(agent).interrupts }
  // Those of an earlier pause go when a new one begins, or the session would hold every approval that it ever had.
  if (before.length === 0)
    for (const { id, response } of Object.values(interrupts)) if (response === null) delete interrupts[id]
  // These stay, so that sending an answer twice is harmless.
  for (const data of before) if (data.id in interrupts) interrupts[data.id] = { ...data, response: null }
  for (const data of waiting) {
    // Added anew, so that they are listed in the model's order.
    delete interrupts[data.id]
    interrupts[data.id] = data
  }
  writeInterrupts(agent, { interrupts })
}

/** Moves the paused turn into the history. `close` gives the results of the calls that have none. */
export async function endPause(agent: LocalAgent, close: (open: ToolUse[]) => Closed): Promise<void> {
  const pending = readInterrupts(agent).pendingToolExecution
  if (!pending) return
  const message = Message.fromJSON(pending.assistantMessageData)
  const done = new Map(Object.entries(pending.completedToolResults))
  const calls = toolUsesOf(message).map(callOf)
  const closed = await close(calls.filter(({ toolUseId }) => !done.has(toolUseId)))
  const content = calls.map(({ toolUseId }) => {
    const result = done.get(toolUseId)
    return result
      ? ToolResultBlock.fromJSON(result)
      : writeResult(toolUseId, closed.shift() ?? errorContent(UNFINISHED))
  })
  agent.messages.push(message, new Message({ role: 'user', content }))
  writeInterrupts(agent, { interrupts: {}, pendingToolExecution: undefined })
  agent.appState.set(INTERJECTED, true)
}

/** Some message in this history follows tool results directly, which Strands alone never allows. */
export function wasInterjected(agent: LocalAgent): boolean {
  return agent.appState.get(INTERJECTED) === true
}

export function readPause(agent: LocalAgent): PauseRecord | undefined {
  return readable(`"${PAUSE}" in appState`, agent.appState.get(PAUSE) as PauseRecord | undefined)
}

export function writePause(agent: LocalAgent, record: PauseRecord | undefined): void {
  // appState refuses `undefined`, even as a field.
  if (record) agent.appState.set(PAUSE, asStored(record))
  else agent.appState.delete(PAUSE)
}

/** Named as Strands names its own, so that a front end reads it as before. */
export function toInterrupt(approval: Approval): InterruptData {
  const source = approval.questions[0]?.kind === 'tool' ? 'tool' : 'hook'
  return { id: approval.id, ...nameAndReason(approval), source }
}
