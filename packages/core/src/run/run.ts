import { ReinsError } from '../api/errors.ts'
import type { OpenOptions } from '../api/gate.ts'
import type { Point } from '../api/handler.ts'
import type {
  Blocked,
  Claim,
  ClaimOptions,
  Done,
  Ending,
  ExecuteOptions,
  HostContext,
  InDoubt,
  Outcome,
  Run,
  SettleOptions,
  ToolContext,
} from '../api/run.ts'
import type { Awaitable, ToolInput, ToolUse } from '../api/values.ts'
import { NO_VALUES } from '../evaluation/state.ts'
import type { Ledger } from '../ledger/ledger.ts'
import { judgeResult } from './after-tool.ts'
import { Agent, type ParentCall } from './agent.ts'
import { Call } from './call.ts'
import { carryOut } from './execute.ts'
import { keepingGuides } from './hand-out.ts'
import { recordHostAnswer } from './host-answer.ts'
import { Invocation } from './invocation.ts'
import * as points from './points.ts'
import { Reviews } from './reviews.ts'
import { settle } from './settle.ts'
import { execute } from './short-cut.ts'
import type { Tool } from './tool.ts'

const NO_OPTIONS = {}

type Args<M extends 'beforeInvocation' | 'beforeModelCall' | 'afterModelCall' | 'review' | 'answer'> = Parameters<
  Run[M]
>

export async function openRun(ledger: Ledger, options: OpenOptions): Promise<Run> {
  const invocation = new Invocation(ledger, options)
  await ledger.records.watch.unlessStalled(invocation.load(), options.signal)
  return new AgentRun(new Agent(invocation, options))
}

export function childRun(parent: Agent, name = 'agent', context: HostContext = NO_OPTIONS, call?: ParentCall): Run {
  if (typeof name !== 'string' || !name) throw new ReinsError('invalid_input', "child() needs the sub-agent's name.")
  return new AgentRun(new Agent(parent.invocation, context, { parent, name, call }))
}

class AgentRun implements Run {
  readonly sessionId: string
  readonly invocationId: string
  readonly agentPath: readonly string[]
  readonly resumed: boolean
  readonly #agent: Agent
  readonly #reviews = new Reviews()

  constructor(agent: Agent) {
    this.#agent = agent
    this.sessionId = agent.sessionId
    this.invocationId = agent.invocationId
    this.agentPath = agent.path
    this.resumed = agent.resumed
  }

  defines(point: Point): boolean {
    return this.#agent.settings.chains[point].length > 0
  }

  beforeInvocation(request: Args<'beforeInvocation'>[0]): ReturnType<Run['beforeInvocation']> {
    if (this.resumed && !request?.joins) return Promise.resolve({ kind: 'proceed' })
    return points.beforeInvocation(this.#agent, request)
  }

  beforeModelCall(request: Args<'beforeModelCall'>[0] = NO_OPTIONS): ReturnType<Run['beforeModelCall']> {
    return points.beforeModelCall(this.#agent, request)
  }

  afterModelCall(response: Args<'afterModelCall'>[0]): ReturnType<Run['afterModelCall']> {
    return points.afterModelCall(this.#agent, response)
  }

  execute<Result, Input extends object = ToolInput>(
    use: ToolUse<Input>,
    body: (input: Input, context: ToolContext) => Awaitable<Result>,
    options: ExecuteOptions<Input, Result> = NO_OPTIONS,
  ): Promise<Outcome<Result>> {
    try {
      if (typeof body !== 'function')
        throw new ReinsError('invalid_input', 'execute() needs the function that runs the tool.')
      const call = new Call(this.#agent, use as ToolUse, options as ExecuteOptions)
      return execute(call, { body, childRun } as Tool, this.#reviews) as Promise<Outcome<Result>>
    } catch (error) {
      return Promise.reject(error)
    }
  }

  async review(use: ToolUse, options: Args<'review'>[1] = NO_OPTIONS): ReturnType<Run['review']> {
    return carryOut(new Call(this.#agent, use, options), undefined, this.#reviews) as ReturnType<Run['review']>
  }

  async claim<Result>(use: ToolUse, options: ClaimOptions<Result> = NO_OPTIONS): Promise<Claim | Outcome<Result>> {
    const call = new Call(this.#agent, use, options as ClaimOptions)
    call.hostRuns = true
    if (options.waitsMs !== undefined && !(options.waitsMs >= 0)) {
      throw new ReinsError('invalid_input', 'claim() needs waitsMs to be a number of at least 0.')
    }
    const carrying = () => carryOut(call, undefined, this.#reviews) as Promise<Claim | Outcome<Result>>
    return keepingGuides(call, carrying)
  }

  settle<Result>(id: string, ending: Ending<Result>, options: SettleOptions<Result> = NO_OPTIONS) {
    return settle(this.#agent, id, ending, options as SettleOptions) as Promise<Done<Result> | Blocked | InDoubt>
  }

  async afterToolCall(use: ToolUse, output: string, context: HostContext = NO_OPTIONS): Promise<Done<unknown>> {
    const call = new Call(this.#agent, use, context)
    const ran = { input: call.input, callState: NO_VALUES }
    return (await judgeResult(call, ran, { kind: 'done', result: output })).outcome as Done<unknown>
  }

  answer(id: string, answer: Args<'answer'>[1]): Promise<boolean> {
    return this.#agent.unlessStalled(recordHostAnswer(this.#agent.invocation, id, answer), undefined)
  }

  child(name: string, context?: HostContext): Run {
    return childRun(this.#agent, name, context)
  }
}
