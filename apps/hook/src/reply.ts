// What the command prints, and its exit code.
import type { HookEvent } from './event.ts'

export interface Reply {
  readonly code: number
  readonly stdout: string
  readonly stderr: string
}

export interface HookOutput {
  readonly continue?: boolean
  readonly reason?: string
  /** Shown to the person, and never to the model. */
  readonly systemMessage?: string
  readonly hookSpecificOutput?: {
    readonly hookEventName: string
    readonly permissionDecision?: string
    readonly permissionDecisionReason?: string
  }
}

const line = (output: HookOutput): string => `${JSON.stringify(output)}\n`

/** A denial also exits with 2, which blocks even if something else has spoilt standard output. */
export function answer(output: HookOutput, log: string): Reply {
  const { permissionDecision, permissionDecisionReason = 'Denied.' } = output.hookSpecificOutput ?? {}
  if (permissionDecision === 'deny') return { code: 2, stdout: line(output), stderr: `${permissionDecisionReason}\n` }
  return { code: 0, stdout: line(output), stderr: log }
}

/** Nothing if the adapter does not load, as on a very old Node. It is loaded only here, to keep the start quick. */
async function blocking(event: HookEvent, canDefer: boolean): Promise<HookOutput | undefined> {
  // A resumed call has no prompt_id. Denying it would use up the pause, and with it any yes.
  if (canDefer && event.hook_event_name === 'PreToolUse' && !event.prompt_id && !event.agent_id) {
    return { hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'defer' } }
  }
  try {
    const { blockingOutput } = await import('@reins/adapters/internal/hook')
    return blockingOutput(event as Parameters<typeof blockingOutput>[0])
  } catch {
    return undefined
  }
}

/** Blocks whatever the event guards. The model does not read `cause`, which may be an exception's text. */
export async function failure(event: HookEvent | undefined, cause: string, canDefer: boolean): Promise<Reply> {
  const systemMessage = `reins-hook: ${cause}`
  const stderr = `${systemMessage}\n`
  const output = event && (await blocking(event, canDefer))
  // It may be a tool call, which only the exit code blocks, or a Stop, which only `continue` keeps from looping.
  if (!output) return { code: 2, stdout: line({ continue: false, systemMessage }), stderr }
  // Only the person reads why their message was blocked.
  const told = event.hook_event_name === 'UserPromptSubmit' ? { reason: systemMessage } : { systemMessage }
  return { ...answer({ ...output, ...told }, ''), stderr }
}
