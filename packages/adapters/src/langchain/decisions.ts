// An approval as a request of LangChain's human-in-the-loop middleware, and that middleware's decisions as answers.
import { type Approval, type Json, ReinsError } from '@reins/core'
import type { HostAnswer } from '../shared/calls.ts'

const isYesOrNo = ({ questions }: Approval): boolean => questions.every(({ kind }) => kind === 'confirm')

/** Fits both of LangChain's human-in-the-loop requests: the one per call, and the batch. */
export function toRequest(approval: Approval): object {
  const { name, toolUseId, input: args } = approval.toolUse
  const description = approval.prompt
  const allowedDecisions = ['approve', 'edit', 'reject', ...(isYesOrNo(approval) ? [] : ['respond'])]
  return {
    type: 'tool_approval',
    tool_call_id: toolUseId,
    name,
    args,
    description,
    actionRequests: [{ name, args, description }],
    reviewConfigs: [{ actionName: name, allowedDecisions }],
    approval,
  }
}

export function toAnswer(value: unknown, approval: Approval): HostAnswer {
  const refuse = (problem: string) =>
    new ReinsError('invalid_input', `The answer to approval ${approval.id} ${problem}.`)
  const { decisions, type, message, by, digest, editedAction, edited_action, ...rest } = Object(value)
  if (decisions !== undefined) {
    if (!Array.isArray(decisions) || decisions.length !== 1) throw refuse('needs exactly one entry in `decisions`')
    return toAnswer(decisions[0], approval)
  }
  if (type === 'approve') return { response: true, by, digest }
  if (type === 'respond' && !isYesOrNo(approval)) return { response: message, by, digest }
  if (type === 'reject' || type === 'respond') return { response: false, reason: message, by, digest }
  if (type === 'edit') {
    const { name, args } = Object(editedAction ?? edited_action)
    if (name !== approval.toolUse.name || !args)
      throw refuse(`needs an edit with the name "${approval.toolUse.name}" and args`)
    return { response: true, input: args, by, digest }
  }
  return 'response' in rest ? { ...rest, by, digest } : { response: value as Json }
}
