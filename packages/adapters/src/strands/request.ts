// How a model request differs from the one that Strands built. The history keeps none of it.
import * as Strands from '@strands-agents/sdk'
import type { RequestEdits } from '../lifecycle/model.ts'
import { AFTER_RESULTS, bedrockFamily, fitsBesideResults } from '../shared/bedrock-family.ts'
import { alternate, say, toStrands } from './messages.ts'

type Request = Strands.InvokeModelContext

export function systemText(prompt: Strands.SystemPrompt | undefined): string | undefined {
  if (!Array.isArray(prompt)) return prompt
  return prompt.flatMap((block) => (block.type === 'textBlock' ? block.text : [])).join('\n')
}

export function applyEdits(request: Request, edits: RequestEdits): Request {
  let edited = request
  const { feedback, systemPrompt } = edits
  if (edits.messages || feedback) {
    const messages = edits.messages?.map(toStrands) ?? request.messages
    edited = { ...edited, messages: alternate(feedback ? [...messages, say('user', feedback)] : messages) }
    // Feedback is in this request only, so a cache point belongs before it.
    if (feedback) edited = { ...edited, dynamicTrailingBlocks: (request.dynamicTrailingBlocks ?? 0) + 1 }
  }
  if (systemPrompt === systemText(request.systemPrompt)) return edited
  if (!systemPrompt || !Array.isArray(request.systemPrompt)) return { ...edited, systemPrompt }
  const kept = request.systemPrompt.filter((block) => block.type !== 'textBlock')
  return { ...edited, systemPrompt: [new Strands.TextBlock(systemPrompt), ...kept] }
}

/** Feedback or a new message has joined the tool results before it, which some of Bedrock's models refuse. */
export function withResultsApart(request: Request): Request {
  const isResult = ({ type }: Strands.ContentBlock) => type === 'toolResultBlock'
  const isMixed = ({ content }: Strands.Message) => content.some(isResult) && !content.every(isResult)
  if (!(request.model instanceof Strands.BedrockModel) || !request.messages.some(isMixed)) return request
  const family = bedrockFamily(request.model.modelId ?? '')
  const fits = ({ type }: Strands.ContentBlock) =>
    type === 'cachePointBlock' || fitsBesideResults(family, type.replace(/Block$/, ''))
  const messages = request.messages.flatMap((message) => {
    const results = message.content.filter(isResult)
    const others = message.content.filter((block) => !isResult(block))
    if (results.length === 0 || others.every(fits)) return message
    return [
      new Strands.Message({ ...message, content: results }),
      say('assistant', AFTER_RESULTS),
      new Strands.Message({ role: 'user', content: others }),
    ]
  })
  return { ...request, messages }
}
