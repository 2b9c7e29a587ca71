// The application's own approval rules, which the gate's `toolApproval` would hide.
import { asSchema, type ModelMessage, type Tool, type ToolApprovalStatus, type ToolSet } from 'ai'

export interface ApprovalRequest {
  readonly toolCall: { readonly toolCallId: string; readonly toolName: string; readonly input: unknown }
  readonly tools?: ToolSet
  readonly messages: ModelMessage[]
  readonly toolsContext?: Record<string, unknown>
  readonly runtimeContext: unknown
}

export type Status = Exclude<ToolApprovalStatus, string | undefined>
type Rule<Args extends unknown[]> = (...args: Args) => ToolApprovalStatus | PromiseLike<ToolApprovalStatus>
export type ApprovalRules = Rule<[ApprovalRequest]> | Record<string, ToolApprovalStatus | Rule<[unknown, object]>>

/** The `toolApproval` entry for a tool, or else its `needsApproval`. */
export function ownRule(
  rules: ApprovalRules | undefined,
  name: string,
  tool: Tool | undefined,
): ((request: ApprovalRequest) => Promise<Status>) | undefined {
  const rule = typeof rules === 'object' && Object.hasOwn(rules, name) ? rules[name] : undefined
  const needs = tool?.needsApproval
  if (typeof rules !== 'function' && !rule && !needs) return undefined
  const ask = async (request: ApprovalRequest): Promise<ToolApprovalStatus> => {
    if (typeof rules === 'function') return rules(request)
    const { toolCall, messages, toolsContext, runtimeContext } = request
    const { toolCallId, input } = toolCall
    const checked = tool?.contextSchema && (await asSchema(tool.contextSchema).validate?.(toolsContext?.[name]))
    if (checked && !checked.success) throw checked.error
    const context = checked ? checked.value : toolsContext?.[name]
    if (typeof rule === 'function') return rule(input, { toolCallId, messages, toolContext: context, runtimeContext })
    if (rule) return rule
    const needed = typeof needs === 'function' ? await needs(input, { toolCallId, messages, context }) : needs
    return needed ? 'user-approval' : undefined
  }
  return async (request) => {
    const status = (await ask(request)) ?? 'not-applicable'
    return typeof status === 'string' ? { type: status } : status
  }
}
