import { type Gate, type Principal, ReinsError } from '@reins/core'
import { ANY, checkOptions } from '../shared/options.ts'
import { warnOnce } from '../shared/warning.ts'

export interface GateHooksOptions {
  readonly principal?: Principal | undefined
  /**
   * Where a Confirm goes. `prompt`, the default, is the host's own prompt. With `wait` the hook waits for
   * `gate.decide`, as from the inbox or Slack. `defer` ends a headless run, to be resumed once there is an answer.
   * A question that cannot go the chosen way waits: one under an approver rule never goes to the prompt, and a
   * sub-agent's is never deferred.
   */
  readonly confirm?: 'prompt' | 'wait' | 'defer'
  /** How long a hook waits before it cancels the call. The default is an hour. The most is a week. */
  readonly waitMs?: number
  /** Gets what the operator should know and the model must not, such as a handler's exception. The default is a process warning. */
  readonly onWarning?: (text: string) => void
}

export type Setup = Required<Omit<GateHooksOptions, 'principal'>> &
  Pick<GateHooksOptions, 'principal'> & { readonly gate: Gate }

export const POINTS_WITH_HOOKS = ['beforeInvocation', 'afterModelCall', 'beforeToolCall', 'afterToolCall'] as const

const HOUR_MS = 3_600_000
const WEEK_MS = 7 * 24 * HOUR_MS

export function readOptions(gate: Gate, options: GateHooksOptions): Setup {
  checkOptions('gateHooks', gate, options, {
    principal: ANY,
    confirm: ['"prompt", "wait" or "defer"', (value) => value === 'prompt' || value === 'wait' || value === 'defer'],
    waitMs: [
      'a whole number from 1 to a week',
      (value) => Number.isInteger(value) && Number(value) > 0 && Number(value) <= WEEK_MS,
    ],
    onWarning: ['a function', (value) => typeof value === 'function'],
  })
  const { principal, confirm = 'prompt', waitMs = HOUR_MS } = options
  const onWarning = (text: string): void => {
    try {
      if (options.onWarning) options.onWarning(text)
      else warnOnce('REINS_CLAUDE_HOOKS', text)
    } catch {
      // A hook that throws may let the tool run.
    }
  }
  checkPoints(gate, onWarning)
  return { gate, principal, confirm, waitMs, onWarning }
}

function checkPoints(gate: Gate, warn: (text: string) => void): void {
  const actsElsewhere = POINTS_WITH_HOOKS.flatMap((point) => gate.handlersAt(point))
  for (const name of gate.handlersAt('beforeModelCall')) {
    const problem = `Handler "${name}" acts at beforeModelCall, for which Claude Code has no hook`
    if (!actsElsewhere.includes(name))
      throw new ReinsError('unsupported', `${problem}, so it would never run. Remove it.`)
    warn(`${problem}. Only its other points run.`)
  }
  if (gate.defines('afterToolCall')) {
    warn(
      'Claude Code shows the model some text that passes no hook, such as a file that a message mentions with @, or ' +
        'what has changed in a file that the agent has edited. afterToolCall handlers cannot mask that.',
    )
  }
  for (const name of gate.handlersAt('afterModelCall')) {
    warn(
      `Handler "${name}" acts at afterModelCall, where Claude Code gives it only the final answer, which has already ` +
        'been shown. It can ask for another answer, but cannot withhold or change one.',
    )
  }
}
