import { type Approval, type BackgroundTool, type Gate, ReinsError } from '@reins/core'
import { z } from 'zod'
import type { OnError } from './failures.ts'
import type { Notifier } from './notifier.ts'
import type { Queue } from './queue.ts'
import { type Recipient, recipientsOf } from './recipients.ts'
import { backgroundTool, type WorkerTool } from './tools.ts'

/**
 * Lets the paused agent of `approval.sessionId` go on, and fails by throwing. It may be called again after a crash.
 * The signal is aborted if the queue may have given the session to another worker. Do not pass it to the agent, which
 * may then cancel its approved calls.
 */
export type Resume = (approval: Approval, context: { gate: Gate; signal: AbortSignal }) => unknown

export interface WorkerOptions {
  /** It needs the agents' store and, for background calls, their handlers. */
  readonly gate: Gate
  /** What background calls run. */
  readonly tools?: readonly (WorkerTool | WorkerTool<never>)[]
  readonly resume?: Resume
  readonly notify?: readonly Notifier[]
  /** For more than one worker on a store. */
  readonly queue?: Queue
  /** The default writes a line to standard error. */
  readonly onError?: OnError
  /** How often the ledger is looked at. The default is 1,000. With `Infinity` nothing happens outside `drain()`. */
  readonly pollMs?: number
  /**
   * How many jobs each notifier, each tool and `resume` may have at once. The default is 8. Retries get half of them at
   * most.
   */
  readonly concurrency?: number
  /** How long one delivery may take. The default is 30,000. */
  readonly notifyTimeoutMs?: number
  /** The wait before the first retry, which doubles each time. The default is 1,000. */
  readonly retryMs?: number
  /** The longest such wait. The default is 300,000. */
  readonly maxRetryMs?: number
  /**
   * How long a call may be `running` before it is reported as in doubt. The default is 600,000. Set it above your
   * slowest tool. The result of a call that was only slow still counts.
   */
  readonly inDoubtAfterMs?: number
  /** The gate's `now`, if it has one. */
  readonly now?: () => number
}

export interface Settings extends Required<Omit<WorkerOptions, 'tools' | 'notify' | 'resume' | 'queue'>> {
  readonly tools: readonly BackgroundTool[]
  readonly recipients: readonly Recipient[]
  readonly resume?: Resume
  readonly queue?: Queue
}

const DEFAULTS = {
  onError: ({ message }: Error) => console.error(`reins-worker: ${message}`),
  pollMs: 1000,
  concurrency: 8,
  notifyTimeoutMs: 30_000,
  retryMs: 1000,
  maxRetryMs: 300_000,
  inDoubtAfterMs: 600_000,
  now: () => Date.now(),
}

/** A longer timer fires at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1

const isWhole = (value: unknown): boolean =>
  typeof value === 'number' && Number.isInteger(value) && value >= 1 && value <= LONGEST_TIMER_MS
const WHOLE = `expected a whole number from 1 to ${LONGEST_TIMER_MS}`
const whole = z.custom(isWhole, WHOLE).optional()
const wholeOrNever = z.custom((value) => value === Infinity || isWhole(value), `${WHOLE}, or Infinity`).optional()
const callable = z.custom((value) => typeof value === 'function', 'expected a function')

const tool = z.looseObject({
  name: z.string().min(1),
  description: z.string().optional(),
  inputSchema: z.custom((value) => Object(value) === value, 'expected a JSON Schema or a Standard Schema'),
  run: callable,
})

const schema = z.strictObject({
  gate: z.custom((value) => Object(value).outbox !== undefined, 'expected a gate from createGate()'),
  tools: z
    .array(tool)
    .refine((tools) => new Set(tools.map(({ name }) => name)).size === tools.length, 'two tools have the same name')
    .optional(),
  resume: callable.optional(),
  notify: z.array(callable, 'expected a list of notifiers').optional(),
  queue: z.custom((value) => typeof Object(value).open === 'function', 'expected pgBossQueue(url)').optional(),
  onError: callable.optional(),
  pollMs: wholeOrNever,
  concurrency: whole,
  notifyTimeoutMs: whole,
  retryMs: whole,
  maxRetryMs: whole,
  inDoubtAfterMs: wholeOrNever,
  now: callable.optional(),
} satisfies Record<keyof WorkerOptions, z.ZodType>)

const OPTION_NAMES = Object.keys(schema.shape)

function describe({ code, path, message }: z.core.$ZodIssue): string {
  if (code === 'unrecognized_keys') return `${message}. It takes ${OPTION_NAMES.join(', ')}`
  return `${z.core.toDotPath(path) || 'options'}: ${message}`
}

export function readOptions(options: WorkerOptions): Settings {
  const { error } = schema.safeParse(options)
  if (error) throw new ReinsError('invalid_config', `Invalid worker options: ${error.issues.map(describe).join('; ')}.`)
  const { gate, tools = [], notify = [], ...others } = options
  gate.outbox.checkShared()
  return {
    ...DEFAULTS,
    ...Object.fromEntries(Object.entries(others).filter(([, value]) => value !== undefined)),
    gate,
    tools: tools.map((each) => backgroundTool(each as WorkerTool)),
    recipients: recipientsOf(notify, options.queue !== undefined),
  }
}
