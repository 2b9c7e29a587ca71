import { ReinsError } from '../api/errors.ts'
import type { Point } from '../api/handler.ts'
import type { ExecuteOptions, HostContext, Outcome, Run, ToolContext } from '../api/run.ts'
import type { Awaitable, Principal, ToolInput, ToolUse } from '../api/values.ts'
import { same } from '../json.ts'
import type { CallRecord } from '../ledger/call-record.ts'
import { meaning } from '../ledger/transitions.ts'
import { Agent } from './agent.ts'
import { Call, type Tool } from './call.ts'
import { execute } from './execute.ts'
import * as points from './points.ts'

const NO_OPTIONS = {}

type Args<M extends 'beforeInvocation' | 'beforeModelCall' | 'afterModelCall' | 'review' | 'answer'> = Parameters<
  Run[M]
>

const nameOf = (principal: Principal | undefined): string =>
  (typeof principal === 'string' ? principal : typeof principal?.id === 'string' && principal.id) || 'user'

const endedUnrun = ({ status }: CallRecord): boolean => ['rejected', 'blocked', 'expired', 'cancelled'].includes(status)

export class AgentRun implements Run {
  readonly sessionId: string
  readonly invocationId: string
  readonly agentPath: readonly string[]
  readonly resumed: boolean
  readonly #agent: Agent

  constructor(agent: Agent) {
    this.#agent = agent
    this.sessionId = agent.invocation.sessionId
    this.invocationId = agent.invocation.invocationId
    this.agentPath = agent.path
    this.resumed = Boolean(
      agent.call
        ? agent.call.record?.children?.includes(JSON.stringify(agent.path))
        : !agent.parent && agent.invocation.state.stored,
    )
  }

  defines(point: Point): boolean {
    return this.#agent.invocation.settings.chains[point].length > 0
  }

  beforeInvocation(request: Args<'beforeInvocation'>[0]): ReturnType<Run['beforeInvocation']> {
    return this.resumed ? Promise.resolve({ kind: 'proceed' }) : points.beforeInvocation(this.#agent, request)
  }

  beforeModelCall(request: Args<'beforeModelCall'>[0] = NO_OPTIONS): ReturnType<Run['beforeModelCall']> {
    return points.beforeModelCall(this.#agent, request)
  }

  afterModelCall(response: Args<'afterModelCall'>[0]): ReturnType<Run['afterModelCall']> {
    return points.afterModelCall(this.#agent, response)
  }

  execute<Result, Input extends object = ToolInput>(
    use: ToolUse<Input>,
    tool: (input: Input, context: ToolContext) => Awaitable<Result>,
    options: ExecuteOptions<Input, Result> = NO_OPTIONS,
  ): Promise<Outcome<Result>> {
    try {
      if (typeof tool !== 'function')
        throw new ReinsError('invalid_input', 'execute() needs the function that runs the tool.')
      return execute(new Call(this.#agent, use as ToolUse, tool as Tool, options as ExecuteOptions)) as Promise<
        Outcome<Result>
      >
    } catch (error) {
      return Promise.reject(error)
    }
  }

  async review(use: ToolUse, options: Args<'review'>[1] = NO_OPTIONS): ReturnType<Run['review']> {
    return execute(new Call(this.#agent, use, undefined, options)) as ReturnType<Run['review']>
  }

  async answer(id: string, answer: Args<'answer'>[1]): Promise<boolean> {
    const { ledger, sessionId, invocationId, principal } = this.#agent.invocation
    const found = await ledger.find(id)
    if (!found?.value.rounds.length || endedUnrun(found.value)) return false
    const record = found.value
    if (record.sessionId !== sessionId || record.invocationId !== invocationId || !same(record.principal, principal))
      return false
    try {
      await ledger.decide(id, { ...answer, by: answer.by ?? nameOf(principal) })
      return true
    } catch (error) {
      const now = error instanceof ReinsError && (await ledger.find(id))
      if (now && endedUnrun(now.value)) return false
      // A bare yes from the host only says to go on with the answer that is recorded, be it trust, an edit or a code.
      const round = now ? now.value.rounds[now.round] : undefined
      const bare =
        round?.answer &&
        answer.input === undefined &&
        (answer.response === true || meaning(round, answer.response) === 'yes')
      if (bare && (error as ReinsError).code === 'already_decided') return true
      throw error
    }
  }

  child(name: string, context?: HostContext): Run {
    return childRun(this.#agent, name, context)
  }
}

export function childRun(parent: Agent, name = 'agent', context: HostContext = NO_OPTIONS, call?: Call): Run {
  if (typeof name !== 'string' || !name) throw new ReinsError('invalid_input', "child() needs the sub-agent's name.")
  const child = new Agent(parent.invocation, context, { parent, name, call })
  if (child.call) child.call.children = [...(child.call.children ?? []), JSON.stringify(child.path)]
  return new AgentRun(child)
}
