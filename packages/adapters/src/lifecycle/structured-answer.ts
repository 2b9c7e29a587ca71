// Some frameworks have the model give its structured answer as a tool call. Handlers that judge what the model says
// look at text, so each such call is followed by its arguments as JSON text, which is how other frameworks send it.
import { isDeepStrictEqual } from 'node:util'
import type { Blocked, ContentBlock, StopData, ToolInput, ToolUse } from '@reins/core'
import { isObject, parseArguments } from '../shared/json.ts'

type IsAnswer = (tool: string) => boolean

const CONFLICT = Symbol('both copies of one value were changed, in different ways')

const isAnswerCall = (block: ContentBlock | undefined, isAnswer: IsAnswer): block is ContentBlock & ToolUse =>
  block?.type === 'toolUse' && isAnswer(block.name)

export function withAnswersAsText(stopData: StopData, isAnswer: IsAnswer): StopData {
  const content = stopData.message.content.flatMap((block): ContentBlock[] =>
    isAnswerCall(block, isAnswer) ? [block, { type: 'text', text: JSON.stringify(block.input) }] : [block],
  )
  return { ...stopData, message: { ...stopData.message, content } }
}

/** Takes the text out again, and gives each call the changes that handlers made to either copy. */
export function withAnswersFromText(
  edited: StopData,
  given: StopData,
  isAnswer: IsAnswer,
): { readonly kind: 'proceed'; readonly stopData: StopData } | Blocked {
  const calls = given.message.content.filter((block) => isAnswerCall(block, isAnswer))
  const blocks = [...edited.message.content]
  const content: ContentBlock[] = []
  for (let block = blocks.shift(); block; block = blocks.shift()) {
    const { toolUseId } = block as Partial<ToolUse>
    const before = isAnswerCall(block, isAnswer) && calls.find((call) => call.toolUseId === toolUseId)
    if (!before) {
      content.push(block)
      continue
    }
    const fromText = blocks[0]?.type === 'text' ? parseArguments(blocks[0].text) : undefined
    // A handler has removed the answer's text or turned it into prose, and the call would bring it back.
    if (!fromText) continue
    blocks.shift()
    const input = merge(before.input, (block as ToolUse).input, fromText)
    if (input === CONFLICT) {
      return { kind: 'blocked', message: "DENIED: handlers changed the structured answer's call and text differently." }
    }
    content.push({ ...block, input: input as ToolInput } as ContentBlock)
  }
  return { kind: 'proceed', stopData: { ...edited, message: { ...edited.message, content } } }
}

function merge(before: unknown, one: unknown, other: unknown): unknown {
  if (isDeepStrictEqual(one, before)) return other
  if (isDeepStrictEqual(other, before) || isDeepStrictEqual(one, other)) return one
  if (!isObject(before) || !isObject(one) || !isObject(other)) return CONFLICT
  const merged = Object.keys({ ...one, ...other }).map((key) => [key, merge(before[key], one[key], other[key])])
  if (merged.some(([, value]) => value === CONFLICT)) return CONFLICT
  return Object.fromEntries(merged.filter(([, value]) => value !== undefined))
}
