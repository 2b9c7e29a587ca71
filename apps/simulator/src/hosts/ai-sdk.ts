import { createAmazonBedrock } from '@ai-sdk/amazon-bedrock'
import { toolContext, type WithGateOptions, withGate } from '@reins/adapters/ai-sdk'
import type { Approval, Gate, ToolContext, ToolInput } from '@reins/core'
import {
  generateText,
  isStepCount,
  jsonSchema,
  type LanguageModel,
  type ModelMessage,
  Output,
  streamText,
  type ToolApprovalResponse,
  type ToolSet,
  tool,
} from 'ai'
import type { ConfigTool } from '../config.ts'
import { scriptedModel } from '../model/scripted-model.ts'
import { type AgentSetup, type Host, LEFT, type SendOptions, type Stop, SUB_AGENT_INPUT } from './host.ts'
import { ANSWER } from './structured.ts'

const LOOP = { stopWhen: isStepCount(100), maxRetries: 0 }

function toTools(tools: readonly ConfigTool[], gate: Gate | undefined): ToolSet {
  const convert = (own: ConfigTool) =>
    tool({
      description: own.description,
      inputSchema: jsonSchema<ToolInput>(own.inputSchema),
      execute: async (input) => own.run(input, gate ? toolContext() : ({} as ToolContext)),
    })
  return Object.fromEntries(tools.map((own) => [own.name, convert(own)]))
}

function subAgentTools(model: LanguageModel, { gate, subAgents = [] }: AgentSetup): ConfigTool[] {
  return subAgents.map(({ name, tools }) => ({
    name,
    description: name,
    inputSchema: SUB_AGENT_INPUT,
    async run({ input }) {
      const settings = { ...LOOP, model, tools: toTools(tools, gate), prompt: String(input) }
      return (await (gate ? generateText(await withGate(gate, settings, { name })) : generateText(settings))).text
    },
  }))
}

/** The approval requests of the last assistant message, each with the ids that the adapter put on its call. */
function openRequests(history: readonly ModelMessage[]): { requestId: string; ids: string[] }[] {
  const content = history.findLast(({ role }) => role !== 'tool')?.content ?? ''
  if (typeof content === 'string') return []
  return content.flatMap((part) => {
    if (part.type !== 'tool-approval-request' || part.isAutomatic) return []
    const call = content.find((other) => other.type === 'tool-call' && other.toolCallId === part.toolCallId)
    const stamp = call?.type === 'tool-call' ? call.providerOptions?.reins : undefined
    const { approvalId, others = [] } = (stamp ?? {}) as { approvalId?: string; others?: string[] }
    return approvalId ? { requestId: part.approvalId, ids: [approvalId, ...others] } : []
  })
}

export const aiSdkHost: Host = (turns, options) => {
  const { clientConfig, fetch, modelId, requests, refusals, close } = scriptedModel(turns, options)
  // A key of our own, so that the machine's AWS settings play no part.
  const model = createAmazonBedrock({ baseURL: clientConfig.endpoint, region: 'us-east-1', apiKey: 'scripted', fetch })(
    modelId,
  )
  // The SDK stores nothing, so this is the application's own history.
  let history: ModelMessage[] = JSON.parse(options.saved ?? '[]')
  return {
    requests,
    refusals,
    close,
    save: () => JSON.stringify(history),
    start(setup) {
      const { gate, sessionId, principal, lateTools = [] } = setup
      const tools = toTools([...setup.tools, ...subAgentTools(model, setup), ...lateTools], gate)
      for (const name of setup.clientTools ?? []) tools[name] = { inputSchema: jsonSchema({ type: 'object' }) }
      const early = Object.keys(tools).filter((name) => !lateTools.some((late) => late.name === name))
      const prepareStep = () => (requests.length > 0 ? {} : { activeTools: early })

      const drive = async (
        added: ModelMessage[],
        answers: WithGateOptions['answers'],
        { signal, onOutput }: SendOptions = {},
      ): Promise<Stop> => {
        const messages = [...history, ...added]
        const settings = {
          ...LOOP,
          model,
          tools,
          messages,
          prepareStep,
          instructions: setup.system,
          output: setup.structured ? Output.object({ schema: ANSWER }) : undefined,
          abortSignal: signal,
        }
        const call = gate ? await withGate(gate, settings, { sessionId, principal, answers }) : settings
        const result = setup.streaming ? streamText({ ...call, onError() {} }) : await generateText(call)
        if ('stream' in result) {
          for await (const part of result.stream) {
            if (part.type === 'error') throw part.error
            if (onOutput?.(JSON.stringify(part)) === false || part.type === 'abort') return LEFT
          }
        }
        const [steps, responses] = [await result.steps, await result.responseMessages]
        onOutput?.(JSON.stringify({ steps, responses }))
        const last = steps.at(-1)
        const reply = last?.text ?? ''
        if (last?.providerMetadata?.reins?.blocked) {
          // Neither the block message is kept, nor input that nothing else came of.
          const kept = [...call.messages, ...responses.slice(0, -1)]
          history = kept.slice(0, kept.findLastIndex(({ role }) => role !== 'user') + 1)
          return { ends: 'blocked', reply, approvals: [] }
        }
        history = [...call.messages, ...responses]
        const found = await Promise.all(openRequests(history).flatMap(({ ids }) => ids.map((id) => gate?.get(id))))
        const approvals = found.filter((approval): approval is Approval => approval !== undefined)
        if (approvals.length > 0) return { ends: 'paused', reply, approvals }
        return { ends: last?.finishReason === 'stop' ? 'finished' : 'failed', reply, approvals }
      }

      return {
        send: (prompt, options) => drive([{ role: 'user', content: prompt }], [], options),
        resume(answers = [], options) {
          const open = openRequests(history)
          const content: ToolApprovalResponse[] = []
          // The SDK's own response is a yes or no to one request. The adapter's option takes the rest.
          const rest = answers.filter(({ id, response }) => {
            const approvalId = open.find(({ ids }) => ids[0] === id)?.requestId
            if (approvalId === undefined || typeof response !== 'boolean') return true
            content.push({ type: 'tool-approval-response', approvalId, approved: response })
            return false
          })
          return drive(content.length > 0 ? [{ role: 'tool', content }] : [], rest, options)
        },
      }
    },
  }
}
