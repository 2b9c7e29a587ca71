// The calls of the current turn, from the model's response or a resumed history to their results.
import { type CallOptions, type HostContext, ReinsError, type Run, type ToolInput, type ToolUse } from '@reins/core'
import { asSchema, type Tool } from 'ai'
import type { GatedInvocation } from '../lifecycle/invocation.ts'
import { freeId, showableError, UNRECORDED, unknownTool, waitingOn, waitsInBackground } from '../shared/calls.ts'
import { FORMAT } from '../shared/format.ts'
import { hasHandlers } from '../shared/handlers.ts'
import { asStored } from '../shared/json.ts'
import { takesAnyOutput } from './awaiting.ts'
import { type OpenCall, PLACEHOLDER } from './history.ts'
import { type Content, type ModelCall, parseInput } from './messages.ts'
import { asUnfitResult, fitsOutputSchema } from './output-schema.ts'
import { type ApprovalRequest, ownRule, type Status } from './own-approval.ts'
import type { Settings } from './settings.ts'
import type { Stamp } from './stamp.ts'
import { canGate, parserOf, type Runner, runnerOf } from './tools.ts'

/** A call that the gate has paused and the SDK has not. */
export interface Waiting {
  readonly use: ToolUse
  readonly resume?: string
}

interface Call {
  use: ToolUse
  resume?: string
  parsed?: ToolInput
  invalid?: string
  /** Blocks the call unless the ledger holds it. */
  unlessRecorded?: string
  verdict?: Awaited<ReturnType<GatedInvocation['review']>>
  /** The SDK found it unusable too, so it comes back only if `repairToolCall` mends it. */
  unparsed?: boolean
  /** From the history, with the answer that it had there. */
  history?: { readonly approved: boolean | undefined }
  /** It is past the application's own approval rule. */
  cleared?: boolean
  /** Its stamp names the approval, so the SDK can pause on it. */
  pausable?: boolean
}

export class Calls {
  turn = 0
  inputs: Stamp['inputs']
  /** These are repeated in place of the model's next response. */
  waiting: Waiting[] = []
  readonly #gated: GatedInvocation
  readonly #settings: Settings
  readonly #calls = new Map<string, Call>()
  #context: HostContext = {}

  constructor(gated: GatedInvocation, settings: Settings) {
    this.#gated = gated
    this.#settings = settings
  }

  resume(open: readonly OpenCall[], context: HostContext): void {
    this.#context = context
    for (const { use, stamp, response, placeholder } of open) {
      const resume = stamp?.approvalId
      if (placeholder) {
        this.waiting.push({ use })
        continue
      }
      const history = { approved: response?.approved }
      this.#calls.set(use.toolUseId, {
        use,
        resume,
        history,
        unlessRecorded: UNRECORDED,
        cleared: resume !== undefined,
      })
    }
  }

  /** Judges a response's calls now, because a streamed call has reached the client before `toolApproval` is asked. */
  async admit<P extends { type: string }>(parts: readonly P[], context: HostContext, runnable: boolean): Promise<P[]> {
    this.turn++
    this.#calls.clear()
    this.#context = context
    const admitted: P[] = []
    for (const part of parts) {
      const call = part as unknown as ModelCall
      const ours = call.type === 'tool-call' && !call.providerExecuted && runnable
      admitted.push(ours ? ((await this.#admit(call)) as unknown as P) : part)
    }
    this.#gated.throwIfFailed()
    return admitted
  }

  async #admit(part: ModelCall): Promise<ModelCall> {
    const name = part.toolName
    const tool = this.#tool(name)
    if (tool && !canGate(tool)) return this.#stamp(part)
    // The SDK tells calls apart by id alone.
    const toolUseId = freeId(part.toolCallId, (id) => this.#calls.has(id))
    const input = parseInput(part.input)
    const call: Call = { use: { name, toolUseId, input: input ?? {} } }
    this.#calls.set(toolUseId, call)

    const { tools } = this.#context
    const offered = (typeof tools === 'function' ? tools() : tools)?.some((spec) => spec.name === name)
    if (!tool || !offered) Object.assign(call, { unparsed: true, invalid: unknownTool(name) })
    else if (!input)
      Object.assign(call, { unparsed: true, invalid: `The arguments for "${name}" are not a JSON object.` })
    else if (hasHandlers(this.#gated.gate)) {
      const { parsed, invalid } = await this.#gated.check(call.use, parserOf(name, tool))
      Object.assign(call, { parsed, invalid, unparsed: invalid !== undefined })
    }
    const { toolApproval, experimental_refineToolInput: refine } = this.#settings
    // The application's own steps come first, and the SDK takes those later.
    const later = refine?.[name] || ownRule(toolApproval, name, tool) || !call.parsed
    if (call.unparsed || !later) call.verdict = await this.#gated.review(call.use, this.#options(call))
    return this.#stamp({ ...part, toolCallId: toolUseId }, call, refine?.[name] ? { proposal: input } : {})
  }

  /** The waiting calls as a model's response, so that the SDK can pause on them, or run those that were answered. */
  async repeat(signal: AbortSignal | undefined): Promise<Content[] | undefined> {
    if (this.waiting.length === 0) return undefined
    this.#context = { ...this.#context, signal }
    const order = [...this.#calls.keys()]
    const place = ({ use }: Waiting) => order.indexOf(use.toolUseId)
    const content: Content[] = []
    for (const { use, resume } of this.waiting.splice(0).sort((a, b) => place(a) - place(b))) {
      const before = this.#calls.get(use.toolUseId)
      const asksAgain = before?.history && !before.cleared
      const call: Call = asksAgain ? { use } : { use, resume, cleared: true, unlessRecorded: UNRECORDED }
      if (!this.#tool(use.name)) call.invalid = unknownTool(use.name)
      this.#calls.set(use.toolUseId, call)
      // A pause that was reported a moment ago need not be reported twice.
      if (before?.verdict?.kind === 'paused') call.verdict = before.verdict
      else if (!asksAgain) call.verdict = await this.#gated.review(use, this.#options(call))
      const part = { toolCallId: use.toolUseId, toolName: use.name, input: JSON.stringify(use.input) }
      content.push(this.#stamp({ type: 'tool-call', ...part }, call, { again: true, proposal: use.input }))
    }
    this.#gated.throwIfFailed()
    return content
  }

  #stamp(part: ModelCall, call?: Call, more: Partial<Stamp> = {}): ModelCall {
    if (!more.again && !hasHandlers(this.#gated.gate)) return part
    // A sub-agent's pause is not the SDK's to show: it rises through the parent's call.
    const [approval, ...others] = this.#isChild ? [] : waitingOn(call?.verdict)
    if (call && approval) call.pausable = true
    const coerced = call?.parsed && JSON.stringify(call.parsed, withBigInt) !== JSON.stringify(call.use.input)
    const stamp: Stamp = {
      format: FORMAT,
      invocationId: this.#run.invocationId,
      turn: this.turn,
      ...(this.inputs && { inputs: this.inputs }),
      ...(coerced && { proposal: call.use.input }),
      ...(approval && { approvalId: approval.id, toolUse: approval.toolUse }),
      ...(others.length > 0 && { others: others.map(({ id }) => id) }),
      ...(waitsInBackground(call?.verdict) && { awaiting: call.verdict.message }),
      ...more,
    }
    const reins = stamp.proposal || stamp.toolUse ? asStored<Stamp>(stamp) : stamp
    return { ...part, providerMetadata: { ...part.providerMetadata, reins: reins as never } }
  }

  /** The SDK's `toolApproval`. It only transports: whatever it says, `execute` asks the gate. */
  readonly approve = async (request: ApprovalRequest): Promise<Status> => {
    const { toolCallId, toolName: name, input } = request.toolCall
    const runs = request.tools?.[name]
    if (canGate(runs) && runnerOf(runs) !== this.execute) {
      const problem = `Tool "${name}" was not among the settings that withGate was given. Pass on the tools it returns.`
      return { type: 'denied', reason: this.#gated.fail(new ReinsError('invalid_config', problem)).message }
    }
    const tool = this.#tool(name)
    let call = this.#calls.get(toolCallId)
    const own = await ownRule(this.#settings.toolApproval, name, tool)?.(request)
    const pass = own?.type === 'approved' ? own : ({ type: 'not-applicable' } as const)
    if (own?.type === 'denied' && call?.resume) {
      // The ledger must not go on holding a yes for a call that the model reads as denied.
      const invalid = own.reason ?? "DENIED: the application's own approval rule refuses the call."
      await this.#gated.review(call.use, { ...this.#options(call), invalid })
    }
    if (!canGate(tool) || own?.type === 'denied') return own ?? pass
    if (!call) return { type: 'denied', reason: UNRECORDED }
    if (call.unparsed && (name !== call.use.name || JSON.stringify(input) !== JSON.stringify(call.use.input))) {
      call = { use: { name, toolUseId: toolCallId, input: input as ToolInput } }
      this.#calls.set(toolCallId, call)
    }
    if (own?.type === 'user-approval' && !call.cleared && !call.unparsed) {
      if (this.#isChild)
        return { type: 'denied', reason: "DENIED: a sub-agent's own approval rule cannot be answered." }
      if (!call.history) return own
      if (!call.history.approved) return pass
      call.unlessRecorded = undefined
    }
    call.cleared = true
    // Only `execute` is given the caller's signal on resume, and an abort has to cancel the call.
    if (call.history && call.history.approved !== false) {
      // The SDK does not check a resumed call against a plain JSON Schema. Without `parsed`, the gate does.
      if (!call.resume) call.parsed = input as ToolInput
      return pass
    }
    if (!call.verdict) {
      // The SDK does not check a repaired call against a plain JSON Schema. Without `parsed`, the gate does.
      if (!hasHandlers(this.#gated.gate) || asSchema(tool.inputSchema).validate) call.parsed = input as ToolInput
      call.verdict = await this.#gated.review(call.use, this.#options(call))
    }
    if (waitsInBackground(call.verdict)) return pass
    if (call.verdict.kind === 'blocked') return { type: 'denied', reason: call.verdict.message }
    if (call.verdict.kind !== 'paused' || !call.pausable) return pass
    return { type: 'user-approval', reason: call.verdict.approval.prompt }
  }

  /** Throws text, which the SDK gives to the model as it is. */
  readonly execute: Runner = async (name, { toolCallId, abortSignal }, body) => {
    const call = this.#calls.get(toolCallId)
    if (call?.use.name !== name) throw UNRECORDED
    const wait = (resume?: string): never => {
      this.waiting.push({ use: call.use, resume })
      throw PLACEHOLDER
    }
    if (call.history && !call.cleared) wait()
    if (call.verdict?.kind === 'paused') wait(call.verdict.approval.id)
    let returned: unknown
    const tool: typeof body = async (input, context) => {
      returned = await body(input, context)
      return returned
    }
    const options = { ...this.#options(call), signal: abortSignal }
    const outcome = call.verdict?.kind === 'failed' ? call.verdict : await this.#gated.call(call.use, tool, options)
    // A client keeps this result, and must be able to resume the call again.
    if (outcome.kind === 'failed' && (call.resume || call.unlessRecorded)) throw PLACEHOLDER
    if (outcome.kind === 'paused') {
      call.verdict = outcome
      return wait(outcome.approval.id)
    }
    if (waitsInBackground(outcome) && takesAnyOutput(this.#tool(name))) return { output: outcome.message }
    if (outcome.kind !== 'done') throw outcome.message
    const { result, note } = outcome
    if (outcome.isError) throw note ? `${result}\n${note}` : (showableError(this.#run, outcome) ?? result)
    if (result !== returned && !(await fitsOutputSchema(this.#tool(name), result))) throw asUnfitResult(result, note)
    return { output: result, note, original: returned }
  }

  get #run(): Run {
    return this.#gated.run
  }

  get #isChild(): boolean {
    return this.#run.agentPath.length > 0
  }

  #tool(name: string): Tool | undefined {
    const { tools = {} } = this.#settings
    return Object.hasOwn(tools, name) ? tools[name] : undefined
  }

  #options({ use: { name }, resume, parsed, invalid, unlessRecorded }: Call): CallOptions {
    const tool = this.#tool(name)
    const parse = tool && parserOf(name, tool)
    const inputSchema = tool && (async () => asSchema(tool.inputSchema).jsonSchema)
    const { messages, tools, signal } = this.#context
    return { messages, tools, signal, turn: this.turn, resume, parsed, invalid, unlessRecorded, parse, inputSchema }
  }
}

const withBigInt = (_: string, value: unknown) => (typeof value === 'bigint' ? `${value}n` : value)
