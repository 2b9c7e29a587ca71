// An approval as an elicitation form, and the form's result as an answer.
import type { ElicitRequestFormParams, ElicitResult } from '@modelcontextprotocol/server'
import type { Answer, Approval } from '@reins/core'
import { visible } from '@reins/core'

const isPlain = ({ questions }: Approval): boolean => questions.every(({ kind }) => kind === 'confirm')
const offersTrust = ({ questions }: Approval): boolean => questions.some(({ trust }) => trust)

export function admitsRequester({ questions }: Approval): boolean {
  return questions
    .flatMap((question) => [question, ...(question.also ?? [])])
    .some(({ approvers }) => approvers?.requester)
}

export function formFor(approval: Approval): ElicitRequestFormParams {
  const { name, input } = approval.toolUse
  const prompts = [...approval.questions.map(({ prompt }) => prompt), approval.editProblem ?? []].flat()
  const lines = [
    // A prompt may quote the model, so its later lines are indented and cannot pass for the ones below.
    ...prompts.flatMap((prompt) => prompt.replaceAll('\n', '\n  ').split('\n')),
    '',
    `Tool: ${name}`,
    ...JSON.stringify(input, null, 2).split('\n'),
  ]
  const reason = { type: 'string', title: 'Reason, for the model' } as const
  const properties: ElicitRequestFormParams['requestedSchema']['properties'] = isPlain(approval)
    ? { approve: { type: 'boolean', title: 'Run this call' }, reason }
    : { answer: { type: 'string', title: 'Answer' }, reason }
  if (isPlain(approval) && offersTrust(approval))
    properties.trust = { type: 'boolean', title: 'Trust this tool for this session' }
  const required = [isPlain(approval) ? 'approve' : 'answer']
  return { message: lines.map(visible).join('\n'), requestedSchema: { type: 'object', properties, required } }
}

/** Nothing holds a client to the form, so anything but the exact answer is a no. */
export function answerFrom(approval: Approval, result: Partial<ElicitResult> | undefined, by: string): Answer {
  const { approve, answer, trust, reason } = (result?.action === 'accept' && result.content) || {}
  const yes = trust === true && offersTrust(approval) ? 'trust' : true
  const response = isPlain(approval) ? approve === true && yes : typeof answer === 'string' && answer
  return { response, by, digest: approval.digest, reason: (typeof reason === 'string' && reason) || undefined }
}
