// A thread can be taken back to an earlier checkpoint, but the ledger cannot. This keeps the two in step.
import type { AIMessage, BaseMessage } from '@langchain/core/messages'
import { type Approval, ReinsError, type ToolUse } from '@reins/core'
import type { GatedInvocation } from '../lifecycle/invocation.ts'
import { cancelUnlessStarted } from '../lifecycle/left-calls.ts'
import type { Resume } from './answers.ts'

/** In a regenerated message's metadata, so that it holds for that branch of the thread alone. */
const REPLACES = 'reins_replaces'

export const idsOf = (messages: readonly BaseMessage[]): Set<unknown> => new Set(messages.map(({ id }) => id))

export class Timeline {
  /** The model turns that this branch of the thread has taken back. */
  readonly undone: Set<unknown>
  #unstamped: unknown[] = []
  #mayBeRewound = false
  #answered: Approval[] = []
  readonly #presented = new Set<Approval>()

  constructor(messages: readonly BaseMessage[]) {
    this.undone = new Set(messages.flatMap(({ response_metadata }) => Object(response_metadata)[REPLACES] ?? []))
  }

  /** For an invocation that was opened from a checkpoint. */
  reopen({ run }: GatedInvocation, { answered, isFromPause }: Resume): void {
    this.#mayBeRewound = run.resumed && !isFromPause
    this.#answered = answered.filter(({ agentPath }) => agentPath.length === 0)
  }

  /** The approval that this resume has answered for a call. The gate then refuses the call if it has changed since. */
  answerFor({ name, toolUseId }: ToolUse): string | undefined {
    const approval = this.#answered.find(({ toolUse }) => toolUse.toolUseId === toolUseId && toolUse.name === name)
    if (approval) this.#presented.add(approval)
    return approval?.id
  }

  /** Before each model request. `inputId` is the id of the message with which the invocation began. */
  async moveOn(gated: GatedInvocation, messages: readonly BaseMessage[], inputId: string | undefined): Promise<void> {
    await this.#checkAnswersUsed(gated)
    if (!this.#mayBeRewound) return
    const { gate, run } = gated
    const recorded = await gate.recorded({ sessionId: run.sessionId })
    const own = recorded.map(({ approval }) => approval).filter(({ invocationId }) => invocationId === run.invocationId)
    const present = idsOf(messages)
    // Once the input has gone, a missing turn may only have been summarised.
    if (inputId === undefined || present.has(inputId)) {
      const missing = own.map(({ turn }) => turn).filter((turn) => !present.has(turn) && !this.undone.has(turn))
      this.#unstamped = [...new Set(missing)]
      for (const turn of missing) this.undone.add(turn)
    }
    this.#mayBeRewound = false
  }

  /** Notes on a response which turns it replaces. */
  stamp(response: AIMessage): void {
    if (this.#unstamped.length === 0) return
    response.response_metadata = { ...response.response_metadata, [REPLACES]: this.#unstamped }
    this.#unstamped = []
  }

  async #checkAnswersUsed(gated: GatedInvocation): Promise<void> {
    for (const { id, toolUse } of this.#answered.filter((approval) => !this.#presented.has(approval))) {
      const status = (await gated.gate.get(id))?.status
      if (status === 'answered') await cancelUnlessStarted(gated.gate, id, 'the conversation went on without it.')
      else if (status !== 'cancelled') continue
      const problem = `The approved call to "${toolUse.name}" did not run, since the agent did not return to it.`
      throw new ReinsError('cancelled', `${problem} Resume with the state as it was when the agent paused.`)
    }
    this.#answered = []
  }
}
