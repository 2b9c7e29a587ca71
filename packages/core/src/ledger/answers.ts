// Records a person's answer.
import type { Answer, RecordedAnswer } from '../api/approval.ts'
import { ReinsError } from '../api/errors.ts'
import { ignore } from '../async.ts'
import { digest } from '../digest.ts'
import { isNameList } from '../evaluation/terms.ts'
import { copyDatedJson, copyJson, isPlain } from '../json.ts'
import type { CallRecord, Round } from './call-record.ts'
import type { Ledger } from './ledger.ts'
import { noteRejection } from './rejections.ts'
import * as step from './transitions.ts'
import { countRevocations } from './trust.ts'
import { vote } from './votes.ts'

export function checkAuthor({ by, reason }: { by: string; reason?: string }): void {
  if (typeof by !== 'string' || !by.trim()) throw new ReinsError('invalid_input', '`by` must name who decided.')
  if (reason !== undefined && typeof reason !== 'string')
    throw new ReinsError('invalid_input', '`reason` must be text.')
}

function checkAnswer(answer: Answer): void {
  if (answer?.response === undefined)
    throw new ReinsError('invalid_input', 'An answer needs a `response`, such as true or false.')
  checkAuthor(answer)
  // An edit under a misspelt key would otherwise approve the original arguments.
  const stray = Object.keys(answer).find(
    (key) => !['response', 'by', 'roles', 'reason', 'input', 'digest'].includes(key),
  )
  if (stray)
    throw new ReinsError(
      'invalid_input',
      `An answer has response, by, roles, reason, input and digest, but no "${stray}".`,
    )
  if (answer.roles !== undefined && !isNameList(answer.roles)) {
    throw new ReinsError('invalid_input', '`roles` must be a list of names, such as ["finance"].')
  }
  if (answer.input !== undefined && !isPlain(answer.input)) {
    throw new ReinsError('invalid_input', '`input` must be an object holding all the edited arguments.')
  }
}

/** Notes, with a fresh answer that may grant trust, which revocations came before it. */
export async function withRevocations(ledger: Ledger, answered: CallRecord): Promise<CallRecord> {
  const round = answered.rounds.at(-1) as Round
  const isPlainAnswer = ['yes', 'no'].includes(step.meaning(round, round.answer?.response ?? false))
  if (isPlainAnswer || !round.questions.some(({ trust }) => trust)) return answered
  return step.changeRound(answered, { revocations: await countRevocations(ledger.records, answered) })
}

/** With `vouched`, the application says who answers. Any other answer comes from the conversation or a handler. */
export async function recordAnswer(
  ledger: Ledger,
  approvalId: string,
  answer: Answer,
  vouched?: true,
): Promise<CallRecord> {
  checkAnswer(answer)
  const { response, by, roles, reason } = answer
  const input = answer.input && copyDatedJson(answer.input, 'Edited arguments').json
  const given = copyJson<RecordedAnswer>({ response, by, roles, reason }, 'An answer')
  const digests = { shown: answer.digest, edit: input && (await digest(input)) }
  const record = await ledger.change(approvalId, (current, round) => {
    const recorded = { ...given, input, at: ledger.settings.now() }
    const answered = current.rounds[round]?.votes
      ? vote(current, round, recorded, digests, vouched === true)
      : step.answer(current, round, recorded, digests)
    return answered === current ? current : withRevocations(ledger, step.changeRound(answered, { vouched }))
  })
  // The answer stands even if this fails, and a resume notes the rejection again.
  await noteRejection(ledger.records, record).catch(ignore)
  return record
}
