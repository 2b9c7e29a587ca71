// What the terminal and the page both say of a comparison.
import type { Point } from '@reins/core'
import { counted } from '../terminal.ts'
import type { Comparison } from './compare.ts'
import type { Counts } from './tally.ts'

/** A call before it runs goes by its tool alone. */
export function subjectOf({ point, tool }: { readonly point: Point; readonly tool?: string }): string {
  return [point !== 'beforeToolCall' && point, tool].filter(Boolean).join(' ')
}

/** A line for each handler that failed, with its first error. */
export function failuresOf(counts: Counts, against: Comparison): string[] {
  const failures = (config: string, rows: Counts['handlers']): string[] =>
    rows.flatMap(({ handler, point, error, examples }) => {
      const text = examples.find(({ action }) => action === 'error')?.text
      return error ? `${handler} of ${config} failed ${counted(error, 'time')} at ${point}: ${text}` : []
    })
  return [...failures(against.names.config, counts.handlers), ...failures(against.names.against, against.handlers)]
}

/** It says that nothing would change only if everything was compared. */
export function headlineOf(counts: Counts, against: Comparison): string {
  const { names, changeCount, otherChangeCount } = against
  const failures = counts.handlerErrors + against.handlerErrors
  const gaps = [
    failures && `handlers failed ${counted(failures, 'time')}`,
    counts.problemCount && `the logs have ${counted(counts.problemCount, 'problem')}`,
  ].filter(Boolean)
  const incomplete = `The comparison of ${names.config} with ${names.against} is incomplete: ${gaps.join(', and ')}.`
  if (changeCount + otherChangeCount === 0) {
    return gaps.length ? incomplete : `No verdict would change in going from ${names.config} to ${names.against}.`
  }
  const effects = [
    changeCount && `the verdict on ${counted(changeCount, 'call')}`,
    otherChangeCount && `what happens at ${counted(otherChangeCount, changeCount ? 'other event' : 'event')}`,
  ].filter(Boolean)
  const changes = `In place of ${names.config}, ${names.against} would alter ${effects.join(', and ')}.`
  return gaps.length ? `${changes} ${incomplete}` : changes
}
