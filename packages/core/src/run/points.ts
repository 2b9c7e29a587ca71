// The three points that concern no tool.
import type { Cause } from '../api/decision.ts'
import type { Point } from '../api/handler.ts'
import type { Blocked, HostContext, Run } from '../api/run.ts'
import type { Message, Usage } from '../api/values.ts'
import { commitState } from '../judge/commit.ts'
import { type Content, Draft } from '../judge/content.ts'
import { evaluate } from '../judge/evaluate.ts'
import { Evaluation } from '../judge/evaluation.ts'
import { after } from '../later.ts'
import { type Agent, resolve } from './agent.ts'
import { ABORTED, refusalFor } from './refusal.ts'
import { reportPoint } from './report.ts'

type Result<P extends keyof Run> = Run[P] extends (...args: never[]) => Promise<infer R> ? R : never
type Request<P extends keyof Run> = Run[P] extends (request: infer R) => unknown ? NonNullable<R> : never

interface Visit<R> {
  readonly point: Point
  readonly host: HostContext
  readonly usage?: Usage
  readonly prepare?: () => Promise<void>
  read(evaluation: Evaluation): Content
  /** What the Guides and edits come to, when no handler denied. */
  conclude(feedback: string | undefined, changes: Content): R | { cause: Cause; message: string }
}

async function visit<R extends { kind: 'proceed' | 'retry' }>(agent: Agent, step: Visit<R>): Promise<R | Blocked> {
  const { point, host } = step
  const { invocation } = agent
  let evaluation: Evaluation | undefined
  const end = ({ cause, message }: { cause: Cause; message: string }, error?: unknown): Blocked => {
    agent.ended = message
    reportPoint(agent, point, { outcome: 'blocked', cause, message, skipped: evaluation?.skipped ?? [], error })
    return { kind: 'blocked', message }
  }
  const judge = (): unknown => {
    if (invocation.failure) throw invocation.failure
    const current = new Evaluation(agent, point, host)
    current.draft = new Draft(
      () => step.read(current),
      (): readonly Message[] => current.messages,
    )
    current.extra = { usage: step.usage }
    evaluation = current
    return after(evaluate(current, current.chain, false), () => commitState(current))
  }
  if (invocation.failure) throw invocation.failure
  if (agent.ended !== undefined) return end({ cause: 'limit', message: agent.ended })
  if (agent.isAborted(host.signal)) return end({ cause: 'cancelled', message: ABORTED })
  try {
    if (step.prepare) await step.prepare()
    const waiting = invocation.settings.chains[point].length > 0 && invocation.queue.run(judge, undefined)
    if (waiting instanceof Promise) await waiting
  } catch (error) {
    if (error === invocation.failure) reportPoint(agent, point, { outcome: 'failed', skipped: [], error })
    return end(refusalFor(error), error)
  }
  if (evaluation?.denial !== undefined) return end({ cause: 'deny', message: evaluation.denial })
  const result = step.conclude(evaluation?.feedback, evaluation?.draft?.changes() ?? {})
  if ('cause' in result) return end(result)
  if (evaluation) reportPoint(agent, point, { outcome: result.kind, message: evaluation.feedback, skipped: [] })
  return result
}

export function beforeInvocation(
  agent: Agent,
  request: Request<'beforeInvocation'>,
): Promise<Result<'beforeInvocation'>> {
  const { invocation } = agent
  return visit<Exclude<Result<'beforeInvocation'>, Blocked>>(agent, {
    point: 'beforeInvocation',
    host: request,
    prepare: agent.parent ? undefined : () => invocation.ledger.supersede(invocation),
    read: () => ({ input: resolve(request.input) as Message[] }),
    conclude: (feedback, changes) =>
      feedback === undefined
        ? { kind: 'proceed' as const, ...changes }
        : { cause: 'guide', message: `GUIDANCE: ${feedback}` },
  })
}

export function beforeModelCall(agent: Agent, request: Request<'beforeModelCall'>): Promise<Result<'beforeModelCall'>> {
  agent.closeTurn()
  return visit(agent, {
    point: 'beforeModelCall',
    host: request,
    read: (evaluation) => ({ messages: evaluation.messages as Message[], systemPrompt: request.systemPrompt }),
    conclude: (feedback, changes) => ({
      kind: 'proceed' as const,
      ...changes,
      ...(feedback !== undefined && { feedback }),
    }),
  })
}

export function afterModelCall(agent: Agent, response: Request<'afterModelCall'>): Promise<Result<'afterModelCall'>> {
  if (response.usage) agent.invocation.addUsage(response.usage)
  return visit<Exclude<Result<'afterModelCall'>, Blocked>>(agent, {
    point: 'afterModelCall',
    host: response,
    usage: response.usage,
    read: () => ({ stopData: resolve(response.stopData) }),
    conclude(feedback, changes) {
      const { retries } = agent
      agent.retries = feedback === undefined ? 0 : retries + 1
      if (feedback === undefined) return { kind: 'proceed', ...changes }
      if (retries < agent.invocation.settings.maxGuides) return { kind: 'retry', feedback }
      return { cause: 'limit', message: `DENIED: the response was still not acceptable after ${retries} retries.` }
    },
  })
}
