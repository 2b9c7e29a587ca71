import { ChatBedrockConverse } from '@langchain/aws'
import type { BaseMessage } from '@langchain/core/messages'
import { Command, type Interrupt, MemorySaver } from '@langchain/langgraph'
import { reinsMiddleware, toolContext } from '@reins/adapters/langchain'
import type { Approval, ToolContext, ToolInput } from '@reins/core'
import { type AgentMiddleware, createAgent, createMiddleware, tool, toolStrategy } from 'langchain'
import type { ConfigTool } from '../config.ts'
import { scriptedModel } from '../model/scripted-model.ts'
import { type Host, LEFT, type SendOptions, type Stop, SUB_AGENT_INPUT } from './host.ts'
import { ANSWER } from './structured.ts'

interface Result {
  readonly messages?: BaseMessage[]
  readonly __interrupt__?: Interrupt<{ approval: Approval }>[]
}

/** A tool with no body, which LangChain leaves to the application's client. */
const clientTool = (name: string) => ({
  type: 'function',
  function: { name, description: name, parameters: { type: 'object' } },
})

export const langchainHost: Host = (turns, options) => {
  const { client, clientConfig, modelId, requests, refusals, close } = scriptedModel(turns, options)
  const { region, credentials } = clientConfig
  const checkpointer = Object.assign(new MemorySaver(), JSON.parse(options.saved ?? '{}', toBytes))
  return {
    requests,
    refusals,
    close,
    save: () => JSON.stringify({ storage: checkpointer.storage, writes: checkpointer.writes }, fromBytes),
    start({
      gate,
      tools,
      lateTools = [],
      subAgents = [],
      sessionId,
      principal,
      system,
      streaming,
      structured,
      clientTools = [],
    }) {
      const model = new ChatBedrockConverse({
        model: modelId,
        client,
        region: String(region),
        credentials,
        maxRetries: 0,
        supportsToolChoiceValues: ['auto', 'any', 'tool'],
      })
      const gated = gate ? [reinsMiddleware(gate)] : []
      const toTool = ({ name, description, inputSchema, run }: ConfigTool) =>
        tool((input) => run(input as ToolInput, gate ? toolContext() : ({} as ToolContext)), {
          name,
          description,
          schema: inputSchema as { type: 'object' },
        })
      const children = subAgents.map(({ name, tools }) => {
        const child = createAgent({ name, model, tools: tools.map(toTool), middleware: gated })
        const ask = async (args: unknown) => {
          const { messages } = await child.invoke({
            messages: [{ role: 'user', content: (args as { input: string }).input }],
          })
          return messages.at(-1)?.text
        }
        return tool(ask, { name, description: name, schema: SUB_AGENT_INPUT as { type: 'object' } })
      })
      const late = lateTools.map(toTool)
      const addLateTools: AgentMiddleware = createMiddleware({
        name: 'late-tools',
        wrapModelCall: (request, handler) =>
          handler(request.messages.length > 1 ? { ...request, tools: [...request.tools, ...late] } : request),
        wrapToolCall: (request, handler) =>
          handler({ ...request, tool: request.tool ?? late.find(({ name }) => name === request.toolCall.name) }),
      })
      const agent = createAgent({
        model,
        tools: [...tools.map(toTool), ...children, ...clientTools.map(clientTool)],
        ...(structured && { responseFormat: toolStrategy(ANSWER) }),
        systemPrompt: system,
        checkpointer,
        middleware: [...(late.length > 0 ? [addLateTools] : []), ...gated],
      })
      const thread = { configurable: { thread_id: sessionId } }

      const drive = async (
        input: Parameters<typeof agent.invoke>[0],
        { signal, onOutput }: SendOptions = {},
      ): Promise<Stop> => {
        // Any other durability checkpoints the input before a middleware can see it.
        const config = { ...thread, context: { principal }, signal, durability: 'exit', recursionLimit: 1000 } as const
        let result: Result = {}
        if (streaming) {
          const interrupts: NonNullable<Result['__interrupt__']> = []
          for await (const [mode, chunk] of await agent.stream(input, {
            ...config,
            streamMode: ['messages', 'tools', 'values'],
          })) {
            if (mode === 'values') {
              const { messages = result.messages, __interrupt__ = [] } = chunk as Result
              interrupts.push(...__interrupt__)
              result = { messages, __interrupt__: interrupts }
            } else if (onOutput?.(JSON.stringify(chunk)) === false) return LEFT
          }
        } else result = (await agent.invoke(input, config)) as Result
        onOutput?.(JSON.stringify(result))
        return toStop(result)
      }
      return {
        send: (content, options) => drive({ messages: [{ role: 'user', content }] }, options),
        async resume(answers = [], options) {
          const { tasks } = await agent.graph.getState(thread)
          const shown = tasks.flatMap(({ interrupts }) => interrupts as NonNullable<Result['__interrupt__']>)
          const idOf = (id: string) => shown.find(({ value }) => value?.approval.id === id)?.id ?? id
          const resume = Object.fromEntries(answers.map(({ id, response }) => [idOf(id), { response }]))
          return drive(new Command({ resume }), options)
        },
      }
    },
  }
}

function toStop({ messages = [], __interrupt__: interrupts = [] }: Result): Stop {
  const last = messages.at(-1)
  const approvals = interrupts.flatMap(({ value }) => value?.approval ?? [])
  if (approvals.length === 0) {
    return { ends: Object(last?.response_metadata).reins ? 'blocked' : 'finished', reply: last?.text ?? '', approvals }
  }
  return { ends: 'paused', reply: '', approvals }
}

// MemorySaver keeps JSON as bytes.
function fromBytes(_: string, value: unknown): unknown {
  return value instanceof Uint8Array ? { $bytes: JSON.parse(new TextDecoder().decode(value) || 'null') } : value
}

function toBytes(_: string, value: unknown): unknown {
  const { $bytes } = Object(value)
  return $bytes === undefined ? value : new TextEncoder().encode(JSON.stringify($bytes))
}
