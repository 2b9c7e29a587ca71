// A call's timeline in words.
import type { Approval, CallOutcome, CallReport, CallStep, People } from '@reins/core'
import { promptOf, voter } from './describe.ts'
import { fieldsOf } from './fields.ts'
import { joined, type Phrase, quoted, say } from './phrase.ts'

export interface Told {
  readonly headline: Phrase
  readonly lines: readonly Phrase[]
}

type Step<Type extends CallStep['type']> = Extract<CallStep, { type: Type }>

const MAX_LINES = 100

const VERDICTS: Readonly<Record<Step<'answered'>['verdict'], string>> = {
  approved: 'Approved',
  trusted: 'Approved and trusted',
  rejected: 'Rejected',
  withdrawn: 'Withdrawn',
  custom: 'Answered',
}

const ENDINGS: Partial<Record<CallOutcome, string>> = {
  done: 'The call ran.',
  failed: 'The call ran and failed. It may have done part of its work.',
  withheld: 'The call ran, and its result was withheld.',
  rejected: 'The call was not approved, and did not run.',
  blocked: 'The call was blocked, and did not run.',
  expired: 'Nobody answered in time, and the call did not run.',
  cancelled: 'The call was cancelled, and did not run.',
}

/** What became of the call, or what comes next. */
export function sequel({ approval, outcome }: CallReport): string | undefined {
  const { answer, background, claim, reconciled } = approval
  if (outcome === 'answered') return background ? 'A worker will run it.' : 'Nothing runs until the agent resumes.'
  const isUnrun = ['rejected', 'blocked', 'expired', 'cancelled'].includes(outcome)
  if (isUnrun && claim && !reconciled) return 'The tool had started and paused. It did not finish.'
  if (outcome === 'expired' && !answer && approval.votes?.length)
    return 'Too few people approved in time, and the call did not run.'
  if (outcome !== 'expired' || !answer) return ENDINGS[outcome]
  return background
    ? 'No worker ran the call before the answer lapsed.'
    : 'The answer lapsed before the agent resumed, and the call did not run.'
}

export function lateWarning({ late }: Approval): string | undefined {
  if (!late) return undefined
  const finding = late.reconciledAs === 'ran' ? 'as having run' : 'as not run, but it did run'
  return `Its result arrived after it had been reconciled ${finding}.`
}

/** What a host that runs tools itself did against the ledger's word. */
export function hostWarnings({ swapped, unclaimed }: Approval): Phrase[] {
  const paths = swapped?.paths.slice(0, MAX_LINES).map((path) => say`${path}`)
  return [
    ...(unclaimed ? [['The host ran it although it had not been let through.']] : []),
    ...(paths ? [say`The host ran it with other arguments than these. They differ at ${joined(paths, ', ')}.`] : []),
  ]
}

export function peopleIn({ roles = [], ids = [] }: People): Phrase {
  const groups = [...roles.map((role) => say`the role ${role}`), ...ids.map((id) => say`${id}`)]
  return groups.length > 0 ? joined(groups, ' or ') : ['anyone']
}

export const changeLine = ({ path, from, to }: { path: string; from?: unknown; to?: unknown }): Phrase =>
  say`Changed ${path} from ${quoted(from)} to ${quoted(to)}`

/** A value of any shape, a line for each field. */
function valueLines(name: string, value: unknown): Phrase[] {
  const fields = [...fieldsOf(value)]
  if (fields.length === 0) return [[`${name}: `, ...quoted(value)]]
  return fields.map((field) => [`${name}, `, ...say`${field.label}: ${quoted(field.value)}`])
}

function answerTold(step: Step<'answered'>): Told {
  const { verdict, input, changes, response, reason } = step
  const did = input ? `Edited and ${VERDICTS[verdict].toLowerCase()}` : VERDICTS[verdict]
  return {
    headline: [did, ...say` by ${voter(step)}`],
    lines: [
      ...(reason ? [say`Reason: ${reason}`] : []),
      ...(verdict === 'custom' ? valueLines('Answer', response) : []),
      ...(changes?.map(changeLine) ?? (input ? valueLines('Edited to', input) : [])),
    ],
  }
}

function askedTold({ questions }: Step<'asked'>, approval: Approval): Told {
  const askers = questions.map(({ handler, kind }) => (kind === 'tool' ? say`the tool ${handler}` : say`${handler}`))
  const lines = questions.flatMap((question) => {
    const { reason, prompt } = question
    const more = reason === undefined || reason === prompt ? [] : valueLines('About', reason)
    return [say`${promptOf(question, approval)}`, ...more]
  })
  return { headline: say`Asked by ${joined(askers, ' and ')}`, lines }
}

function changer({ handler, schema }: Step<'changed'>): Phrase {
  if (handler !== undefined) return say`the rule ${handler}`
  return [schema ? "the tool's schema" : "a rule or the tool's schema"]
}

function inFull(step: CallStep, report: CallReport): Told {
  const { approval } = report
  switch (step.type) {
    case 'proposed':
      return { headline: ['Proposed by the model'], lines: [] }
    case 'changed':
      return { headline: say`Changed by ${changer(step)}`, lines: step.paths.map((path) => say`${path}`) }
    case 'trusted':
      return {
        headline: say`Let through by ${step.handler}, since the tool had been trusted in this session`,
        lines: [],
      }
    case 'asked':
      return askedTold(step, approval)
    case 'escalated':
      return { headline: say`Escalated to ${peopleIn(step.to)}`, lines: [] }
    case 'answered':
      return answerTold(step)
    case 'edit-refused':
      return { headline: ['The edit could not run as it was typed'], lines: [say`${step.problem}`] }
    case 'started':
      return { headline: step.process ? say`Started by the process ${step.process}` : ['Started'], lines: [] }
    case 'reconciled':
      return {
        headline: [...say`Reconciled by ${step.by}: `, step.ran ? 'it ran' : 'it did not run'],
        lines: step.reason ? [say`Note: ${step.reason}`] : [],
      }
    case 'ended': {
      const late = lateWarning(approval)
      const message = step.message ? [say`The model reads: ${step.message}`] : []
      return {
        headline: [sequel(report) ?? ''],
        lines: [...(late ? [[late]] : []), ...hostWarnings(approval), ...message],
      }
    }
  }
}

export function tell(step: CallStep, report: CallReport): Told {
  const { headline, lines } = inFull(step, report)
  if (lines.length <= MAX_LINES) return { headline, lines }
  return { headline, lines: [...lines.slice(0, MAX_LINES), [`and ${lines.length - MAX_LINES} more`]] }
}

/** The answer that closed the latest question, or the requester's withdrawal. */
export function lastAnswer({ approval, timeline }: CallReport): Step<'answered'> | undefined {
  return approval.answer && timeline.findLast((step) => step.type === 'answered')
}

/** To whom the open question has yet to escalate, and when. */
export function comingEscalations({ approval, timeline }: CallReport, now: number): { at: number; to: People }[] {
  if (approval.waitsFor === undefined) return []
  const coming = approval.questions.flatMap((question) => {
    const asks = (step: CallStep): boolean =>
      step.type === 'asked' && step.questions.some(({ handler }) => handler === question.handler)
    // The ledger counts from the first time that the handler asked.
    const askedAt = timeline.find(asks)?.at ?? approval.createdAt
    const escalations = [question, ...(question.also ?? [])].flatMap(({ escalate }) => escalate ?? [])
    return escalations.map(({ afterMs, approvers }) => ({ at: askedAt + afterMs, to: approvers }))
  })
  return coming.filter(({ at }) => at > now && at < (approval.expiresAt ?? Number.POSITIVE_INFINITY))
}
