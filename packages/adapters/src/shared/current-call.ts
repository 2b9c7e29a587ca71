// A framework calls its tools with its own arguments, so the gate's context reaches them, and their sub-agents, here.
import { AsyncLocalStorage } from 'node:async_hooks'
import {
  type ExecuteOptions,
  type Gate,
  type Outcome,
  type Principal,
  ReinsError,
  type Run,
  type ToolContext,
  type ToolInput,
  type ToolUse,
} from '@reins/core'
import type { SubAgents } from './sub-agents.ts'

export interface Caller {
  readonly gate: Gate
  readonly principal?: Principal
}

export interface CurrentCall extends Caller {
  readonly context: ToolContext
  ended?: boolean
  subAgents?: SubAgents
}

/** One for the whole process, so that a sub-agent which imports a second copy of this package still finds its parent. */
const SHARED = Symbol.for('reins.adapters.current-call')
const shared = globalThis as { [SHARED]?: AsyncLocalStorage<CurrentCall> }
shared[SHARED] ??= new AsyncLocalStorage()

export const currentCall = shared[SHARED]

/** `run.execute`, with the call current for as long as its tool runs. */
export async function executeInCall<Result>(
  { gate, principal }: Caller,
  run: Run,
  use: ToolUse,
  tool: (input: ToolInput, context: ToolContext) => Promise<Result>,
  options: ExecuteOptions<ToolInput, Result>,
): Promise<Outcome<Result>> {
  let call: CurrentCall | undefined
  const body = async (input: ToolInput, context: ToolContext) => {
    call = { gate, principal, context }
    try {
      return await currentCall.run(call, tool, input, context)
    } finally {
      call.ended = true
      call.subAgents?.throwIfStoreFailed()
    }
  }
  const outcome = await run.execute(use, body, options)
  if (call?.subAgents) await call.subAgents.close(outcome.kind === 'paused')
  return outcome
}

/** A timer or a queue keeps the context of the tool that started it, and may later serve someone else. */
export function runningCall(): CurrentCall | undefined {
  const call = currentCall.getStore()
  return call?.ended ? undefined : call
}

/** Inside a gated tool: its `idempotencyKey`, `signal`, `interrupt` and `child`. */
export function toolContext(): ToolContext {
  const call = runningCall()
  if (!call) throw new ReinsError('unsupported', 'toolContext() works only inside a tool that a gate is running.')
  return call.context
}
