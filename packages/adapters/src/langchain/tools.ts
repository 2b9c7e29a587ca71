import type { StructuredTool } from '@langchain/core/tools'
import { toJsonSchema } from '@langchain/core/utils/json_schema'
import { interopParseAsync, isInteropZodSchema } from '@langchain/core/utils/types'
import { isGraphBubbleUp, isGraphInterrupt } from '@langchain/langgraph'
import { type Outcome, ReinsError, type ToolContext, type ToolInput } from '@reins/core'
import type { ToolCallHandler, ToolCallRequest } from 'langchain'
import { prettifyError, type ZodError } from 'zod/v4'
import type { Checked, GatedInvocation } from '../lifecycle/invocation.ts'
import { waitingOn } from '../shared/calls.ts'
import { hasHandlers } from '../shared/handlers.ts'
import { checkSchema } from '../shared/schema.ts'
import { judgedError, throwAsTool } from './errors.ts'
import { dropBareResume } from './graph.ts'
import type { Invocation } from './invocation.ts'
import { fromLangChain, writeResult } from './messages.ts'
import { holdForNative, holdOpen, isNative, pause } from './pause.ts'
import { pin } from './pin.ts'
import { codecFor, type Output, toOutput, toolUse } from './results.ts'
import { Slots } from './slots.ts'

type Check = (input: ToolInput) => ToolInput | Promise<ToolInput>

/** A tool's error, for an earlier middleware to handle. */
export interface Thrown {
  rethrow(): Promise<never>
}

/** Core's words beside a result that a handler has denied. */
const WITHHELD = 'The tool ran, and its result was withheld.'

/** What each call's tool last threw. A retry of a recorded call gets the ledger's text, and no error. */
const lastThrown = new WeakMap<object, { readonly error: unknown }>()

const checks = new WeakMap<object, Check>()

const isArguments = (value: unknown): value is ToolInput =>
  typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype

function checkFor({ name, schema = {} }: { name: string; schema?: object }): Check {
  if (!isInteropZodSchema(schema)) return checkSchema(name, schema).validate
  return async (input) => {
    const parsed = await interopParseAsync(schema, input).catch((error: ZodError) => {
      throw new ReinsError(
        'invalid_input',
        `Invalid arguments for "${name}": ${error.issues ? prettifyError(error) : error}`,
      )
    })
    // A tool that takes one string unwraps it from `{ input }` by its schema.
    return isArguments(parsed) ? parsed : input
  }
}

async function check(
  gated: GatedInvocation,
  { toolCall, tool }: ToolCallRequest,
): Promise<Checked & { coerced?: boolean }> {
  let coerced = false
  const checked = await gated.check(toolUse(toolCall), async (input) => {
    if (!tool) throw new Error(`Error: ${toolCall.name} is not a valid tool.`)
    const parse = checks.get(tool) ?? checkFor({ name: toolCall.name, schema: (tool as StructuredTool).schema })
    checks.set(tool, parse)
    const parsed = await parse(input)
    coerced ||= parsed !== input
    return parsed
  })
  return { ...checked, coerced }
}

/** `isWrapped` says whether an earlier middleware wraps tool calls. */
export async function callTool(
  invocation: Invocation,
  request: ToolCallRequest,
  handler: ToolCallHandler,
  isWrapped: () => boolean,
): Promise<Output | Thrown> {
  const { gated } = invocation
  const { run, gate } = gated
  const { toolCall, state, runtime } = request
  if (invocation.spentBareValue) dropBareResume()
  const { coerced = false, ...checked } = await check(gated, request)
  // LangChain refuses such a call too, in its own words.
  if (checked.invalid !== undefined && !hasHandlers(gate) && !run.resumed) return handler(request)

  const slots = hasHandlers(gate) ? await Slots.open(gated) : undefined
  const { id: callId = '' } = toolCall
  /** Thrown once the gate is done with the call. It is for the graph or the caller, not for the model. */
  let bubble: unknown
  const refuse = (problem: string): never => {
    bubble = new ReinsError('invalid_config', problem)
    throw bubble
  }
  const body = async (args: ToolInput, context: ToolContext): Promise<Output> => {
    const judged = { gate, input: args, coerced, resumed: run.resumed, watcher: slots?.watcher(callId), refuse }
    const tool = pin(request.tool as StructuredTool, judged)
    try {
      return await handler({ ...request, tool, toolCall: { ...toolCall, args } })
    } catch (error) {
      if (error instanceof ReinsError && error.code === 'invalid_config') bubble = error
      if (!isGraphBubbleUp(error as Error)) {
        lastThrown.set(toolCall, { error })
        throw error
      }
      bubble = error
      if (isGraphInterrupt(error)) holdForNative(error, context)
      return writeResult(toolCall, { status: 'success', content: [] })
    } finally {
      // The tool may have swallowed the refusal, and its call must stay paused all the same.
      if (slots?.refusal) holdOpen(context, slots.refusal.message)
    }
  }
  // An earlier middleware may have swapped the tool, and the one that will run is the one to judge.
  const use = { ...toolUse(toolCall), name: String(request.tool?.name ?? toolCall.name) }
  const execute = async (): Promise<Outcome<Output>> => {
    const outcome = await gated.call<Output>(use, body, {
      ...checked,
      resume: invocation.timeline.answerFor(use),
      turn: state.messages.findLast(({ type }) => type === 'ai')?.id,
      codec: codecFor(toolCall),
      messages: () => state.messages.map(fromLangChain),
      tools: invocation.seen.tools,
      // After a resume, LangChain has yet to show its tools.
      inputSchema: () => toJsonSchema((request.tool as StructuredTool).schema),
      signal: runtime.signal,
    })
    if (outcome.kind === 'failed') throw gated.failure?.error
    return outcome
  }

  let outcome = await execute()
  if (!bubble && !slots?.refusal && outcome.kind === 'paused' && isNative(outcome.approval)) {
    // LangGraph holds the real answer. If it has none yet, the tool pauses again.
    await gated.answer([{ id: outcome.approval.id, response: true, by: 'langgraph' }])
    outcome = await execute()
  }
  await slots?.close(callId, outcome.kind === 'paused')
  if (bubble) throw bubble
  if (outcome.kind === 'paused') return pause(gate, waitingOn(outcome))
  if (outcome.kind !== 'done' || !outcome.isError) return toOutput(run, toolCall, outcome)
  const isWithheld = outcome.result === WITHHELD || outcome.note?.includes(WITHHELD)
  if (isWithheld || !isWrapped()) return toOutput(run, toolCall, outcome)
  const thrown = lastThrown.get(toolCall)
  const isAsThrown = thrown && !run.defines('afterToolCall')
  // LangChain has seen this very error come from the tool, and passes it on as it is.
  if (isAsThrown && outcome.error !== undefined) return { rethrow: () => Promise.reject(thrown.error) }
  const error = isAsThrown ? thrown.error : judgedError(thrown?.error, outcome.result)
  return { rethrow: () => throwAsTool(error, request, handler) }
}
