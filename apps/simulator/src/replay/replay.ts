import { type GateOptions, ReinsError, type ToolSpec } from '@reins/core'
import { Comparer } from './compare.ts'
import { type Conversation, conversationsIn, readConversation } from './conversation.ts'
import { DryRun } from './dry-run.ts'
import { readLog } from './log-file.ts'
import { play } from './play.ts'
import type { ReplayReport } from './report.ts'
import { type Place, Tally } from './tally.ts'
import { Timelines } from './timeline.ts'

type ReplayConfig = GateOptions & { readonly tools?: readonly ToolSpec[] }

export interface ReplayOptions {
  /** Another config to judge the same calls. The report's `against` lists those whose verdict it would alter. */
  readonly against?: ReplayConfig
  /** Keep up to 200 conversations in the report, for `formatHtml`. */
  readonly timelines?: boolean
  /** Called as each piece of a log is read, with the totals so far. */
  readonly onProgress?: (progress: { readonly bytes: number; readonly conversations: number }) => void
}

/**
 * What these handlers would have done to recorded conversations. No tool runs and nobody is asked. A broken line is
 * listed in the report; a file that cannot be opened, or that holds no conversation, rejects.
 */
export async function replay(
  logs: string | readonly string[],
  config: ReplayConfig,
  options: ReplayOptions = {},
): Promise<ReplayReport> {
  const dryRun = new DryRun(config)
  const other = options.against && { dryRun: new DryRun(options.against), comparer: new Comparer() }
  const tally = new Tally(dryRun.hooks)
  const timelines = options.timelines ? new Timelines(dryRun.hooks) : undefined
  let bytes = 0
  const onBytes = (count: number): void => {
    bytes += count
    options.onProgress?.({ bytes, conversations: tally.summary.conversations })
  }

  async function replayOne(value: unknown, { file, line, conversation: position }: Place): Promise<void> {
    let conversation: Conversation
    let copy: Conversation | undefined
    try {
      conversation = readConversation(value)
      // A handler of one config that writes to its event must not sway the other.
      copy = other && readConversation(structuredClone(value))
    } catch (error) {
      return tally.problem({ file, line, conversation: position }, (error as Error).message)
    }
    const place = { file, line, conversation: conversation.id ?? position }
    const sessionId = `conversation-${++tally.summary.conversations}`
    const steps = await play(conversation, dryRun, sessionId)
    for (const judged of steps) tally.add(judged, place)
    const changed = copy && other?.comparer.add(place, steps, await play(copy, other.dryRun, sessionId))
    timelines?.add(place, conversation.turns, steps, changed)
  }

  for (const file of [logs].flat()) {
    const before = tally.summary.conversations
    for await (const entries of readLog(file, onBytes)) {
      for (const { line, value, problem } of entries) {
        if (problem) {
          tally.problem({ file, line }, problem)
          continue
        }
        const values = conversationsIn(value)
        for (const [index, each] of values.entries()) {
          await replayOne(each, { file, line, conversation: values === value ? `#${index + 1}` : undefined })
        }
      }
    }
    if (tally.summary.conversations > before) continue
    const first = tally.problems.find((problem) => problem.file === file)
    throw new ReinsError(
      'invalid_input',
      `${first ? `${file}:${first.line}: ${first.problem}` : `${file}: nothing to replay`}. No conversation was found ` +
        'in this file. Give JSON or JSON Lines of OpenAI chat, Anthropic Messages or Bedrock Converse conversations.',
    )
  }
  return {
    ...tally.counts(),
    ...(other && { against: other.comparer.comparison }),
    ...(timelines && { timelines: timelines.kept }),
  }
}
