import { visible } from '@reins/core'

const given = new Set<string>()

/** For a set-up that works, but in which something could get past the gate unnoticed. */
export function warnOnce(
  code: 'REINS_FOREIGN_TOOL' | 'REINS_OWN_MESSAGES' | 'REINS_CLAUDE_HOOKS' | 'REINS_UNGATED_HANDLER',
  message: string,
): void {
  if (given.has(message)) return
  given.add(message)
  process.emitWarning(visible(message), { type: 'ReinsWarning', code })
}
