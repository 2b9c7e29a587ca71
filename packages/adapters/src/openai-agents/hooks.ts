// Wraps public members of the application's own objects, so that they keep their identity and their listeners.
import * as sdk from '@openai/agents'
import { Agent, Handoff, type RunContext, type Runner, type Tool } from '@openai/agents'
import { ReinsError } from '@reins/core'
import { hasHandlers } from '../shared/handlers.ts'
import { checkProviderTools } from '../shared/refusals.ts'
import { gateHandoff } from './handoffs.ts'
import { gateModel } from './model.ts'
import { refuseOtherCopy, warnIfForeign } from './other-copies.ts'
import { tombstonesFor } from './restore.ts'
import { type AnyAgent, currentFrame, currentScope, openCallOf, type Scope, type Setup, unasked } from './scope.ts'
import { gateTool } from './tools.ts'

const hooked = new WeakSet<object>()

function firstTime(target: object): boolean {
  return !hooked.has(target) && Boolean(hooked.add(target))
}

/** Inside a gated run, reading `target[key]` gives `view` of the value. */
function overlay<T extends object, K extends keyof T>(target: T, key: K, view: (value: T[K], scope: Scope) => T[K]) {
  let value = target[key]
  Object.defineProperty(target, key, {
    enumerable: true,
    configurable: true,
    get() {
      const scope = currentScope()
      return scope ? view(value, scope) : value
    },
    set(next) {
      value = next
    },
  })
}

/** `Agent.clone` copies enumerable properties. */
function override<T extends object, K extends keyof T>(target: T, key: K, value: T[K]): void {
  Object.defineProperty(target, key, { value, configurable: true, writable: true, enumerable: false })
}

/** Checks and hooks an agent, and every agent that it can hand over to. */
export function hookAgents(first: AnyAgent, setup: Setup): void {
  const agents = new Set([first])
  for (const agent of agents) {
    if (!(agent instanceof Agent)) refuseOtherCopy((agent as AnyAgent).name, setup)
    if ('capabilities' in agent) {
      throw new ReinsError('unsupported', `"${agent.name}" is a sandbox agent, whose tools a gate cannot reach.`)
    }
    for (const tool of agent.tools) checkTool(tool, agent, setup)
    for (const entry of agent.handoffs)
      agents.add(('onInvokeHandoff' in entry ? handoffTarget(entry, setup) : entry) as AnyAgent)
    if (firstTime(agent)) hookAgent(agent)
  }
}

function handoffTarget(handoff: Pick<Handoff, 'agentName'>, setup: Setup): unknown {
  return handoff instanceof Handoff ? handoff.agent : refuseOtherCopy(handoff.agentName, setup)
}

function checkTool(tool: Tool, agent: AnyAgent, { gate, allowProviderTools }: Setup): void {
  if (!hasHandlers(gate)) return
  if (tool.type === 'function') {
    warnIfForeign(tool)
    return
  }
  if (sdk.getClientToolSearchExecutor(tool)) {
    const where = `Tool "${tool.name}" of agent "${agent.name}"`
    throw new ReinsError('unsupported', `${where} loads tools that a gate cannot reach. Put them in the agent's tools.`)
  }
  checkProviderTools([tool.name], allowProviderTools, agent.name)
}

function hookAgent(agent: AnyAgent): void {
  const { getAllTools, getEnabledHandoffs } = agent
  override(agent, 'getAllTools', async (...args) => {
    const { scope, restoring } = currentFrame() ?? {}
    const own = await getAllTools.apply(agent, args)
    const isResuming = scope?.agent === agent && scope.batch.restored
    const tools = [...own, ...tombstonesFor(restoring ?? (isResuming ? scope.progress.open : []), own)]
    if (!scope) return tools
    for (const tool of own) checkTool(tool, agent, scope.setup)
    if (scope.agent === agent) scope.tools = own
    scope.hasListedTools = true
    return tools.map((tool) => (tool.type === 'function' ? gateTool(tool) : tool))
  })
  override(agent, 'getEnabledHandoffs', async (context) => {
    const handoffs = await getEnabledHandoffs.call(agent, context)
    if (!currentScope()) return handoffs
    return handoffs.map((handoff) => gateHandoff(handoff, (next, { setup }) => hookAgents(next, setup)))
  })
  overlay(agent, 'model', (model) => (typeof model === 'string' ? model : gateModel(model)))
  // A placeholder must not become the final output.
  overlay(agent, 'toolUseBehavior', (behavior, { gated, progress }) =>
    gated.failure || unasked(progress).length > 0 ? 'run_llm_again' : behavior,
  )
}

/** A model that is given by name keeps its name, from which the SDK chooses default settings. */
export function hookRunner({ config }: Runner): void {
  if (!firstTime(config)) return
  overlay(config, 'model', (model) => (typeof model === 'object' ? gateModel(model) : model))
  overlay(config, 'modelProvider', (provider) => ({
    getModel: async (name) => gateModel(await provider.getModel(name)),
  }))
}

/** The SDK acts on its own flag without calling the tool. For the gate's questions, only the ledger counts. */
export function hookContext(context: RunContext): void {
  if (!firstTime(context)) return
  const { isToolApproved } = context
  override(context, 'isToolApproved', (query) => {
    const scope = currentScope()
    if (scope && openCallOf(scope.progress, query.callId)) return undefined
    return scope?.batch.malformed.has(query.callId) || isToolApproved.call(context, query)
  })
}
