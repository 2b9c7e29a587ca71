import { deny, type Handler, proceed } from '@reins/core'
import { checkOptions, TEXT } from '../options.ts'
import { identity, readTools, TOOL_GUARD, type ToolGuardOptions, toolGuard } from './guard.ts'

export interface ToolListOptions extends ToolGuardOptions {
  /** What the model reads after `DENIED:`. */
  readonly reason?: string
}

const RULES = { ...TOOL_GUARD, reason: TEXT }

const refusal = (tool: string): string => `The tool ${tool} is not allowed.`

/** Denies every tool that is not listed. */
export function allowTools(options: ToolListOptions): Handler {
  checkOptions('allowTools', options, RULES)
  const { reason } = options
  const tools = readTools('allowTools', 'tools', options.tools)
  const { name, onError } = identity('allowTools', options, [options.tools])
  return {
    name,
    onError,
    final: true,
    beforeToolCall(event) {
      tools.reportUnmatched(name, event)
      const tool = event.toolUse.name
      return tools.admits(tool) ? proceed() : deny(reason ?? refusal(tool))
    },
  }
}

/** Denies every tool that is listed. */
export function denyTools(options: ToolListOptions): Handler {
  checkOptions('denyTools', options, RULES)
  const { reason } = options
  return toolGuard('denyTools', options, [], ({ toolUse }) => deny(reason ?? refusal(toolUse.name)))
}
