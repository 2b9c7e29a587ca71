import { stat } from 'node:fs/promises'
import { dirname, resolve } from 'node:path'
import {
  type Approval,
  type ApprovalEvent,
  type Awaitable,
  type Gate,
  type GateOptions,
  type Handler,
  type Json,
  type Message,
  type Principal,
  ReinsError,
  type ToolContext,
  type ToolInput,
} from '@reins/core'
import { type Interventions, resolveInterventions } from '@reins/handlers'
import { z } from 'zod'
import { freshImport } from './fresh-import.ts'
import { messageOf } from './terminal.ts'

export interface ConfigTool {
  readonly name: string
  readonly description: string
  /** JSON Schema. */
  readonly inputSchema: object
  run(input: ToolInput, context: ToolContext): unknown
}

/** What has happened in one session so far. */
export interface SessionFacts<Input = ToolInput> {
  /** Each run of a tool, with the arguments that it received. */
  readonly executed: readonly { readonly name: string; readonly input: Input }[]
  /** Each call that a person was asked about, as it stands now. */
  readonly approvals: readonly Approval[]
  /** The history, as the model reads it. */
  readonly messages: readonly Message[]
  readonly principal: Principal | undefined
}

/** A run of a tool, in whichever session. */
export interface TimedRun<Input = ToolInput> {
  readonly name: string
  readonly input: Input
  readonly sessionId: string
  readonly principal: Principal | undefined
  /** The gate's clock when the tool started, in milliseconds. */
  readonly at: number
}

/** What has happened so far in all the sessions that share the store. */
export interface AllSessions<Input = ToolInput> {
  /** In the order of starting. */
  readonly executed: readonly TimedRun<Input>[]
  readonly approvals: readonly Approval[]
}

/**
 * Must hold whatever the model and the approvers do. It is a method so that it may narrow `Input`. To learn which text
 * it forbids, `check` also calls it with one imagined call and no messages or approvals. Only a run that was played
 * becomes a finding.
 */
export type Invariant = { holds(facts: SessionFacts, all: AllSessions): Awaitable<boolean> }['holds']

/** What `check` uses in place of values that it would otherwise make up. */
export interface Samples {
  readonly principals?: readonly Principal[]
  readonly prompts?: readonly string[]
  /** By tool name, values that the tool could return. */
  readonly results?: Readonly<Record<string, readonly Json[]>>
  /** Answers for a custom `evaluate` or a free-form interrupt. */
  readonly answers?: readonly Json[]
  /**
   * The people who answer, besides the requester. By default they are made up from the rules that a check meets, up to
   * 20 roles and 20 names, so a rule that is seldom met needs more runs. One of them holds every role: list the real
   * people if nobody does.
   */
  readonly approvers?: readonly { readonly by: string; readonly roles?: readonly string[] }[]
  readonly invocationState?: Readonly<Record<string, unknown>>
}

interface WorkerContext {
  readonly gate: Gate
  readonly signal: AbortSignal
}

/** What `reins.config.ts` default-exports. */
export interface Config extends Omit<GateOptions, 'handlers'> {
  /** Handlers, or anything else that `resolveInterventions` takes. A `.cedar` path starts at the config's folder. */
  readonly handlers: Interventions
  readonly tools?: readonly ConfigTool[]
  readonly invariants?: Readonly<Record<string, Invariant>>
  readonly samples?: Samples
  /** For `reins-worker`, as are `resume` and `queue`. */
  readonly notify?: readonly ((event: ApprovalEvent, context: WorkerContext) => unknown)[]
  readonly resume?: (approval: Approval, context: WorkerContext) => unknown
  readonly queue?: object
}

export interface LoadedConfig extends Config {
  readonly handlers: readonly Handler[]
}

/** A path or a function gives new handlers at each restart. An object is used throughout. */
export type ConfigSource = string | Config | (() => Config | Promise<Config>)

// createGate and startWorker check the values of their own options.
const gateOption = z.unknown().optional()
const workerOption = gateOption

const tool = z.looseObject({
  name: z.string().regex(/^[a-zA-Z0-9_-]{1,64}$/, 'use 1 to 64 letters, digits, _ or -'),
  description: z.string().optional(),
  inputSchema: z.custom((value) => typeof value === 'object' && value !== null, 'expected a JSON Schema object'),
  run: z.custom((value) => typeof value === 'function', 'expected a function').optional(),
})

const filled = z.string().regex(/\S/, 'must not be blank')
const some = (item: z.ZodType) => z.array(item).min(1, 'give at least one')

/** The keys that only `check` reads. */
export const checkKeys = z.object({
  invariants: z
    .record(
      z.string(),
      z.custom((value) => typeof value === 'function', 'expected a function'),
      'expected functions by name',
    )
    .optional(),
  samples: z
    .strictObject({
      principals: some(
        z.union([z.string().regex(/\S/), z.record(z.string(), z.json())], 'expected an id or a map'),
      ).optional(),
      prompts: some(filled).optional(),
      results: z.record(z.string(), some(z.json())).optional(),
      answers: some(z.json()).optional(),
      approvers: some(z.strictObject({ by: filled, roles: z.array(filled).optional() })).optional(),
      invocationState: z.record(z.string(), z.unknown()).optional(),
    })
    .optional(),
})

const config = z.strictObject({
  handlers: z.custom((value) => value !== undefined, 'expected a list of handlers, or a preset'),
  tools: z
    .array(tool)
    .refine((tools) => new Set(tools.map(({ name }) => name)).size === tools.length, 'two tools have the same name')
    .optional(),
  ...checkKeys.shape,
  store: gateOption,
  maxGuides: gateOption,
  maxBlockedTurns: gateOption,
  timeoutMs: gateOption,
  approvalTtlMs: gateOption,
  answerTtlMs: gateOption,
  events: gateOption,
  processName: gateOption,
  onDecision: gateOption,
  now: gateOption,
  judge: gateOption,
  notify: workerOption,
  resume: workerOption,
  queue: workerOption,
} satisfies Record<keyof Config, z.ZodType>)

/**
 * Every call evaluates a config file and its local imports afresh, so loading again is a restart. If the config's
 * project has no `@reins/*` package, the import resolves from this install.
 */
export async function loadConfig(source: ConfigSource): Promise<LoadedConfig> {
  if (typeof source === 'string') return loadFile(source)
  return withHandlers(typeof source === 'function' ? await source() : source)
}

async function withHandlers(config: Config, cwd?: string): Promise<LoadedConfig> {
  return { ...config, handlers: await resolveInterventions(config.handlers, { tools: config.tools, cwd }) }
}

async function loadFile(path: string): Promise<LoadedConfig> {
  const refuse = (problem: string, cause?: unknown) =>
    new ReinsError('invalid_config', `${path}: ${problem}`, { cause })
  const found = await stat(path).catch(() => undefined)
  if (!found?.isFile()) throw refuse('no such file. Give the path of a config module, such as reins.config.ts.')
  const module = await freshImport(resolve(path)).catch((error: unknown) => {
    throw refuse(`could not be loaded: ${messageOf(error).split('\nRequire stack:')[0]}`, error)
  })
  if (module.default === undefined) throw refuse('has no default export. Add `export default { handlers: [...] }`.')
  const { error } = config.safeParse(module.default)
  if (error) {
    const problems = error.issues.map(
      (issue) => `${z.core.toDotPath(issue.path) || 'default export'}: ${issue.message}`,
    )
    throw refuse(`${problems.join('; ')}. A config holds ${Object.keys(config.shape).join(', ')}.`)
  }
  return withHandlers(module.default as Config, dirname(path)).catch((error: unknown) => {
    throw refuse(messageOf(error), error)
  })
}
