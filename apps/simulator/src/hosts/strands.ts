import { strandsPlugin, toolContext } from '@reins/adapters/strands'
import type { Gate, ToolContext, ToolInput } from '@reins/core'
import * as Strands from '@strands-agents/sdk'
import type { Storage } from '@strands-agents/sdk/storage'
import type { ConfigTool } from '../config.ts'
import { scriptedModel } from '../model/scripted-model.ts'
import { type Host, LEFT, type SendOptions, type Stop } from './host.ts'
import { ANSWER } from './structured.ts'

const ENDINGS: Readonly<Record<string, Stop['ends']>> = {
  endTurn: 'finished',
  guardrailIntervened: 'blocked',
  interrupt: 'paused',
}

export const strandsHost: Host = (turns, options) => {
  const { clientConfig, modelId, requests, refusals, close } = scriptedModel(turns, options)
  const files = new Map<string, unknown>(Object.entries(JSON.parse(options.saved ?? '{}')))
  return {
    requests,
    refusals,
    close,
    save: () => JSON.stringify(Object.fromEntries(files)),
    start({
      gate,
      tools,
      lateTools = [],
      subAgents = [],
      sessionId,
      principal,
      system,
      streaming = false,
      structured,
    }) {
      const model = new Strands.BedrockModel({ modelId, clientConfig, stream: streaming })
      const base = { model, printer: false, retryStrategy: null, contextManager: false } as const
      const convert = (list: readonly ConfigTool[]) => list.map((tool) => toTool(tool, gate))
      const children = subAgents.map(({ name, tools }) => new Strands.Agent({ ...base, name, tools: convert(tools) }))
      const agent = new Strands.Agent({
        ...base,
        tools: [...convert(tools), ...children],
        systemPrompt: system,
        structuredOutputSchema: structured ? ANSWER : undefined,
        plugins: gate ? [strandsPlugin(gate, { sessionId })] : [],
        // Strands allows fewer characters in a session's id than a scenario does.
        sessionManager: new Strands.SessionManager({
          sessionId: Buffer.from(sessionId).toString('hex'),
          storage: storageIn(files),
        }),
      })
      const late = convert(lateTools)
      agent.addHook(Strands.BeforeModelCallEvent, () => {
        if (requests.length > 0) agent.toolRegistry.add(late.splice(0))
      })
      agent.addHook(Strands.BeforeToolsEvent, () => {
        if (requests.length > 1) agent.toolRegistry.add(late.splice(0))
      })
      const drive = async (input: Strands.InvokeArgs, { signal, onOutput }: SendOptions = {}): Promise<Stop> => {
        for await (const event of agent.stream(input, { cancelSignal: signal, invocationState: { principal } })) {
          if (onOutput?.(JSON.stringify(event)) === false && streaming) break
          if (event.type === 'agentResultEvent') return toStop(event.result, gate)
        }
        return LEFT
      }
      return {
        send: drive,
        resume: (answers = [], options) =>
          drive(
            answers.map(({ id, response }) => ({
              interruptResponse: { interruptId: id, response: response as Strands.JSONValue },
            })),
            options,
          ),
      }
    },
  }
}

function toTool(tool: ConfigTool, gate: Gate | undefined): Strands.Tool {
  return new Strands.FunctionTool({
    name: tool.name,
    description: tool.description || tool.name,
    inputSchema: { type: 'object', ...tool.inputSchema },
    callback: async (input) =>
      (await tool.run(input as ToolInput, gate ? toolContext() : ({} as ToolContext))) as Strands.JSONValue,
  })
}

/** A SessionManager writes only JSON. */
function storageIn(files: Map<string, unknown>): Storage {
  return {
    write: async (key, data) => void files.set(key, JSON.parse(new TextDecoder().decode(data))),
    read: async (key) => (files.has(key) ? new TextEncoder().encode(JSON.stringify(files.get(key))) : null),
    delete: async (key) => void files.delete(key),
    list: async (prefix) => [...files.keys()].filter((key) => key.startsWith(prefix)).sort(),
  }
}

async function toStop(result: Strands.AgentResult, gate: Gate | undefined): Promise<Stop> {
  const { stopReason, lastMessage, interrupts = [] } = result
  const approvals = await Promise.all(interrupts.map(({ id }) => gate?.get(id)))
  const text = lastMessage.content.map((block) => (block.type === 'textBlock' ? block.text : '')).join('')
  return {
    ends: result.structuredOutput ? 'finished' : (ENDINGS[stopReason] ?? 'failed'),
    reply: stopReason === 'interrupt' ? '' : text,
    approvals: approvals.filter((approval) => approval !== undefined),
  }
}
