// A sub-agent that had finished when its tool paused gives its last step again, with no model and no tool.
import { jsonSchema, type StepResult, type ToolSet, wrapLanguageModel } from 'ai'
import type { Content, Response } from './messages.ts'
import { NO_TOKENS, resolveModel } from './model.ts'
import type { Settings } from './settings.ts'
import { streamOf, toChunks } from './stream.ts'

export interface LastStep extends Pick<Response, 'content' | 'finishReason'> {
  readonly results: { readonly toolCallId: string; readonly output: unknown }[]
}

/** Nothing if the sub-agent would go on after this step. */
export function lastStep(step: StepResult<ToolSet> | undefined, stopped: boolean): LastStep | undefined {
  if (!step || (!stopped && step.toolCalls.some(({ providerExecuted }) => !providerExecuted))) return undefined
  const results = step.toolResults.filter(({ providerExecuted }) => !providerExecuted)
  const calls = results.map(
    ({ toolCallId, toolName, input }): Content => ({
      type: 'tool-call',
      toolCallId,
      toolName,
      input: JSON.stringify(input),
    }),
  )
  return {
    content: [{ type: 'text', text: step.text }, ...calls],
    finishReason: { unified: step.finishReason, raw: step.rawFinishReason },
    results: results.map(({ toolCallId, output }) => ({ toolCallId, output })),
  }
}

/** The settings under which the SDK takes that step once more, and stops. */
export function settingsToRepeat({ model, tools = {} }: Settings, { results, ...step }: LastStep): object {
  const response = { ...step, usage: NO_TOKENS, warnings: [] }
  const middleware = {
    wrapGenerate: async () => response,
    wrapStream: async () => ({ stream: streamOf(toChunks(response)) }),
  }
  const execute = (_: unknown, call: { toolCallId: string }) =>
    results.find(({ toolCallId }) => toolCallId === call.toolCallId)?.output
  const inputSchema = jsonSchema({})
  return {
    tools: Object.fromEntries(Object.keys(tools).map((name) => [name, { inputSchema, execute }])),
    prepareStep: () => ({ model: wrapLanguageModel({ model: resolveModel(model), middleware }), toolChoice: 'auto' }),
    stopWhen: () => true,
    toolApproval: undefined,
    experimental_refineToolInput: undefined,
  }
}
