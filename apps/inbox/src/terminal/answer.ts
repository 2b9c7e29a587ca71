// `approve` and `reject`, for one call or several.
import { createInterface } from 'node:readline'
import {
  type Answer,
  type Approval,
  type CallReport,
  type Gate,
  type Json,
  ReinsError,
  type ToolInput,
  visible,
} from '@reins/core'
import { answer, find } from '../approvals.ts'
import { isFreeForm, voter } from '../shared/describe.ts'
import { prettyJson } from '../shared/text.ts'
import { decision, details } from './details.ts'
import { type PersonFlags, systemUser } from './person.ts'

interface AnswerFlags extends PersonFlags {
  readonly json?: boolean
  readonly yes?: boolean
  readonly reason?: string
  readonly digest?: string
  readonly input?: { readonly value: ToolInput }
  readonly trust?: boolean
  readonly response?: string
  readonly responseJson?: { readonly value: Json }
}

function checkYesIsEnough({ approval }: CallReport, id: string): void {
  if (approval.id !== id || approval.status !== 'pending' || !isFreeForm(approval)) return
  const advice = 'Read it with `show`, then answer it alone, with --response or --response-json.'
  throw new ReinsError('invalid_input', `The question ${id} takes more than a yes. ${advice}`)
}

/** What became of an answer to the question `id`. */
async function receipt(gate: Gate, approval: Approval, id: string, edited: boolean): Promise<string> {
  const { votes, waitsFor, toolUse, answer: given } = approval
  // The answer stands even if the store fails now.
  const report = given && (await gate.inbox.get(id).catch(() => undefined))
  const decided = given && ((report?.approval.id === approval.id && decision(report)) || `Decided by ${given.by}`)
  const state = decided ?? `Approved so far by ${votes?.map(voter).join(', ')}. It waits for ${waitsFor}`
  const moved =
    edited && votes?.length
      ? `The edited call has the id ${approval.id}. ${state}`
      : `That was answered before. The call's latest question is ${approval.id}`
  return visible(`${toolUse.name}: ${approval.id === id ? state : moved}.`)
}

function answerOf({ by = systemUser(), role: roles, reason, digest, input }: AnswerFlags, response: Json): Answer {
  return { response, by, roles, reason, digest, input: input?.value }
}

async function answerOne(gate: Gate, flags: AnswerFlags, id: string, response: Json): Promise<void> {
  const approval = await answer(gate, id, answerOf(flags, response))
  console.log(flags.json ? prettyJson(approval) : await receipt(gate, approval, id, flags.input !== undefined))
}

async function isConfirmed(question: string): Promise<boolean> {
  process.stderr.write(`${question} [y/N] `)
  for await (const line of createInterface({ input: process.stdin })) return /^y(es)?$/i.test(line.trim())
  return false
}

/** Each answer carries the digest of what was listed. One that is refused does not stop the rest. */
async function answerSeveral(gate: Gate, flags: AnswerFlags, ids: readonly string[], response: boolean): Promise<void> {
  if ((flags.input ?? flags.digest ?? flags.trust ?? flags.response ?? flags.responseJson) !== undefined) {
    throw new ReinsError(
      'invalid_input',
      '--input, --digest, --trust, --response and --response-json take one call at a time.',
    )
  }
  const listed = new Map<string, CallReport>()
  for (const id of ids) listed.set(id, await find(gate, id))
  for (const [id, report] of listed) {
    if (report.approval.id !== id)
      throw new ReinsError(
        'already_decided',
        `The question ${id} is closed. The call's latest is ${report.approval.id}.`,
      )
    if (response) checkYesIsEnough(report, id)
  }
  if (!flags.yes) {
    for (const report of listed.values()) console.error(`${details(report, Date.now())}\n`)
    if (!(await isConfirmed(`${response ? 'Approve' : 'Reject'} these ${listed.size} calls?`))) {
      throw new ReinsError('cancelled', 'Nothing was answered. Type y to confirm, or give --yes.')
    }
  }
  const answered: Approval[] = []
  let failure: ReinsError | undefined
  for (const [id, { approval: shown }] of listed) {
    try {
      const approval = await answer(gate, id, { ...answerOf(flags, response), digest: shown.digest })
      answered.push(approval)
      if (!flags.json) console.log(`${id} ${await receipt(gate, approval, id, false)}`)
    } catch (error) {
      if (!(error instanceof ReinsError)) throw error
      console.error(`${id} ${visible(error.message)}`)
      failure = error
    }
  }
  if (flags.json) console.log(prettyJson(answered))
  if (failure)
    throw new ReinsError(failure.code, `Only ${answered.length} of ${listed.size} answers are known to be recorded.`)
}

export async function approve(gate: Gate, flags: AnswerFlags, ids: string[]): Promise<void> {
  if (ids.length > 1) return answerSeveral(gate, flags, ids, true)
  const [id = ''] = ids
  const custom = flags.responseJson ? flags.responseJson.value : flags.response
  if (custom === undefined) checkYesIsEnough(await find(gate, id), id)
  await answerOne(gate, flags, id, custom === undefined ? (flags.trust ? 'trust' : true) : custom)
}

export function reject(gate: Gate, flags: AnswerFlags, ids: string[]): Promise<void> {
  return ids.length > 1 ? answerSeveral(gate, flags, ids, false) : answerOne(gate, flags, ids[0] ?? '', false)
}
