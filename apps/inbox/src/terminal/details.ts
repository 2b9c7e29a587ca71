// One call in full.
import { type CallReport, visible } from '@reins/core'
import { codePoint, piecesOf } from '../shared/characters.ts'
import { detailsOf, duration, promptOf, resultText, voter } from '../shared/describe.ts'
import { fieldsOf } from '../shared/fields.ts'
import { plain } from '../shared/phrase.ts'
import { comingEscalations, lastAnswer, lateWarning, peopleIn, tell } from '../shared/story.ts'
import { prettyJson } from '../shared/text.ts'

type Fact = [label: string, value: unknown]

const time = (ms: number): string => new Date(ms).toISOString()

export function decision(report: CallReport): string | undefined {
  const step = lastAnswer(report)
  const said = step?.verdict === 'custom' ? `: ${JSON.stringify(step.response)}` : ''
  return step && `${plain(tell(step, report).headline)} at ${time(step.at)}${said}`
}

function lookAlikeWarnings(input: object): Fact[] {
  return [...fieldsOf(input)].flatMap(({ label, value }): Fact[] => {
    const pieces = typeof value === 'string' ? piecesOf(value).filter(({ kind }) => kind === 'look-alike') : []
    const letters = new Set(pieces.flatMap(({ text }) => [...text].map((letter) => `${letter} (${codePoint(letter)})`)))
    return letters.size > 0 ? [['Warning', `${label} has look-alike letters: ${[...letters].join(', ')}`]] : []
  })
}

function factsOf(report: CallReport, now: number): Fact[] {
  const { approval, outcome, result } = report
  const { id, status, toolUse, expiresAt, agentPath, changed } = approval
  return [
    ['Id', id],
    ['Status', outcome === status ? status : `${status} (${outcome})`],
    ['Tool', toolUse.name],
    ['Session', approval.sessionId],
    ['Principal', approval.principal],
    ['Sub-agent', agentPath.join(' > ') || undefined],
    ['Created', time(approval.createdAt)],
    ['Expires', status === 'pending' && expiresAt ? `in ${duration(expiresAt - now)}` : undefined],
    ...approval.questions.map((question): Fact => {
      const { handler, kind, trust } = question
      return ['Question', `[${handler}, ${kind}${trust ? ', offers trust' : ''}] ${promptOf(question, approval)}`]
    }),
    ...detailsOf(approval).map((each): Fact => ['Details', each]),
    ...(approval.votes ?? []).map((vote): Fact => ['Vote', `${voter(vote)} at ${time(vote.at)}`]),
    ['Waits for', approval.waitsFor],
    ...comingEscalations(report, now).map(
      ({ at, to }): Fact => ['Escalates', `to ${plain(peopleIn(to))} at ${time(at)}`],
    ),
    ['Bad edit', approval.editProblem],
    ['Answer', decision(report)],
    ['Reason', lastAnswer(report)?.reason],
    ['Late', lateWarning(approval)],
    [outcome === 'failed' ? 'Error' : 'Result', result && resultText(result)],
    ['Changed', changed.join(', ') || undefined],
    ['Digest', approval.digest],
    ...lookAlikeWarnings(toolUse.input),
  ]
}

function timelineLines(report: CallReport): string[] {
  return report.timeline.flatMap((step) => {
    const { headline, lines } = tell(step, report)
    return [`${time(step.at)}  ${visible(plain(headline))}`, ...lines.map((line) => `    ${visible(plain(line))}`)]
  })
}

export function details(report: CallReport, now: number): string {
  const { status, toolUse, answer } = report.approval
  const line = ([label, value]: Fact): string =>
    `${label.padEnd(11)}${visible(typeof value === 'string' ? value : JSON.stringify(value))}`
  return [
    ...factsOf(report, now)
      .filter(([, value]) => value !== undefined)
      .map(line),
    `Arguments  ${prettyJson(toolUse.input)}`,
    ...(status === 'answered' && answer?.input ? [`Edited to  ${prettyJson(answer.input)}`] : []),
    '',
    'Timeline',
    ...timelineLines(report),
  ].join('\n')
}
