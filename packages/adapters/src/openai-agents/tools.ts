// A function tool under the gate: `needsApproval` reviews a call, and `invoke` hands it to `run.execute`.
import { type FunctionCallItem, type FunctionTool, getCurrentSpan, type RunContext } from '@openai/agents'
import { type Approval, type ExecuteOptions, ReinsError, type ToolInput, type ToolUse } from '@reins/core'
import type { GatedInvocation } from '../lifecycle/invocation.ts'
import { UNRECORDED, unknownTool, waitingOn } from '../shared/calls.ts'
import { type CurrentCall, runningCall } from '../shared/current-call.ts'
import { hasHandlers } from '../shared/handlers.ts'
import { parseArguments } from '../shared/json.ts'
import { Arguments } from './arguments.ts'
import type { Details, GatedCall } from './batch.ts'
import { codec, useOf, withNote } from './items.ts'
import { isOwnSpan, refuseOtherCopy } from './other-copies.ts'
import { parse, stopIfChanged } from './parser.ts'
import { isTombstone } from './restore.ts'
import { currentScope, type OpenCall, openCallOf, type Scope, within } from './scope.ts'
import { isStandIn, PLACEHOLDER } from './stand-ins.ts'

type Review = Awaited<ReturnType<GatedInvocation['review']>>

export function gateTool(tool: FunctionTool): FunctionTool {
  const callOf = (callId: string | undefined, item?: FunctionCallItem): GatedCall => {
    const scope = currentScope()
    const open = scope && openCallOf(scope.progress, callId)
    const proposal = open?.call ?? item ?? scope?.batch.proposed.find((call) => call.callId === callId)
    const known = scope?.batch.calls.get(callId ?? '')
    if (known) return known
    if (!scope || !proposal || !callId || proposal.name !== tool.name || isStandIn(proposal.callId)) {
      throw new ReinsError('invalid_input', `The gate does not know this call to "${tool.name}". Use gatedRunner().`)
    }
    const call = new Call(scope, tool, proposal, open)
    for (const item of open?.items ?? [{ callId }]) scope.batch.calls.set(item.callId, call)
    return call
  }
  return {
    ...tool,
    needsApproval: async (context, _, callId = '') => {
      const scope = currentScope()
      const pauses = scope?.batch.asking.has(callId) || (await callOf(callId).pauses(context, callId))
      if (pauses) scope?.publish?.()
      return pauses
    },
    invoke: (context, _, details) => callOf(details?.toolCall?.callId, details?.toolCall).invoke(context, details),
    // These have passed the call that a stand-in continues.
    inputGuardrails: tool.inputGuardrails?.map((guardrail) => ({
      ...guardrail,
      run: async (data) => (isStandIn(data.toolCall.callId) ? { behavior: { type: 'allow' } } : guardrail.run(data)),
    })),
  }
}

class Call implements GatedCall {
  readonly #scope: Scope
  readonly #tool: FunctionTool
  readonly #item: FunctionCallItem
  readonly #open: OpenCall | undefined
  readonly #use: ToolUse
  readonly #arguments: Arguments | undefined
  readonly #unrecorded: boolean
  #delegates: boolean
  #options: Promise<ExecuteOptions> | undefined
  #review: Promise<'own' | Review | undefined> | undefined
  #invoked = false

  constructor(scope: Scope, tool: FunctionTool, item: FunctionCallItem, open: OpenCall | undefined) {
    this.#scope = scope
    this.#tool = tool
    this.#item = item
    this.#open = open
    this.#use = useOf(item)
    this.#arguments = open || scope.gated.run.defines('beforeToolCall') ? new Arguments(tool) : undefined
    this.#unrecorded = scope.batch.restored && !open && hasHandlers(scope.setup.gate)
    this.#delegates = open?.delegates ?? false
  }

  /** Whether the SDK should pause on the item `callId`. */
  async pauses(context: RunContext, callId: string): Promise<boolean> {
    const { batch } = this.#scope
    this.#review ??= this.#startReview(context)
    const review = await this.#review
    if (review === 'own') return true
    if (review?.kind !== 'paused') return false
    await Promise.allSettled(batch.reviews)
    if (batch.standIns) return false
    if (!this.#open) this.#hold([review.approval.id], [{ callId, approvalId: review.approval.id }])
    return true
  }

  #startReview(context: RunContext) {
    const { batch, gated } = this.#scope
    const ready = batch.order.then(async () => ((await this.#asksItself(context)) ? undefined : this.#prepare()))
    const review = ready.then(async (options) => {
      if (!options) return 'own' as const
      if (this.#unrecorded) return undefined
      const outcome = await gated.review(this.#use, options)
      // `asTool` tools are the ones with `on`.
      if (outcome.kind === 'ready') batch.standIns ||= 'on' in this.#tool || this.#delegates
      if (outcome.kind === 'paused') batch.standIns ||= !this.#shows(waitingOn(outcome))
      else batch.standIns ||= this.#open?.items.some(({ callId }) => batch.undecided.has(callId)) ?? false
      return outcome
    })
    batch.order = ready.catch(() => undefined)
    batch.reviews.push(review)
    return review
  }

  /** The tool's own `needsApproval` comes first, and stays between the SDK and the application. */
  async #asksItself(context: RunContext): Promise<boolean> {
    if (this.#open) return false
    const { arguments: text, callId } = this.#item
    const input = this.#tool.needsApproval.length > 1 ? await parse(this.#tool, text) : this.#use.input
    return this.#tool.needsApproval(context, input as never, callId)
  }

  /** Whether the SDK's items, as they are, ask exactly these questions. */
  #shows(approvals: readonly Approval[]): boolean {
    const items = this.#open?.items
    if (!items) return approvals.length === 1 && approvals[0]?.changed.length === 0
    const asks = items.filter(({ callId }) => this.#scope.batch.undecided.has(callId)).map((item) => item.approvalId)
    return items.length === approvals.length && approvals.every(({ id }) => asks.includes(id))
  }

  #prepare(): Promise<ExecuteOptions> {
    this.#options ??= (async () => {
      const { gated, progress, setup } = this.#scope
      const options = {
        turn: this.#open?.turn ?? progress.turn,
        resume: this.#open?.approvalIds[0],
        codec,
        // Tools in different namespaces may share a name.
        inputSchema: () => this.#tool.parameters,
      }
      const args = this.#arguments
      if (isTombstone(this.#tool)) return { ...options, invalid: unknownTool(this.#use.name) }
      if (hasHandlers(setup.gate) && !parseArguments(this.#item.arguments)) {
        return { ...options, invalid: `The arguments for "${this.#use.name}" are not a valid JSON object.` }
      }
      if (!args) return options
      return { ...options, ...(await gated.check(this.#use, (input) => args.check(JSON.stringify(input)))) }
    })()
    return this.#options
  }

  async invoke(context: RunContext, details: Details): Promise<unknown> {
    // A sub-agent with several questions has several stand-ins.
    if (this.#invoked) return PLACEHOLDER
    this.#invoked = true
    const { gated, progress } = this.#scope
    const review = await this.#review
    const options = { ...(await this.#prepare()), signal: details?.signal }
    // A state may hold an unfinished call only if the gate, the tool itself or its sub-agent asked about it.
    const nested = details?.resumeState && 'on' in this.#tool
    if (this.#unrecorded && !nested && !(await this.#asksItself(context))) options.unlessRecorded = UNRECORDED
    const body = (input: ToolInput) => this.#run(input, context, details)
    const isSettled = review !== 'own' && (review?.kind === 'paused' || review?.kind === 'failed')
    const outcome = isSettled ? review : await gated.call(this.#use, body, options)
    progress.open = progress.open.filter((open) => open !== this.#open)
    if (outcome.kind === 'paused') {
      this.#hold(
        waitingOn(outcome).map(({ id }) => id),
        [],
      )
      return PLACEHOLDER
    }
    if (outcome.kind === 'failed' && this.#open) {
      // The ledger may still run the call, so the history must not say that it has ended.
      this.#hold(this.#open.approvalIds, [])
      return PLACEHOLDER
    }
    if (outcome.kind !== 'done') return outcome.message
    // The SDK lets a throw out only where it should end the run.
    if (outcome.isError && outcome.error !== undefined && !(outcome.error instanceof ReinsError)) throw outcome.error
    return withNote(outcome.result, outcome.note)
  }

  async #run(input: ToolInput, runContext: RunContext, given: Details): Promise<unknown> {
    const { setup, gated } = this.#scope
    const call = runningCall() as CurrentCall
    const text = (await this.#arguments?.textFor(input, this.#item.arguments)) ?? this.#item.arguments
    const details = given ?? {}
    if (this.#arguments) stopIfChanged(details, this.#use.name, input)
    // `asTool` files a sub-agent's interruptions under the call's object. The gate's own rise through the ledger.
    const onPause = () => {
      details.toolCall = { ...this.#item }
    }
    const failAbove = (error: ReinsError) => {
      gated.fail(error)
      setup.failAbove?.(error)
    }
    const onStray = (agent: string) => {
      if (!call.ended && hasHandlers(setup.gate) && !isOwnSpan()) refuseOtherCopy(agent, { failAbove })
    }
    const parent = { setup: { ...setup, failAbove }, call, onPause, onStray }
    try {
      return await within({ parent }, () => this.#tool.invoke(runContext, text, details))
    } finally {
      this.#delegates ||= call.subAgents !== undefined
      // The SDK has put the tool's error on the span, and no handler has seen it yet.
      const span = gated.run.defines('afterToolCall') ? getCurrentSpan() : undefined
      if (span?.error) span.setError({ message: span.error.message })
    }
  }

  #hold(approvalIds: string[], items: OpenCall['items']): void {
    const { progress, batch } = this.#scope
    const { turn = progress.turn } = this.#open ?? {}
    const position = ({ call }: OpenCall) => batch.proposed.findIndex(({ callId }) => callId === call.callId)
    progress.open.push({ call: this.#item, turn, approvalIds, items, delegates: this.#delegates })
    progress.open.sort((a, b) => position(a) - position(b))
  }
}
