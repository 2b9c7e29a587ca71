import { isDeepStrictEqual } from 'node:util'
import type { ContentBlock, Message } from '@aws-sdk/client-bedrock-runtime'
import { type Gate, ReinsError, type Run } from '@reins/core'
import { isObject } from '../shared/json.ts'
import type { AgentInput, InterruptResponse } from './api.ts'
import { fromBedrock, toBedrock } from './messages.ts'

type Answers = readonly InterruptResponse['interruptResponse'][]

const USER_BLOCKS = ['text', 'image', 'document', 'video', 'audio', 'guardContent', 'cachePoint', 'searchResult']

export function readInput(input: AgentInput): { message: Message } | { answers: Answers } {
  const refuse = (problem: string) => new ReinsError('invalid_input', `The agent's input ${problem}`)
  const blocks: unknown = typeof input === 'string' ? [{ text: input }] : input
  if (!Array.isArray(blocks) || !blocks.every(isObject)) {
    throw refuse('must be a string, an array of content blocks or an array of { interruptResponse }.')
  }
  if (blocks.every((block) => 'interruptResponse' in block)) {
    const answers = blocks.map((block) => block.interruptResponse)
    if (answers.every((one) => isObject(one) && typeof one.interruptId === 'string' && one.response !== undefined)) {
      return { answers: answers as Answers }
    }
    throw refuse('has an interruptResponse without its interruptId or its response.')
  }
  const bad = blocks.findIndex((block) =>
    'text' in block ? typeof block.text !== 'string' : !USER_BLOCKS.some((kind) => isObject(block[kind])),
  )
  if (bad >= 0) {
    throw refuse(`has a block at index ${bad} that is none of ${USER_BLOCKS.join(', ')}. Send answers on their own.`)
  }
  const message = toBedrock(fromBedrock({ role: 'user', content: blocks as object[] as ContentBlock[] }))
  if (!message.content?.length) throw refuse('is blank.')
  return { message }
}

/** Records answers in the ledger. One id from elsewhere refuses them all. */
export async function recordAnswers(gate: Gate, run: Run, answers: Answers, ended: boolean): Promise<void> {
  for (const { interruptId } of answers) {
    const approval = await gate.get(interruptId)
    const name = `Interrupt ${JSON.stringify(interruptId)}`
    if (approval?.sessionId !== run.sessionId) {
      throw new ReinsError('not_found', `${name} is not one of this session's. Use an id from result.interrupts.`)
    }
    // While the invocation is open it goes on, so that the model learns that the call lapsed.
    const over = ended || approval.invocationId !== run.invocationId
    if (over && (approval.status === 'cancelled' || approval.status === 'expired')) {
      throw new ReinsError(approval.status, `${name} can no longer be answered: it is ${approval.status}.`)
    }
    if (approval.invocationId !== run.invocationId) {
      throw new ReinsError('wrong_status', `${name} belongs to an earlier invocation, which has ended.`)
    }
  }
  for (const { interruptId, ...answer } of answers) {
    if (await run.answer(interruptId, answer)) continue
    const approval = await gate.get(interruptId)
    if (approval?.status === 'rejected' && !isDeepStrictEqual(approval.answer?.response, answer.response)) {
      const advice = 'Resume with invoke([]).'
      throw new ReinsError('already_decided', `Interrupt ${JSON.stringify(interruptId)} was rejected. ${advice}`)
    }
  }
}
