// Which tool the SDK will pick for a call. It does not export its look-up, so this follows it.
import type { FunctionCallItem, ModelRequest } from '@openai/agents'
import { nameOf } from './items.ts'

const functionTools = ({ tools }: ModelRequest) => tools.filter((tool) => tool.type === 'function')

/** The SDK also takes `namespace.name` as a call's name, and splits it before it reaches the tool. */
export function withNamespace(call: FunctionCallItem, request: ModelRequest): FunctionCallItem {
  if (call.namespace || !call.name.includes('.') || isHandoff(call, request) || hasTool(call, request)) return call
  const [tool, rival] = functionTools(request).filter((tool) => nameOf(tool) === call.name)
  return tool && !rival ? { ...call, name: tool.name, namespace: tool.namespace } : call
}

export function hasTool({ name, namespace }: FunctionCallItem, request: ModelRequest): boolean {
  return functionTools(request).some((tool) => {
    if (tool.name !== name) return false
    if (tool.namespace) return tool.namespace === namespace
    // A deferred tool that is in no namespace may be called with its own name as one.
    return !namespace || (namespace === name && tool.deferLoading === true)
  })
}

export function isHandoff({ name, namespace }: FunctionCallItem, { handoffs }: ModelRequest): boolean {
  return !namespace && handoffs.some(({ toolName }) => toolName === name)
}
