// The SDK has no per-run hooks. Wrappers on its objects find their run here, and do nothing outside one.
import { AsyncLocalStorage } from 'node:async_hooks'
import type {
  Agent,
  AgentInputItem,
  AgentOutputType,
  FunctionCallItem,
  ModelResponse,
  RunContext,
  Runner,
  RunResult,
  StreamedRunResult,
  Tool,
} from '@openai/agents'
import type { Gate, HostContext, ReinsError } from '@reins/core'
import type { GatedInvocation } from '../lifecycle/invocation.ts'
import type { CurrentCall } from '../shared/current-call.ts'
import { readable, type Versioned } from '../shared/format.ts'
import type { Batch } from './batch.ts'
import { type OnStray, onStray } from './other-copies.ts'

export type AnyAgent = Agent<unknown, AgentOutputType>
export type Result = RunResult<unknown, AnyAgent> | StreamedRunResult<unknown, AnyAgent>

export interface Setup {
  readonly gate: Gate
  readonly allowProviderTools: readonly string[] | undefined
  /** Fails the runs above this one. Their tools would tell only the model of a sub-agent's error. */
  failAbove?(error: ReinsError): void
}

/** A call that the gate has paused. */
export interface OpenCall {
  readonly call: FunctionCallItem
  readonly turn: number
  approvalIds: string[]
  /** The SDK's approval items that ask for it. While there are none, it needs stand-ins. */
  items: { readonly callId: string; readonly approvalId: string }[]
  /** Its tool has sub-agents, which may pause it again. */
  readonly delegates: boolean
}

/** JSON that rides in the RunState. The text is unsigned, so this only points at the ledger's records. */
export interface Progress extends Versioned {
  readonly sessionId: string
  readonly invocationId: string
  /** A sub-agent's name, which tells it from other uses of the same agent. */
  readonly name?: string
  turn: number
  readonly handoffs: string[]
  readonly callIds: string[]
  open: OpenCall[]
}

/** One `Runner.run` under a gate. */
export interface Scope {
  readonly setup: Setup
  /** The SDK would wrap an error thrown by a tool, so its `failure` is thrown in place of the next model request. */
  readonly gated: GatedInvocation
  /** The application has named the conversation. */
  readonly hasSession: boolean
  readonly runner: Runner
  readonly context: RunContext
  readonly progress: Progress
  readonly host: HostContext
  agent: AnyAgent
  tools: readonly Tool[]
  /** The SDK has asked for the agent's tools, and got the gated ones. */
  hasListedTools?: boolean
  history: () => readonly AgentInputItem[]
  batch: Batch
  /** The message that ends the run, once a handler has blocked it. */
  blocked?: string
  /** Brings a streamed result up to date, since its reader may save the state as soon as the stream ends. */
  publish?: () => void
}

/** A tool that the gate is running. Any agent that it runs is a sub-agent. */
export interface ParentCall {
  readonly setup: Setup
  readonly call: CurrentCall
  onPause?(): void
  readonly onStray?: OnStray
}

interface Frame {
  readonly scope?: Scope
  readonly parent?: ParentCall
  /** The waiting calls of a state that is being read from text. */
  readonly restoring?: readonly OpenCall[]
}

const frames = new AsyncLocalStorage<Frame>()

export const currentFrame = (): Frame | undefined => frames.getStore()

export const currentScope = (): Scope | undefined => currentFrame()?.scope

export const within = <T>(frame: Frame, work: () => T): T =>
  frames.run(frame, () => onStray.run(frame.parent?.onStray, work))

export const ungated = <T>(work: () => T): T => within({}, work)

export function openCallOf({ open }: Progress, callId: string | undefined): OpenCall | undefined {
  return open.find(({ items }) => items.some((item) => item.callId === callId))
}

export const unasked = ({ open }: Progress): OpenCall[] => open.filter(({ items }) => items.length === 0)

/** A response's `providerData` is saved with the state, and is never sent to a model or a session. */
export function saveProgress([first]: readonly ModelResponse[], progress: Progress): void {
  if (first) first.providerData = { ...first.providerData, reins: progress }
}

export function loadProgress([first]: readonly ModelResponse[]): Progress | undefined {
  return readable<Progress | undefined>("The gate's part of this RunState", structuredClone(first?.providerData?.reins))
}
