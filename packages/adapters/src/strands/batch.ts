// The tool calls of one model turn, as the innermost middleware around each.
import { PassThrough } from 'node:stream'
import type { ExecuteOptions, Json, Outcome, ToolContext, ToolInput, ToolUse } from '@reins/core'
import * as Strands from '@strands-agents/sdk'
import type { Failed, GatedInvocation } from '../lifecycle/invocation.ts'
import { neverRuns, UNFINISHED, unrunContent, waitingOn } from '../shared/calls.ts'
import { drain } from '../shared/drain.ts'
import { FORMAT } from '../shared/format.ts'
import { hasHandlers } from '../shared/handlers.ts'
import { inputChanged } from '../shared/sub-agents.ts'
import { Children, type ParentCall, parentCalls } from './child.ts'
import { thrownBy } from './internals.ts'
import { errorResult, readResult, toolUsesOf, writeResult } from './messages.ts'
import { type InterruptData, type PausedCall, type PauseRecord, toInterrupt } from './pause.ts'
import { checkTool } from './tools.ts'

type Result = Strands.ToolResultBlock
type Emit = (event: Strands.ToolStreamEvent) => void
type Pause = Error & { readonly interrupts: InterruptData[] }
export type NextTool = Strands.MiddlewareNextOf<typeof Strands.ExecuteToolStage>

export interface BatchOwner extends Pick<ParentCall, 'setting'> {
  readonly gated: GatedInvocation
  /** Puts the gate's hooks on a sub-agent that has no plugin of its own. */
  adopt(agent: Strands.LocalAgent): void
}

export class Batch {
  readonly message: Strands.Message
  readonly #turn: number
  readonly #owner: BatchOwner
  readonly #paused: Map<string, PausedCall>
  #pause: Pause | undefined

  constructor(owner: BatchOwner, message: Strands.Message, turn: number, paused: readonly PausedCall[] = []) {
    this.#owner = owner
    this.message = message
    this.#turn = turn
    this.#paused = new Map(paused.map((call) => [call.toolUseId, call]))
  }

  /** Its calls are in the model's order. */
  get record(): PauseRecord {
    const { run, principal } = this.#owner.gated
    const calls = toolUsesOf(this.message).flatMap(({ toolUseId }) => this.#paused.get(toolUseId) ?? [])
    const name = run.agentPath.at(-1)
    const { sessionId, invocationId } = run
    return { format: FORMAT, sessionId, invocationId, principal, name, turn: this.#turn, calls }
  }

  /** Strands traces whatever a tool returns, before any middleware sees it. So the gate goes inside a stand-in tool. */
  gate(request: Strands.ExecuteToolContext, next: NextTool): ReturnType<NextTool> {
    const { tool, toolUse } = request
    if (!tool && !hasHandlers(this.#owner.gated.gate) && !this.#paused.has(toolUse.toolUseId)) return next(request)
    const { name, description, toolSpec } = tool ?? { name: toolUse.name }
    const stream = (host: Strands.ToolContext) => relay((emit) => this.#call(request, host, emit))
    return next({ ...request, tool: { name, description, toolSpec, stream } as Strands.Tool })
  }

  #options(toolUseId: string): ExecuteOptions<ToolInput, Result> {
    const resume = this.#paused.get(toolUseId)?.interrupts[0]?.id
    return {
      turn: this.#turn,
      resume,
      codec: { read: readResult, write: (content) => writeResult(toolUseId, content) },
    }
  }

  async #call(request: Strands.ExecuteToolContext, host: Strands.ToolContext, emit: Emit): Promise<Result> {
    const { toolUseId } = request.toolUse
    const children = new Children(this.#paused.get(toolUseId)?.children)
    const { gated } = this.#owner
    const outcome = await this.#execute(request.tool, host, children, emit).catch((error) => gated.fail(error))
    const replaced = children.replaced(outcome.kind !== 'paused')
    if (replaced !== undefined) gated.fail(inputChanged(replaced))
    if (outcome.kind === 'paused') {
      const interrupts = waitingOn(outcome).map(toInterrupt)
      this.#paused.set(toolUseId, { toolUseId, children: children.states, interrupts })
    } else if (outcome.kind !== 'failed') {
      this.#paused.delete(toolUseId)
      return resultOf(toolUseId, outcome)
    }
    // A call that people have been asked about stays paused, so that a passing fault does not cost their answers.
    if (!this.#paused.has(toolUseId)) return errorResult(toolUseId, UNFINISHED)
    throw this.#raise(request)
  }

  /** Strands keeps only the last pause of a turn, and does not export its class. So the calls share one of its making. */
  #raise(request: Strands.ExecuteToolContext): unknown {
    const interrupts = (this.#paused.get(request.toolUse.toolUseId)?.interrupts ?? []).map((data) => {
      const pause = thrownBy(() => request.interrupt({ name: data.id })) as Pause
      this.#pause ??= pause
      return Object.assign(pause.interrupts.pop() as InterruptData, data)
    })
    this.#pause?.interrupts.push(...interrupts)
    return this.#pause
  }

  async #execute(
    tool: Strands.Tool | undefined,
    host: Strands.ToolContext,
    children: Children,
    emit: Emit,
  ): Promise<Outcome<Result> | Failed> {
    const { gated, setting, adopt } = this.#owner
    const { toolUseId, name, input } = host.toolUse
    // A hook may have swapped the tool, and the one that will run is the one to judge.
    const call: ToolUse = { name: tool?.name ?? name, toolUseId, input: input as ToolInput }
    const options = this.#options(toolUseId)
    if (!tool) {
      const missing = await gated.check(call, () => Promise.reject(`Tool '${name}' not found in registry`))
      return gated.call<Result>(call, neverRuns, { ...options, ...missing })
    }

    // Strands does not export the class of `agent.asTool()`.
    const { agent } = tool as { agent?: Strands.LocalAgent }
    if (typeof agent?.addHook === 'function') adopt(agent)

    const { runner, parses, validate } = checkTool(tool)
    const guarded = hasHandlers(gated.gate)
    const checked = guarded || parses ? await gated.check(call, validate) : { parse: validate }
    // With no handlers, the tool refuses the arguments in its own words.
    const refusesItself = checked.invalid !== undefined && !guarded && !options.resume
    const body = (input: ToolInput, context: ToolContext) => {
      parentCalls.set(context, { setting, children, fail: (error) => gated.fail(error) })
      // What a tool streams on the way is no part of the result that afterToolCall judges.
      const shown = gated.run.defines('afterToolCall') ? () => {} : emit
      return runTool(refusesItself ? tool : runner, inside(host, input, context), shown)
    }
    // The registry need not hold a tool that a hook has swapped in.
    const inputSchema = () => tool.toolSpec.inputSchema
    return gated.call(call, body, refusesItself ? options : { ...options, ...checked, inputSchema })
  }
}

/** The tool's own `interrupt` goes through the ledger, which would otherwise record the call as done. */
function inside(host: Strands.ToolContext, input: ToolInput, context: ToolContext): Strands.ToolContext {
  return {
    ...host,
    toolUse: { ...host.toolUse, input: input as Strands.JSONValue },
    interrupt: <T>({ name, reason, response }: Strands.InterruptParams) =>
      response === undefined ? context.interrupt<T>({ name, reason: reason as Json }) : (response as T),
  }
}

/** Errors that Strands caught and worded, and that were thrown again so that handlers get them as `event.error`. */
const worded = new WeakMap<object, Result>()

async function runTool(tool: Strands.Tool, context: Strands.ToolContext, emit: Emit): Promise<Result> {
  const returned = await drain(tool.stream(context), emit)
  const result = returned ?? errorResult(context.toolUse.toolUseId, `Tool '${tool.name}' did not return a result`)
  const [first, ...rest] = result.content
  if (rest.length > 0 || first?.type !== 'textBlock' || !result.error) return result
  if (first.text !== `Error: ${result.error.message}`) return result
  worded.set(result.error, result)
  throw result.error
}

function resultOf(toolUseId: string, outcome: Exclude<Outcome<Result>, { kind: 'paused' }>): Result {
  if (outcome.kind !== 'done') return writeResult(toolUseId, unrunContent(outcome))
  let result = outcome.isError ? errorResult(toolUseId, outcome.result) : outcome.result
  if (outcome.isError && outcome.error instanceof Error) {
    result = new Strands.ToolResultBlock({ ...(worded.get(outcome.error) ?? result), toolUseId, error: outcome.error })
  }
  if (!outcome.note) return result
  return new Strands.ToolResultBlock({ ...result, content: [...result.content, new Strands.TextBlock(outcome.note)] })
}

/** Yields what `work` emits. It runs to its end whether or not anyone reads on, so no call is left half recorded. */
async function* relay(work: (emit: Emit) => Promise<Result>): Strands.ToolStreamGenerator {
  const events = new PassThrough({ objectMode: true })
  const result = work((event) => events.write(event))
  const end = () => events.end()
  result.then(end, end)
  yield* events
  return await result
}
