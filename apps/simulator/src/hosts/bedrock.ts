import { type AgentInput, type AgentResult, BedrockAgent } from '@reins/adapters/bedrock'
import { createGate } from '@reins/core'
import { scriptedModel } from '../model/scripted-model.ts'
import { type Host, LEFT, type SendOptions, type Stop } from './host.ts'

const ENDINGS: Readonly<Record<string, Stop['ends']>> = { endTurn: 'finished', blocked: 'blocked', interrupt: 'paused' }

export const bedrockHost: Host = (turns, options) => {
  const { client, modelId, requests, refusals, close } = scriptedModel(turns, options)
  return {
    requests,
    refusals,
    close,
    // This agent keeps its conversation in the gate's store.
    save: () => 'null',
    start({
      gate = createGate({ handlers: [] }),
      tools,
      lateTools = [],
      subAgents = [],
      system,
      sessionId,
      principal,
      streaming,
    }) {
      const base = { gate, client, modelId, streaming }
      const children = subAgents.map(({ name, tools }) => new BedrockAgent({ ...base, tools }).asTool({ name }))
      const agent = new BedrockAgent({
        ...base,
        sessionId,
        principal,
        tools: [...tools, ...children],
        systemPrompt: system,
      })
      const late = [...lateTools]
      const drive = async (input: AgentInput, { signal, onOutput }: SendOptions = {}): Promise<Stop> => {
        const addLateTools = () => {
          if (requests.length > 0) for (const tool of late.splice(0)) agent.addTool(tool)
        }
        addLateTools()
        for await (const event of agent.stream(input, { signal })) {
          addLateTools()
          if (onOutput?.(JSON.stringify(event)) === false && streaming) break
          if (event.type === 'result') return toStop(event.result)
        }
        return LEFT
      }
      return {
        send: drive,
        resume: (answers = [], options) =>
          drive(
            answers.map(({ id, response }) => ({ interruptResponse: { interruptId: id, response } })),
            options,
          ),
      }
    },
  }
}

function toStop({ stopReason, text, interrupts }: AgentResult): Stop {
  return { ends: ENDINGS[stopReason] ?? 'failed', reply: text, approvals: interrupts.map(({ approval }) => approval) }
}
