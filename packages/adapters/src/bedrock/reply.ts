// One model turn: a response that the handlers have accepted, in a form that Bedrock will take back.
import type { Message } from '@aws-sdk/client-bedrock-runtime'
import type { ToolSpec, Usage } from '@reins/core'
import type { GatedInvocation } from '../lifecycle/invocation.ts'
import type { RequestEdits } from '../lifecycle/model.ts'
import type { AgentEvent, BedrockAgentOptions } from './api.ts'
import { fromBedrock, repairCalls, textOf, toBedrock } from './messages.ts'
import { converse, type ModelResponse } from './model.ts'

export interface Reply extends Pick<ModelResponse, 'message' | 'stopReason'> {
  /** By id, why a call must not run. */
  readonly invalid: Map<string, string>
}

interface Turn {
  readonly history: readonly Message[]
  tools(): ToolSpec[]
  readonly signal: AbortSignal
  spend(usage: Usage): void
}

/** Tells the model's own errors from the gate's. */
class ModelFailed extends Error {}

export async function* askForReply(
  gated: GatedInvocation,
  options: BedrockAgentOptions,
  { history, tools, signal, spend }: Turn,
): AsyncGenerator<AgentEvent, Reply | { readonly blocked: string } | { readonly error: Error }> {
  async function* ask({ messages, systemPrompt, feedback = '' }: RequestEdits) {
    const guidance = toBedrock({ role: 'user', content: [{ type: 'text', text: feedback }] })
    const request = {
      messages: [...(messages?.map(toBedrock) ?? history), guidance],
      systemPrompt,
      tools: tools(),
      signal,
    }
    try {
      const response = yield* converse(options, request, true)
      spend(response.usage)
      const invalid = new Map<string, string>()
      return { ...response, message: repairCalls(response.message, invalid), invalid }
    } catch (cause) {
      throw new ModelFailed('The model request failed.', { cause })
    }
  }
  try {
    const verdict = yield* gated.model(
      { messages: () => history.map(fromBedrock), systemPrompt: options.systemPrompt },
      {
        ask,
        isOnlyCopy: true,
        stopData: ({ message, stopReason }) => ({ message: fromBedrock(message), stopReason }),
        usage: ({ usage }) => usage,
      },
    )
    if (verdict.kind === 'blocked') return { blocked: verdict.message }
    const { stopReason, invalid } = verdict.response
    let message = repairCalls(toBedrock(verdict.stopData?.message ?? fromBedrock(verdict.response.message)), invalid)
    // A response that was cut off or filtered may hold half a call.
    if (stopReason !== 'toolUse' && stopReason !== 'endTurn') {
      message = { role: 'assistant', content: message.content?.filter((block) => !block.toolUse) }
    }
    if (gated.run.defines('afterModelCall') && textOf(message)) yield { type: 'text', text: textOf(message) }
    return { message, stopReason, invalid }
  } catch (error) {
    if (error instanceof ModelFailed) return { error: error.cause as Error }
    throw error
  }
}
