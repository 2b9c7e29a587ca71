import type { GateOptions, Principal, ToolSpec } from '@reins/core'
import type { Conversation } from './conversation.ts'
import { DryRun } from './dry-run.ts'
import { findConversations } from './logs.ts'
import { type ReplayReport, Reporter, type ReportOptions } from './report.ts'
import { Schedule } from './schedule.ts'
import { Sitting } from './sitting.ts'
import type { Place } from './tally.ts'

type ReplayConfig = GateOptions & { readonly tools?: readonly ToolSpec[] }

export interface ReplayOptions extends ReportOptions {
  /** Another config to judge the same events. The report's `against` lists those that it would treat differently. */
  readonly against?: ReplayConfig
  /** For the conversations that name none. */
  readonly principal?: Principal
  /** Called as each piece of a log is read, with the totals so far. */
  readonly onProgress?: (progress: { readonly bytes: number; readonly conversations: number }) => void
}

const THE_END = Number.POSITIVE_INFINITY

/**
 * What these handlers would have done to recorded conversations. No tool runs and nobody is asked. A broken line is
 * listed in the report; a file that cannot be opened, or a log that holds no conversation, rejects. A handler is
 * credited only with verdicts that won. One that fails makes the call `error`, or `deny` under `onError: 'deny'`. An
 * interrupt counts as a Confirm, and `store`, `onDecision`, `ask`, `response` and `evaluate` are unused. A Guide's
 * feedback in a log is left out, and a result that is marked as a success is the tool's own, whatever it says. With
 * shared state the logs are read twice, or held in memory from a pipe, conversations without times come last, and
 * handlers may see one conversation twice.
 *
 * Each agent of a Strands session is a conversation, and `immutable_history` brings back dropped messages. A Swarm's
 * handoff reads as the user's message. For Claude Code, `message` is a line number, summaries and reminders are left
 * out, and what a fork has copied is judged once. OpenTelemetry's calls count once although spans repeat them, and its
 * earlier conventions are read too. A repeated history gives no warning if its start was changed, or over 10,000
 * conversations lie between its versions.
 */
export async function replay(
  logs: string | readonly string[],
  config: ReplayConfig,
  options: ReplayOptions = {},
): Promise<ReplayReport> {
  const paths = [logs].flat()
  const dryRuns: [DryRun, ...DryRun[]] = [new DryRun(config), ...(options.against ? [new DryRun(options.against)] : [])]
  const handlers = new Set(dryRuns.flatMap(({ hooks }) => hooks.map(({ handler }) => handler)))
  const reporter = new Reporter(dryRuns, options)
  /** Until a handler uses shared state, no conversation can affect another, and each is played as it is read. */
  let schedule: Schedule | undefined
  let count = 0
  let bytes = 0
  const onBytes = (more: number): void => {
    bytes += more
    options.onProgress?.({ bytes, conversations: reporter.tally.summary.conversations })
  }

  async function replayOne(place: Place, conversation: Conversation): Promise<void> {
    const sessionId = `conversation-${++count}`
    const sit = (): Sitting => new Sitting(conversation, dryRuns, sessionId, options.principal)
    if (!schedule) {
      const sitting = sit()
      await sitting.playUntil(THE_END)
      if (dryRuns.some(({ usesSharedState }) => usesSharedState)) schedule = await Schedule.of(paths, handlers)
      if (!schedule || sitting.lastAt <= schedule.horizon(count))
        return reporter.add(place, conversation, sitting.judged)
      // This conversation was the first to use shared state, and it was played too early.
      for (const dryRun of dryRuns) dryRun.forgetSharedState()
    }
    const sitting = sit()
    schedule.add(sitting, () => reporter.add(place, conversation, sitting.judged))
    await schedule.playUntil(schedule.horizon(count))
  }

  for await (const found of findConversations(paths, handlers, onBytes)) {
    for (const { place, conversation, problem } of found) {
      if (conversation) await replayOne(place, conversation)
      else reporter.tally.problem(place, problem)
    }
  }
  await schedule?.playUntil(THE_END)
  return reporter.report()
}
