// The three points that concern no tool.
import type { Cause } from '../api/decision.ts'
import type { Point } from '../api/handler.ts'
import type { Blocked, HostContext, Run } from '../api/run.ts'
import type { Message, Usage } from '../api/values.ts'
import { ignore } from '../async.ts'
import { type Content, Draft } from '../evaluation/content.ts'
import { type Evaluation, evaluateContent, verdictOf } from '../evaluation/evaluate.ts'
import { resolve, Scene } from '../evaluation/scene.ts'
import type { Agent } from './agent.ts'
import { backgroundNews, type News } from './background-news.ts'
import { commitAll } from './commit-shared.ts'
import { ABORTED, refusalFor } from './refusal.ts'
import { reportIfNeverRun } from './report.ts'

type Result<P extends keyof Run> = Run[P] extends (...args: never[]) => Promise<infer R> ? R : never
type Request<P extends keyof Run> = Run[P] extends (request: infer R) => unknown ? NonNullable<R> : never

interface Ending {
  readonly cause: Cause
  readonly message: string
}

interface Visit<R> {
  readonly point: Point
  readonly host: HostContext
  readonly usage?: Usage
  /** Work for the store that comes before the handlers. */
  readonly prepare?: () => Promise<void>
  read(scene: Scene): Content
  /** What the Guides and edits come to, when no handler denied. */
  resultOf(feedback: string | undefined, changes: Content): R | Ending
}

function evaluateAt(agent: Agent, { point, host, usage, read }: Visit<unknown>): Promise<Evaluation> {
  const { invocation } = agent
  return invocation.inOrder(async () => {
    if (invocation.failure) throw invocation.failure
    const scene = new Scene(agent, point, host, { responseUsage: usage })
    const draft = Draft.of(
      () => read(scene),
      () => scene.messages,
    )
    return (await commitAll(invocation, await evaluateContent(scene, { draft }))).evaluation
  })
}

async function visit<R extends { kind: 'proceed' | 'retry' }>(agent: Agent, step: Visit<R>): Promise<R | Blocked> {
  const { point, host } = step
  const { invocation } = agent
  const end = ({ cause, message }: Ending, skipped: readonly string[] = [], error?: unknown): Blocked => {
    const storeFailure = cause === 'store' ? error : agent.ended?.storeFailure
    if (storeFailure && agent.resumed) agent.parentCall?.childFailed(storeFailure)
    agent.ended = { message, storeFailure }
    agent.report(point, { type: 'outcome', outcome: 'blocked', cause, message, skipped, error })
    return { kind: 'blocked', message }
  }
  if (invocation.failure) throw invocation.failure
  if (agent.ended) return end({ cause: 'limit', message: agent.ended.message })
  if (agent.isAborted(host.signal)) return end({ cause: 'cancelled', message: ABORTED })

  let evaluation: Evaluation | undefined
  try {
    if (step.prepare) await agent.unlessStalled(step.prepare(), host.signal)
    if (agent.settings.chains[point].length > 0)
      evaluation = await agent.unlessStalled(evaluateAt(agent, step), host.signal)
  } catch (error) {
    if (error === invocation.failure) agent.report(point, { type: 'outcome', outcome: 'failed', skipped: [], error })
    agent.isAborted(host.signal)
    return end(refusalFor(error), [], error)
  }

  const verdict = evaluation && verdictOf(evaluation)
  if (verdict?.kind === 'deny') return end({ cause: 'deny', message: verdict.message }, evaluation?.skipped)
  const feedback = verdict?.kind === 'guide' ? verdict.feedback : undefined
  const result = step.resultOf(feedback, evaluation?.subject.draft?.changes() ?? {})
  if ('cause' in result) return end(result)
  if (evaluation) agent.report(point, { type: 'outcome', outcome: result.kind, message: feedback, skipped: [] })
  return result
}

export function beforeInvocation(
  agent: Agent,
  request: Request<'beforeInvocation'>,
): Promise<Result<'beforeInvocation'>> {
  const { ledger, sessionId, invocationId } = agent.invocation
  const isSpared = (id: string): boolean => id === invocationId || request.spares?.(id) === true
  return visit<Exclude<Result<'beforeInvocation'>, Blocked>>(agent, {
    point: 'beforeInvocation',
    host: request,
    prepare: agent.parent || request.joins ? undefined : () => ledger.cancelSuperseded(sessionId, isSpared),
    read: () => ({ input: resolve(request.input) as Message[] }),
    resultOf: (feedback, changes) =>
      feedback === undefined
        ? { kind: 'proceed' as const, ...changes }
        : { cause: 'guide', message: `GUIDANCE: ${feedback}` },
  })
}

export function beforeModelCall(agent: Agent, request: Request<'beforeModelCall'>): Promise<Result<'beforeModelCall'>> {
  const { invocation } = agent
  agent.closeTurn()
  if (invocation.state.hasBackground || request.hasAwaiting) return withNews(agent, request)
  return judgeRequest(agent, request)
}

/** Handlers judge the request with the news in it. Once it may go out, a repeat of those calls is a new call. */
async function withNews(agent: Agent, request: Request<'beforeModelCall'>): Promise<Result<'beforeModelCall'>> {
  const history = resolve(request.messages ?? agent.host.messages) ?? []
  let news: News = { firstShown: [] }
  const withEnds = { ...request, messages: () => news.messages ?? history }
  const result = await judgeRequest(agent, withEnds, async () => {
    news = await backgroundNews(agent, history)
  })
  if (result.kind === 'blocked') return result
  for (const record of news.firstShown) reportIfNeverRun(agent, record)
  // If this fails, a repeat goes on joining the call that has ended, which is safe.
  const marking = Promise.all(news.firstShown.map(({ id }) => agent.invocation.ledger.markTold(id)))
  await agent.unlessStalled(marking, request.signal).catch(ignore)
  const feedback = [news.feedback, result.feedback].filter(Boolean).join('\n')
  return { ...(news.messages && { messages: news.messages }), ...result, ...(feedback && { feedback }) }
}

function judgeRequest(
  agent: Agent,
  request: Request<'beforeModelCall'>,
  readNews?: () => Promise<void>,
): Promise<Result<'beforeModelCall'>> {
  const { invocation } = agent
  const { hasProgressToKeep } = invocation
  const prepare = async (): Promise<void> => {
    // The request may fail, and the host then go on in a new run.
    if (hasProgressToKeep) await invocation.inOrder(() => invocation.saveProgress('state'))
    await readNews?.()
  }
  return visit(agent, {
    point: 'beforeModelCall',
    host: request,
    prepare: hasProgressToKeep || readNews ? prepare : undefined,
    read: (scene) => ({ messages: scene.messages as Message[], systemPrompt: request.systemPrompt }),
    resultOf: (feedback, changes) => ({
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
    resultOf(feedback, changes) {
      const { retries } = agent
      agent.retries = feedback === undefined ? 0 : retries + 1
      if (feedback === undefined) return { kind: 'proceed', ...changes }
      if (retries < agent.settings.maxGuides) return { kind: 'retry', feedback }
      return { cause: 'limit', message: `DENIED: the response was still not acceptable after ${retries} retries.` }
    },
  })
}
