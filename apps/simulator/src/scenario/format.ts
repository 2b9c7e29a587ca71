import { diff } from 'node:util'
import { visible } from '@reins/core'
import { stringify } from 'yaml'
import { clip, paint, type Style } from '../terminal.ts'
import type { Failure } from './expectations.ts'
import type { ScenarioResult } from './play.ts'
import { type Judgement, outcomeOf, personOf, type TraceEntry, whereOf } from './trace.ts'

const STYLES: Readonly<Record<string, Style>> = {
  deny: 'red',
  error: 'red',
  guide: 'yellow',
  confirm: 'magenta',
  interrupt: 'magenta',
  transform: 'cyan',
  ran: 'green',
  blocked: 'red',
  failed: 'red',
  paused: 'magenta',
  waits: 'magenta',
}

const word = (text: string, width = 0) => paint(STYLES[text] ?? 'dim', text.padEnd(width))
const short = (value: unknown) => clip(typeof value === 'string' ? value : JSON.stringify(value), 200)
const row = (label: string, ...parts: (string | false | undefined)[]) =>
  `  ${paint('dim', label.padEnd(7))} ${parts.filter(Boolean).join(' ')}`.trimEnd()

/** One scenario as text for a terminal: its verdict, its trace, and a diff for each failure. */
export function formatResult(result: ScenarioResult, { trace = true }: { trace?: boolean } = {}): string {
  const mark = result.passed ? paint('green', 'PASS') : paint('red', 'FAIL')
  const host = result.host === 'bedrock' ? '' : ` on ${result.host}`
  return [
    `${mark} ${paint('bold', visible(result.name))}${host} ${paint('dim', visible(result.where))}`,
    ...(trace ? result.trace.flatMap(formatEntry) : []),
    ...result.failures.flatMap(formatFailure),
  ].join('\n')
}

export function formatEntry(entry: TraceEntry): string | string[] {
  switch (entry.type) {
    case 'prompt':
      return row('user', entry.session && paint('dim', `[${short(whereOf(entry))}]`), short(entry.text))
    case 'judge':
      return row('judge', short(entry.text))
    case 'model': {
      const { text = [], calls = [], fault } = entry.reply
      const said = [text].flat().join('')
      const results = (entry.results ?? []).map(({ tool, text, isError }) =>
        row('result', visible(tool), isError && word('failed'), short(text)),
      )
      const lines = [
        ...(said ? [short(said)] : []),
        ...calls.map(({ name, input = {}, rawInput }) => `${paint('bold', visible(name))} ${short(rawInput ?? input)}`),
        ...(fault ? [paint('red', `(${fault})`)] : []),
      ]
      return [...results, ...lines.map((line, i) => row(i === 0 ? 'model' : '', line))]
    }
    case 'judgement':
      return formatJudgement(entry)
    case 'silence':
      return row('person', `does not answer "${short(entry.prompt)}"`)
    case 'answer': {
      const { response, input, reason, refused, why, waitsFor } = entry
      const person = personOf(entry)
      const verb = response === true ? 'approves' : response === false ? 'rejects' : `answers ${short(response)} to`
      return row(
        'person',
        person && short(person),
        `${verb} "${short(entry.prompt)}"`,
        input && `as ${short(input)}`,
        reason && `(${short(reason)})`,
        refused && paint('red', `not taken: ${short(why ?? refused)}`),
        waitsFor && paint('dim', `(it still needs ${short(waitsFor)})`),
      )
    }
    case 'worker':
      return row(
        'worker',
        entry.problem ? paint('red', short(entry.problem)) : 'delivers events and runs approved calls',
      )
    case 'event':
      return row('event', entry.event, visible(entry.tool), entry.event === 'ended' && `(${entry.status})`)
    case 'restart':
      return row('restart', 'new handlers and agent, same store')
    case 'wait':
      return row('wait', `${entry.ms} ms`)
    case 'end':
      return row('end', word(entry.ends), entry.ends !== 'finished' && short(entry.reply))
  }
}

function formatJudgement(judgement: Judgement): string[] {
  const { point, tool, verdicts, result } = judgement
  const skipped = result?.skipped ?? []
  const width = Math.max(
    0,
    ...[...verdicts.map(({ handler }) => handler), ...skipped].map((name) => visible(name).length),
  )
  const line = (handler: string, action: string, ...details: (string | false | undefined)[]) =>
    row('', ' ', visible(handler).padEnd(width), word(action, details.some(Boolean) ? 9 : 0), ...details)
  const lines = [
    row('gate', visible(tool ?? point)),
    ...verdicts.map((verdict) =>
      line(
        verdict.handler,
        verdict.action,
        short(verdict.error ?? verdict.text ?? verdict.changed?.join(', ') ?? ''),
        verdict.onError && paint('dim', `(onError: ${verdict.onError})`),
        verdict.replay && paint('dim', '(judged again)'),
        verdict.point === 'afterToolCall' && paint('dim', '(on the result)'),
      ),
    ),
    ...skipped.map((handler) => line(handler, 'skipped')),
  ]
  if (!result || result.outcome === 'proceed') return lines
  const { outcome, stored, input, message, cause } = result
  const ending =
    outcome === 'done'
      ? [word(stored ? 'ran earlier' : 'ran'), input && short(input), cause && paint('red', '(result withheld)')]
      : [word(outcomeOf(judgement) ?? outcome), message && short(message)]
  return [...lines, row('', '  →', ...ending)]
}

function formatFailure({ where, message, expected, actual }: Failure): string[] {
  return [
    '',
    `  ${visible(where)}: ${paint('red', visible(message))}`,
    `  ${paint('green', '- expected')}  ${paint('red', '+ actual')}`,
    ...diff(itemLines(expected), itemLines(actual)).map(([side, text]) =>
      side === 0 ? `    ${text}` : side > 0 ? paint('green', `  - ${text}`) : paint('red', `  + ${text}`),
    ),
  ]
}

/** A line per item, with keys sorted so that equal items give equal lines. */
function itemLines(value: unknown): string[] {
  const style = { collectionStyle: 'flow', sortMapEntries: true, lineWidth: 0, aliasDuplicateObjects: false } as const
  return [value].flat().map((item) => visible(typeof item === 'string' ? item : stringify(item, style).trimEnd()))
}
