// One search for every view, over the text that a person can see there.
import type { CallReport, Trust } from '@reins/core'
import { detailsOf, OUTCOMES, principalName, resultText } from './shared/describe.ts'
import { fieldsOf } from './shared/fields.ts'
import { plain, quoted, say } from './shared/phrase.ts'
import { tell } from './shared/story.ts'
import { rowTexts, type Summary, summarize } from './shared/summary.ts'
import { clip } from './shared/text.ts'
import { holdsAll, placesOf } from './shared/words.ts'

const BEFORE_MATCH = 24
const MAX_LABEL = 200

function fieldTexts(value: unknown): string[] {
  if (value === undefined) return []
  if (typeof value !== 'object' || value === null) return [String(value)]
  // A long key would be repeated for each value under it.
  const name = (label: string): string => (label.length <= MAX_LABEL ? label : '…')
  return [...fieldsOf(value)].map((field) => plain(say`${name(field.label)}: ${quoted(field.value)}`))
}

/** What the open call shows. */
function callTexts(report: CallReport): string[] {
  const { approval, timeline, result } = report
  const { id, digest, toolUse, principal, sessionId, agentPath, queued, answer } = approval
  const told = timeline.map((step) => tell(step, report)).flatMap(({ headline, lines }) => [headline, ...lines])
  return [
    ...[toolUse.input, answer?.input, ...detailsOf(approval), principal].flatMap(fieldTexts),
    ...told.map(plain),
    ...(result ? [resultText(result)] : []),
    ...[toolUse.name, sessionId, ...agentPath, ...queued.map(({ handler }) => handler), id, digest],
  ]
}

function shownInRow(summary: Summary): string[] {
  return [...rowTexts(summary), OUTCOMES[summary.outcome], ...(summary.alarm ? [summary.alarm] : [])]
}

export function callMatches(words: readonly string[], report: CallReport): boolean {
  if (words.length === 0) return true
  const summary = summarize(report)
  return holdsAll(words, [...shownInRow(summary), summary.preview, ...callTexts(report)])
}

/** A row, which says why it matches if it does not show that itself. */
export function summarizeMatch(words: readonly string[], report: CallReport): Summary {
  const summary = summarize(report)
  const unshown = words.find((word) => !holdsAll([word], shownInRow(summary)))
  if (unshown === undefined) return summary
  for (const text of callTexts(report)) {
    const [start] = placesOf(unshown, text)[0] ?? []
    if (start === undefined) continue
    const from = start > BEFORE_MATCH ? `…${text.slice(start - BEFORE_MATCH).replace(/^\p{Cs}/u, '')}` : text
    return { ...summary, excerpt: clip(from, 160) }
  }
  return summary
}

export function trustMatches(
  words: readonly string[],
  { tool, sessionId, principal, handler, by, id }: Trust,
): boolean {
  const whom = principal === undefined ? '' : `, for ${principalName(principal)}`
  return holdsAll(words, [
    tool,
    `Session ${sessionId}${whom}`,
    `Trusted by ${by} under ${handler}`,
    id,
    ...fieldTexts(principal),
  ])
}
