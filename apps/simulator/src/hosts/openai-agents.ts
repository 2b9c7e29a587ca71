import { createRequire } from 'node:module'
import {
  Agent,
  type AgentInputItem,
  type AgentOutputType,
  MemorySession,
  OpenAIProvider,
  Runner,
  type RunResult,
  RunState,
  tool,
} from '@openai/agents'
import { gatedRunner, toolContext } from '@reins/adapters/openai-agents'
import type { ToolContext, ToolInput } from '@reins/core'
import type { ConfigTool } from '../config.ts'
import { ORIGIN, serve } from '../model/msw.ts'
import { openaiService } from '../model/openai/service.ts'
import { Script } from '../model/script.ts'
import { fetchFrom } from '../model/wire.ts'
import { messageOf } from '../terminal.ts'
import { type AgentSetup, type Host, type HostAgent, LEFT, type SendOptions, type Stop } from './host.ts'
import { ANSWER } from './structured.ts'

/** What an application keeps: the session's items, and the RunState text of a pause. */
interface Storage {
  items: AgentInputItem[]
  state?: string
}

type Client = NonNullable<ConstructorParameters<typeof OpenAIProvider>[0]>['openAIClient']

// The client that the SDK depends on, so that there is nothing more to install.
const sdk = createRequire(import.meta.url).resolve('@openai/agents')
const { OpenAI }: { OpenAI: new (options: object) => Client } = createRequire(sdk)('openai')

const MODEL = 'scripted-model'
const MAX_TURNS = 100

export const openaiAgentsHost: Host = (turns, options) => {
  const script = new Script(turns)
  const respond = openaiService(script)
  const served = options.transport === 'memory' ? undefined : serve(respond)
  const openAIClient = new OpenAI({
    apiKey: 'scripted',
    baseURL: `${served?.endpoint ?? ORIGIN}/v1`,
    maxRetries: (options.maxAttempts ?? 1) - 1,
    fetch: served ? (...args: Parameters<typeof fetch>) => fetch(...args) : fetchFrom(respond),
  })
  const saved = JSON.parse(options.saved ?? '{"items":[]}')
  const storage: Storage = { items: saved.items, state: saved.state && JSON.stringify(saved.state) }
  return {
    requests: script.requests,
    refusals: script.refusals,
    close: () => served?.close(),
    save: () => JSON.stringify({ items: storage.items, state: storage.state && JSON.parse(storage.state) }),
    start(setup) {
      const modelProvider = new OpenAIProvider({ openAIClient, useResponses: true, useResponsesWebSocket: false })
      return startAgent(setup, modelProvider, storage, () => script.requests.length > 0)
    },
  }
}

function buildAgent(
  { gate, tools, lateTools = [], subAgents = [], system, structured }: AgentSetup,
  isLate: () => boolean,
) {
  const build = ({ name, description, inputSchema, run }: ConfigTool, isEnabled = () => true) => ({
    ...tool({
      description,
      // The copy drops the hidden `~standard` of a JSON Schema that Zod made, which the SDK takes only in strict mode.
      parameters: { ...inputSchema } as never,
      strict: false,
      isEnabled,
      execute: async (input) => run(input as ToolInput, gate ? toolContext() : ({} as ToolContext)),
      // The SDK's own text, followed by the error, which the SDK would leave out.
      errorFunction: (_, error) => `An error occurred while running the tool. ${messageOf(error)}`,
      name: 'tool',
    }),
    // `tool()` would rewrite a hyphen.
    name,
  })
  const children = subAgents.map(({ name, tools }) =>
    new Agent({ name, model: MODEL, tools: tools.map((each) => build(each)) }).asTool({
      toolName: name,
      runOptions: { maxTurns: MAX_TURNS },
    }),
  )
  const all = [...tools.map((each) => build(each)), ...children, ...lateTools.map((each) => build(each, isLate))]
  return new Agent<unknown, AgentOutputType>({
    name: 'main',
    model: MODEL,
    instructions: system,
    tools: all,
    outputType: structured ? ANSWER : 'text',
  })
}

function startAgent(
  setup: AgentSetup,
  modelProvider: OpenAIProvider,
  storage: Storage,
  isLate: () => boolean,
): HostAgent {
  const { gate, sessionId, principal, streaming } = setup
  const agent = buildAgent(setup, () => isLate() || storage.state !== undefined)
  const config = { modelProvider, tracingDisabled: true, toolNotFoundBehavior: 'return_error_to_model' } as const
  const gated = gate && gatedRunner(gate, { config, principal })
  const runner = gated ?? new Runner(config)
  type State = RunState<unknown, typeof agent>

  const drive = async (input: string | State, { signal, onOutput }: SendOptions = {}): Promise<Stop> => {
    const session = new MemorySession({ sessionId, initialItems: storage.items })
    const options = { session, signal, maxTurns: MAX_TURNS }
    try {
      if (!streaming) return await toStop(await runner.run(agent, input, options), onOutput)
      const result = await runner.run(agent, input, { ...options, stream: true })
      for await (const event of result) if (onOutput?.(JSON.stringify(event)) === false) break
      await result.completed
      return result.cancelled ? LEFT : await toStop(result, onOutput)
    } finally {
      storage.items = await session.getItems()
    }
  }

  const toStop = async (
    result: RunResult<unknown, Agent<unknown, AgentOutputType>>,
    onOutput: SendOptions['onOutput'],
  ): Promise<Stop> => {
    const paused = result.interruptions.length > 0
    const reply = paused ? '' : String(result.finalOutput ?? '')
    onOutput?.(JSON.stringify({ reply, newItems: result.newItems, responses: result.rawResponses }))
    if (paused) {
      storage.state = result.state.toString()
      const asked = (await gated?.approvals(result.state)) ?? []
      return { ends: 'paused', reply, approvals: asked.map(({ approval }) => approval) }
    }
    const blocked = result.inputGuardrailResults.some(({ guardrail }) => guardrail.name === 'reins')
    return { ends: blocked ? 'blocked' : 'finished', reply, approvals: [] }
  }

  return {
    send: drive,
    async resume(answers = [], options) {
      if (!storage.state) throw new Error('The agent has not paused.')
      const state: State = await (gated?.restore(agent, storage.state) ?? RunState.fromString(agent, storage.state))
      const asked = (await gated?.approvals(state)) ?? []
      for (const { id, response } of answers) {
        const { item } = asked.find(({ approval }) => approval.id === id) ?? {}
        // A RunState carries only yes or no, and only for its own items.
        if (!item) continue
        if (response === true) state.approve(item)
        else if (response === false) state.reject(item)
        else await gate?.decide(id, { response, by: 'user' })
      }
      return drive(state, options)
    },
  }
}
