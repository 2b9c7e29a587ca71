// What a handler's failure comes to under its `onError`.
import { ReinsError } from '../api/errors.ts'
import type { ToolUse } from '../api/values.ts'
import { errorText } from '../error-text.ts'
import type { Link } from '../settings.ts'
import type { Scene } from './scene.ts'

/**
 * Reports the failure, and throws under `onError: 'throw'`. Otherwise it gives what the model reads if the failure
 * blocks, which never quotes it.
 */
export function handlerFailed(
  { around, point, step }: Scene,
  link: Link,
  pass: { readonly toolUse: ToolUse | undefined; readonly replay: boolean },
  error: unknown,
): string {
  // An exception after the model or the tool may quote the very content that the handler was to withhold.
  const quotable = point.startsWith('before') || link.onError === 'proceed' || error instanceof ReinsError
  around.report(point, {
    type: 'verdict',
    tool: pass.toolUse?.name,
    toolUseId: pass.toolUse?.toolUseId,
    turn: step.turn,
    handler: link.name,
    action: 'error',
    replay: pass.replay,
    error: quotable ? error : withoutMessage(error),
    onError: link.onError,
  })
  if (link.onError !== 'throw') return `DENIED: the check "${link.name}" failed.`
  const detail = quotable ? `: ${errorText(error)}` : ". See this error's cause."
  throw new ReinsError('handler_failed', `Handler "${link.name}" failed at ${point}${detail}`, { cause: error })
}

function withoutMessage(error: unknown): Error {
  const { name = 'Error', message = '', stack = '' } = error instanceof Error ? error : {}
  const quiet = new Error(`${name}, whose message is left out since it may quote withheld content`)
  const at = stack.indexOf(message)
  quiet.stack = quiet.message + (at < 0 ? '' : stack.slice(at + message.length))
  return quiet
}
