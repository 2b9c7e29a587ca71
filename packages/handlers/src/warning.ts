import { visible } from '@reins/core'

type Code =
  | 'REINS_UNMATCHED_TOOL'
  | 'REINS_UNMATCHED_ARGUMENT'
  | 'REINS_UNKNOWN_ANNOTATION'
  | 'REINS_CLASSIFIER_FAILED'
  | 'REINS_REDACTION_FAILED'
  | 'REINS_AUDIT_FAILED'

/** Node prints it, and then `detail`, to standard error. `process.on('warning')` can send it elsewhere. */
export function warn(code: Code, message: string, { cause, detail }: { cause?: unknown; detail?: string } = {}): void {
  process.emitWarning(Object.assign(new Error(visible(message), { cause }), { name: 'ReinsWarning', code, detail }))
}
