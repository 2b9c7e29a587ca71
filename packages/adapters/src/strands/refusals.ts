// The set-ups that a gate could not hold.
import { ReinsError } from '@reins/core'
import type { Agent, InvocationState, InvokeModelContext, LocalAgent, Model } from '@strands-agents/sdk'
import type { CurrentCall } from '../shared/current-call.ts'
import { hasHandlers } from '../shared/handlers.ts'
import { checkChildGate, checkChildIdentity, checkProviderTools } from '../shared/refusals.ts'
import { checkInternal } from '../shared/versions.ts'
import { BACKGROUND_TOOL, STRUCTURED_OUTPUT_TOOL } from './internals.ts'
import { principalIn, type Setting } from './options.ts'

export function checkChild(own: Setting, { name }: Agent, state: InvocationState, parent: CurrentCall): void {
  checkChildGate(name, own.gate, parent.gate)
  checkChildIdentity(name, 'principal', principalIn(own, state), parent.principal)
}

export function checkAgent({ gate }: Setting, agent: LocalAgent): void {
  if (!hasHandlers(gate) || !agent.toolRegistry.get(BACKGROUND_TOOL)) return
  const problem = 'Background tasks outlive the invocation that would judge them, so a gate cannot hold them.'
  throw new ReinsError('unsupported', `${problem} Remove backgroundTasks from this agent.`)
}

/** Under another name, a structured answer would pass the handlers that judge what the model says. */
export function checkStructuredOutput({ gate }: Setting, { agent }: InvokeModelContext): void {
  if (!gate.defines('afterModelCall')) return
  // Strands does not export the class.
  const tool = agent.toolRegistry.list().find((tool) => tool.constructor.name === 'StructuredOutputTool')
  checkInternal('strands', `the tool name "${STRUCTURED_OUTPUT_TOOL}"`, !tool || tool.name === STRUCTURED_OUTPUT_TOOL)
}

type Fields = Record<string, unknown>

/** Where Strands' providers take settings that they send on as they are. */
function providerTools(config: Fields): string[] {
  const { params, additionalRequestFields, additionalArgs } = config as Record<string, Fields | undefined>
  const raw = [
    params,
    additionalRequestFields,
    additionalArgs?.toolConfig,
    additionalArgs?.additionalModelRequestFields,
  ]
  const lists = (raw as (Fields | undefined)[]).flatMap((fields) => [fields?.tools, fields?.mcp_servers])
  const tools = [config.builtInTools, config.anthropicTools, ...lists].flat().filter(Boolean) as Fields[]
  const names = tools
    .filter((tool) => tool.type !== 'function' && !tool.toolSpec && !tool.cachePoint && !tool.input_schema)
    .flatMap((tool) => ((tool.systemTool ?? tool) as Fields).name ?? tool.type ?? Object.keys(tool))
  return (params?.web_search_options ? [...names, 'web_search'] : names).map(String)
}

export function checkModel({ gate, allowProviderTools }: Setting, model: Model): void {
  if (!hasHandlers(gate)) return
  if (model.stateful && gate.defines('afterModelCall')) {
    const problem = 'A stateful model keeps each response on its server, so afterModelCall could not withhold one.'
    throw new ReinsError('unsupported', `${problem} Use the model without server-side state.`)
  }
  checkProviderTools(providerTools(model.getConfig() as Fields), allowProviderTools)
}
