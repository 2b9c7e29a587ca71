import { deny, type Handler } from '@reins/core'
import { checkOptions, TEXT } from '../options.ts'
import { type Check, TOOL_GUARD, type ToolGuardOptions, toolGuard } from './guard.ts'

export interface ToolListOptions extends ToolGuardOptions {
  /** What the model reads after `DENIED:`. */
  readonly reason?: string
}

const RULES = { ...TOOL_GUARD, reason: TEXT }

function denial({ reason }: ToolListOptions): Check {
  return ({ toolUse }) => deny(reason ?? `The tool ${toolUse.name} is not allowed.`)
}

/** Denies every tool that is not listed. */
export function allowTools(options: ToolListOptions): Handler {
  checkOptions('allowTools', options, RULES)
  return toolGuard('allowTools', options, [], denial(options), (tools, tool) => !tools.admits(tool))
}

/** Denies every tool that is listed. */
export function denyTools(options: ToolListOptions): Handler {
  checkOptions('denyTools', options, RULES)
  return toolGuard('denyTools', options, [], denial(options))
}
