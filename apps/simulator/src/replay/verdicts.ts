import type { ToolInput } from '@reins/core'
import type { Judged } from './play.ts'
import type { Finding, Verdict } from './step.ts'
import type { Place } from './tally.ts'

interface Ruling {
  readonly verdict: Verdict
  /** The objections that won, and every Transform and failure. */
  readonly findings: readonly Finding[]
  /** The arguments after Transforms, if those changed them. */
  readonly transformed?: ToolInput
  /** Why the call could not be judged. */
  readonly problem?: string
}

/** One recorded call and what the handlers made of it, as plain JSON. */
export interface CallVerdict extends Place, Ruling {
  readonly message: number
  /** The sub-agents down to the one that made the call. Empty for the main agent. */
  readonly agentPath: readonly string[]
  /** When it was recorded, in ISO 8601. */
  readonly time?: string
  readonly tool: string
  readonly toolUseId: string
  readonly input: ToolInput
  /** Whether the tool ran, if the log shows. */
  readonly ran?: boolean
  /** What the other config made of it. */
  readonly against?: Ruling
}

function ruling({ step: { verdict, findings, unjudged }, edit, input }: Judged): Ruling {
  return {
    verdict,
    findings,
    ...(edit !== undefined && { transformed: input }),
    ...(unjudged && { problem: unjudged }),
  }
}

/** Nothing, unless this is a call before it runs. */
export function callVerdict(place: Place, judged: Judged, other: Judged | undefined): CallVerdict | undefined {
  const { point, call, turn, agent, at } = judged
  if (point !== 'beforeToolCall' || !call) return undefined
  const { name: tool, toolUseId, input } = call.toolUse
  const time = Number.isFinite(at) ? new Date(at).toISOString() : undefined
  const recorded = { message: turn.number, agentPath: agent.path, time, tool, toolUseId, input, ran: call.ran }
  return { ...place, ...recorded, ...ruling(judged), ...(other && { against: ruling(other) }) }
}
