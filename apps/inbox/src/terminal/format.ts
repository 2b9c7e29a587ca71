import { type Approval, visible } from '@reins/core'
import { duration, editLines, isFreeForm, lateWarning, promptOf, summarize, verdict, voter } from '../describe.ts'
import { clip, prettyJson } from '../text.ts'

const time = (ms: number): string => new Date(ms).toISOString()
const text = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value))

export function table(approvals: readonly Approval[], now: number): string {
  const rows = approvals.map(summarize).map(({ id, status, tool, preview, createdAt, expiresAt, by }) => {
    const left = status === 'pending' && expiresAt !== undefined ? duration(expiresAt - now) : '-'
    const cells = [clip(visible(tool), 32), clip(visible(by ?? '-'), 20), clip(visible(preview), 80)]
    return [id, status, duration(now - createdAt), left, ...cells]
  })
  const head = ['ID', 'STATUS', 'AGE', 'LEFT', 'TOOL', 'BY', 'ARGUMENTS']
  const columns = head
    .map((title, i) => ({ i, width: rows.reduce((most, row) => Math.max(most, row[i]?.length ?? 0), title.length) }))
    .filter(({ i }) => rows.some((row) => row[i] !== '-'))
  const line = (row: string[]): string => columns.map(({ i, width }) => row[i]?.padEnd(width)).join('  ')
  return [head, ...rows].map((row) => line(row).trimEnd()).join('\n')
}

function outcome(approval: Approval): string | undefined {
  const { answer } = approval
  if (!answer) return undefined
  const said = isFreeForm(approval) && answer.response !== false ? `: ${JSON.stringify(answer.response)}` : ''
  return `${verdict(approval, answer)} by ${answer.by} at ${time(answer.at)}${said}`
}

/** What became of an answer to the question `id`. */
export function receipt(approval: Approval, id: string, edited: boolean): string | undefined {
  const { votes, waitsFor } = approval
  const state = outcome(approval) ?? `Approved so far by ${votes?.map(voter).join(', ')}. It waits for ${waitsFor}`
  if (approval.id === id) return state
  if (edited && votes?.length) return `The edited call has the id ${approval.id}. ${state}`
  return `That was answered before. The call's latest question is ${approval.id}`
}

export function details(approval: Approval, now: number): string {
  const { id, status, toolUse, answer, reconciled, expiresAt, agentPath, changed } = approval
  const fields: [string, unknown][] = [
    ['Id', id],
    ['Status', status],
    ['Tool', toolUse.name],
    ['Session', approval.sessionId],
    ['Principal', approval.principal],
    ['Sub-agent', agentPath.join(' > ') || undefined],
    ['Created', time(approval.createdAt)],
    ['Expires', status === 'pending' && expiresAt ? `in ${duration(expiresAt - now)}` : undefined],
    ...approval.earlier.map(({ prompt, answer }): [string, string] => [
      'Earlier',
      answer ? `${prompt} ${answer.by}: ${JSON.stringify(answer.response)}` : prompt,
    ]),
    ...approval.questions.map((question): [string, string] => [
      'Question',
      `[${question.handler}, ${question.kind}${question.trust ? ', offers trust' : ''}] ${promptOf(question, approval)}`,
    ]),
    ['Details', approval.details],
    ...(approval.votes ?? []).map((vote): [string, string] => ['Vote', `${voter(vote)} at ${time(vote.at)}`]),
    ['Waits for', approval.waitsFor],
    ['Bad edit', approval.editProblem],
    ['Answer', outcome(approval)],
    ['Reason', answer?.reason],
    ...editLines(approval).map((line): [string, string] => ['Edit', line]),
    ['Claimed', approval.claim && `by ${approval.claim.by} at ${time(approval.claim.at)}`],
    ['Reconciled', reconciled && `by ${reconciled.by} at ${time(reconciled.at)}`],
    ['Late', lateWarning(approval)],
    ['Model read', approval.message],
    ['Changed', changed.join(', ') || undefined],
    ['Digest', approval.digest],
  ]
  return [
    ...fields.flatMap(([label, value]) => (value === undefined ? [] : `${label.padEnd(11)}${visible(text(value))}`)),
    `Arguments  ${prettyJson(toolUse.input)}`,
    ...(answer?.input ? [`Edited to  ${prettyJson(answer.input)}`] : []),
  ].join('\n')
}
