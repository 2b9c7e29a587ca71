import { userInfo } from 'node:os'
import { type Approval, type Gate, type Json, ReinsError, type ToolInput, visible } from '@reins/core'
import { answer, type Filter, find, pages } from '../approvals.ts'
import { isFreeForm } from '../describe.ts'
import { prettyJson } from '../text.ts'
import { details, receipt, table } from './format.ts'

interface Output {
  readonly json?: boolean
}

interface AnswerFlags extends Output {
  readonly by?: string
  readonly role?: string[]
  readonly reason?: string
  readonly digest?: string
}

interface ApproveFlags extends AnswerFlags {
  readonly input?: { readonly value: ToolInput }
  readonly trust?: boolean
  readonly response?: string
  readonly responseJson?: { readonly value: Json }
}

export function systemUser(): string {
  try {
    return userInfo().username
  } catch {
    // A container may run under a user id that has no name.
    throw new ReinsError('invalid_input', 'This system user has no name. Say who answers with --by.')
  }
}

export async function list(gate: Gate, flags: Filter & Output & { readonly limit?: number }): Promise<void> {
  const { limit = Number.POSITIVE_INFINITY } = flags
  const found: Approval[] = []
  for await (const { approvals } of pages(gate, flags, 200)) {
    if (found.push(...approvals) >= limit) break
  }
  const shown = found.slice(0, limit)
  if (flags.json) console.log(prettyJson(shown))
  else console.log(shown.length > 0 ? table(shown, Date.now()) : `No ${flags.status} calls found.`)
}

export async function show(gate: Gate, flags: Output, id: string): Promise<void> {
  const approval = await find(gate, id)
  if (approval.id !== id) console.error(`That question is closed. The call's latest is ${approval.id}.`)
  console.log(flags.json ? prettyJson(approval) : details(approval, Date.now()))
}

async function give(gate: Gate, flags: AnswerFlags, id: string, response: Json, input?: ToolInput): Promise<void> {
  const { by = systemUser(), role: roles, reason, digest } = flags
  const approval = await answer(gate, id, { response, by, roles, reason, digest, input })
  const said = receipt(approval, id, input !== undefined)
  console.log(flags.json ? prettyJson(approval) : visible(`${approval.toolUse.name}: ${said}.`))
}

export async function approve(gate: Gate, flags: ApproveFlags, id: string): Promise<void> {
  const given = flags.responseJson ? flags.responseJson.value : flags.trust ? 'trust' : flags.response
  const approval = await find(gate, id)
  if (
    (given === undefined || flags.trust) &&
    approval.id === id &&
    approval.status === 'pending' &&
    isFreeForm(approval)
  ) {
    const message = 'This question takes more than a yes. Read it with `show`, then give --response or --response-json.'
    throw new ReinsError('invalid_input', message)
  }
  await give(gate, flags, id, given === undefined ? true : given, flags.input?.value)
}

export const reject = (gate: Gate, flags: AnswerFlags, id: string): Promise<void> => give(gate, flags, id, false)
