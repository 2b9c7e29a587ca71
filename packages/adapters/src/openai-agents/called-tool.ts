// Which tool the SDK will pick for a call. It does not export its look-up, so this follows it.
import type { FunctionCallItem, ModelRequest } from '@openai/agents'
import { nameOf } from './items.ts'

type OfferedTool = Extract<ModelRequest['tools'][number], { type: 'function' }>

const functionTools = ({ tools }: ModelRequest) => tools.filter((tool) => tool.type === 'function')

/** The SDK also takes `namespace.name` as a call's name, and splits it before it reaches the tool. */
export function withNamespace(call: FunctionCallItem, request: ModelRequest): FunctionCallItem {
  if (call.namespace || !call.name.includes('.') || isHandoff(call, request) || toolFor(call, request)) return call
  const [tool, rival] = functionTools(request).filter((tool) => nameOf(tool) === call.name)
  return tool && !rival ? { ...call, name: tool.name, namespace: tool.namespace } : call
}

export function toolFor({ name, namespace }: FunctionCallItem, request: ModelRequest): OfferedTool | undefined {
  return functionTools(request).find((tool) => {
    if (tool.name !== name) return false
    if (tool.namespace) return tool.namespace === namespace
    // A deferred tool that is in no namespace may be called with its own name as one.
    return !namespace || (namespace === name && tool.deferLoading === true)
  })
}

export function isHandoff({ name, namespace }: FunctionCallItem, { handoffs }: ModelRequest): boolean {
  return !namespace && handoffs.some(({ toolName }) => toolName === name)
}
