import { isDeepStrictEqual } from 'node:util'
import type { ContentBlock, Message } from '@aws-sdk/client-bedrock-runtime'
import { ReinsError } from '@reins/core'
import type { Dialect } from '../lifecycle/input.ts'
import type { GatedInvocation } from '../lifecycle/invocation.ts'
import { isObject } from '../shared/json.ts'
import type { AgentInput, InterruptResponse } from './api.ts'
import { alternate, fromBedrock, toBedrock } from './messages.ts'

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

export const dialect: Dialect<Message> = {
  read: (messages) => messages.map(fromBedrock),
  write: (messages) => alternate(messages.map(toBedrock)),
  isFromUser: ({ role }) => role === 'user',
}

/** An answer that comes too late throws, unless the invocation is open and the model has yet to learn of the lapse. */
export async function recordAnswers(gated: GatedInvocation, answers: Answers, ended: boolean): Promise<void> {
  const given = answers.map(({ interruptId, ...answer }) => ({ ...answer, id: interruptId }))
  const unused = await gated.answer(given)
  for (const { id, response } of given.filter(({ id }) => unused.includes(id))) {
    const { status, invocationId, answer } = (await gated.gate.get(id)) ?? {}
    const name = `Interrupt ${JSON.stringify(id)}`
    if (invocationId !== gated.run.invocationId) {
      throw new ReinsError('wrong_status', `${name} belongs to an earlier invocation, which has ended.`)
    }
    if (ended && (status === 'cancelled' || status === 'expired')) {
      throw new ReinsError(status, `${name} can no longer be answered: it is ${status}.`)
    }
    if (status === 'rejected' && !isDeepStrictEqual(answer?.response, response)) {
      throw new ReinsError('already_decided', `${name} was rejected. Resume with invoke([]).`)
    }
  }
}
