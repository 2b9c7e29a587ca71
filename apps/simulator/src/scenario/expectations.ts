import { isDeepStrictEqual } from 'node:util'
import type { Approval, ToolInput } from '@reins/core'
import type { Stop } from '../hosts/host.ts'
import type { ModelRequest } from '../model/script.ts'
import type { AnswerStep, Exchange, Path } from './schema.ts'
import type { TraceEntry } from './trace.ts'

export interface ToolRun {
  readonly name: string
  readonly input: ToolInput
}

/** What one exchange led to. */
export interface Observed {
  readonly stop: Stop
  readonly ran: readonly ToolRun[]
  readonly asked: readonly string[]
  /** All of the session's, as they stand at the end. */
  readonly approvals: readonly Approval[]
  readonly trace: readonly TraceEntry[]
  readonly requests: readonly ModelRequest[]
  readonly refusals: readonly string[]
  readonly unusedAnswers: readonly AnswerStep[]
}

export interface Failure {
  /** `file:line` of the expectation. */
  readonly where: string
  readonly message: string
  readonly expected: unknown
  readonly actual: unknown
}

/** With `statedOnly`, nothing is expected but what `expect` says. */
export function compare(
  exchange: Exchange,
  observed: Observed,
  locate: (path: Path) => string,
  statedOnly = false,
): Failure[] {
  const { expect, answers } = exchange
  const { stop, requests, trace, unusedAnswers } = observed
  const failures: Failure[] = []
  const same = (path: Path, message: string, expected: unknown, actual: unknown) => {
    if (!isDeepStrictEqual(expected, actual)) failures.push({ where: locate(path), message, expected, actual })
  }

  if (expect.ran) {
    const wanted = expect.ran
    const ran = observed.ran.map((run, i) =>
      wanted[i]?.name === run.name && !wanted[i].input ? { name: run.name } : run,
    )
    same(['expect', 'ran'], 'The tool runs differ', wanted, ran)
  }
  if (expect.asked) {
    const parts = expect.asked
    const asked = observed.asked.map((prompt, i) => (parts[i] && prompt.includes(parts[i]) ? parts[i] : prompt))
    same(['expect', 'asked'], 'The questions differ', parts, asked)
  }
  if (expect.refused) {
    const refused = trace.flatMap((entry) => (entry.type === 'answer' && entry.refused ? entry.by : []))
    same(['expect', 'refused'], 'The people whose answers were refused differ', expect.refused, refused)
  }
  if (expect.approvals) {
    const wanted = expect.approvals
    const approvals = observed.approvals.map(({ status, votes = [] }, i) =>
      wanted[i]?.votes ? { status, votes: votes.map(({ by }) => by) } : { status },
    )
    same(['expect', 'approvals'], 'The approvals differ', wanted, approvals)
  }
  if (expect.events) {
    const events = trace.flatMap((entry) => (entry.type === 'event' ? entry.event : []))
    const hint = events.length > 0 ? '' : '. They need a `worker` entry, and `events: true` or a background call'
    same(['expect', 'events'], `The events differ${hint}`, expect.events, events)
  }
  const told = requests.map((request) => request.told)
  if (expect.told && !holdsInOrder(told.join('\n'), expect.told)) {
    same(['expect', 'told'], 'The model was not told these, in this order', expect.told, told)
  }
  for (const [i, secret] of (expect.neverTold ?? []).entries()) {
    const leaks = requests.filter((request) => mentions(request, secret)).map(({ index }) => `request ${index + 1}`)
    same(['expect', 'neverTold', i], `The model was sent ${JSON.stringify(secret)}`, [], leaks)
  }
  if (expect.reply && !stop.reply.includes(expect.reply)) {
    same(['expect', 'reply'], 'The reply lacks the expected text', expect.reply, stop.reply)
  }

  if (statedOnly) {
    same(['expect', 'ends'], 'The invocation ended otherwise', expect.ends ?? stop.ends, stop.ends)
    return failures
  }

  // The rest holds without being asked for, or `ran: []` would pass for an agent that broke down.
  const waiting = stop.ends === 'paused' && !answers.some((step) => step.silence)
  const ends = expect.ends ?? (stop.ends === 'failed' || waiting ? 'finished' : stop.ends)
  const cause = stop.ends === 'failed' ? `: ${stop.reply}` : waiting ? ': a question has no entry in answers' : ''
  same(['expect', 'ends'], `The invocation ended otherwise${cause}`, ends, stop.ends)
  const firstUnused = answers.findIndex((step) => unusedAnswers.includes(step))
  same(['answers', firstUnused], 'No question came for these answers', [], unusedAnswers)
  same(['model'], "The model's service refused a request", [], observed.refusals)
  const notAllowed = trace.flatMap((entry) => (entry.type === 'answer' && entry.why) || [])
  if (!expect.refused)
    same(['answers'], 'An answer was not allowed. If that is right, name the person in `refused`', [], notAllowed)
  const problems = trace.flatMap((entry) => (entry.type === 'worker' && entry.problem) || [])
  if (!expect.approvals) same(['answers'], 'The worker could not run an approved call', [], problems)
  return failures
}

function holdsInOrder(text: string, parts: readonly string[]): boolean {
  let from = 0
  return parts.every((part) => {
    const at = text.indexOf(part, from)
    from = at + part.length
    return at >= 0
  })
}

function mentions({ system, messages, told }: ModelRequest, text: string): boolean {
  return told.includes(text) || JSON.stringify([system, messages]).includes(JSON.stringify(text).slice(1, -1))
}
