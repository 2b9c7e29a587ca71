// What Bedrock refuses for some model families only. It shares no code with the adapter that it checks.
import type { ContentBlock, ConverseRequest } from '@aws-sdk/client-bedrock-runtime'

type Rule = (body: ConverseRequest) => string | false

const blocksOf = ({ messages = [] }: ConverseRequest) => messages.flatMap(({ content = [] }) => content)

/** The rule that no message's content is as `isWrong` says. */
function noMessage(isWrong: (content: ContentBlock[]) => boolean, problem: string): Rule {
  return ({ messages = [] }) => {
    const index = messages.findIndex(({ content = [] }) => isWrong(content))
    return index >= 0 && `messages.${index}.content: ${problem}`
  }
}

function noBlock(isWrong: (block: ContentBlock) => unknown, problem: string): Rule {
  return noMessage((content) => content.some(isWrong), problem)
}

function nothingBesideResults(isWrong: (block: ContentBlock) => unknown, problem: string): Rule {
  return noMessage((content) => content.some((block) => block.toolResult) && content.some(isWrong), problem)
}

function noTopLevel(...keywords: string[]): Rule {
  return ({ toolConfig }) => {
    const schemas = (toolConfig?.tools ?? []).map(({ toolSpec }) => Object(toolSpec?.inputSchema?.json))
    const index = schemas.findIndex((schema) => keywords.some((keyword) => keyword in schema))
    return index >= 0 && `tools.${index}: input_schema does not support ${keywords.join(', ')} at the top level.`
  }
}

const resultsAlone = nothingBesideResults(
  (block) => !block.toolResult,
  'Conversation blocks and tool result blocks cannot be provided in the same turn.',
)
const callsAlone = noMessage(
  (content) => content.some((block) => block.toolUse) && content.some((block) => block.text),
  'Conversation blocks and tool use blocks cannot be provided in the same turn.',
)
const noFileBesideResults = nothingBesideResults(
  (block) => block.document ?? block.video,
  'A document or video cannot be provided in the same turn as a tool result.',
)
const noStatus = noBlock((block) => block.toolResult?.status, "This model doesn't support the status field.")
const noCachePoint = noBlock((block) => block.cachePoint, 'This model does not allow prompt caching.')
const noReasoning = noBlock((block) => block.reasoningContent, 'This model does not take reasoning content.')
const noFinalReasoning = noMessage(
  (content) => content.at(-1)?.reasoningContent !== undefined,
  'The final block in an assistant message cannot be `thinking`.',
)
const signedReasoning = noBlock(
  ({ reasoningContent }) => reasoningContent?.reasoningText && !reasoningContent.reasoningText.signature,
  'The reasoning has lost its signature.',
)
const noCombinator = noTopLevel('oneOf', 'allOf', 'anyOf')

const fourCachePoints: Rule = (body) => {
  const blocks = [...(body.toolConfig?.tools ?? []), ...(body.system ?? []), ...blocksOf(body)]
  const count = blocks.filter((block) => block.cachePoint).length
  return count > 4 && `A maximum of 4 blocks with cache_control may be provided. Found ${count}.`
}

const documents: Rule = (body) => {
  const blocks = blocksOf(body).flatMap((block) => [block, ...(block.toolResult?.content ?? [])])
  const names = blocks.flatMap(({ document }) => document?.name ?? [])
  if (new Set(names).size < names.length) return "Messages can't contain duplicate document names."
  return names.length > 5 && "You can't include more than 5 documents in a request."
}

const textWithDocument = noMessage(
  (content) => content.some((block) => block.document) && !content.some((block) => block.text),
  'A text block must be included when using documents.',
)

const wholeCharacters = noBlock(
  ({ text, toolResult }) => [{ text }, ...(toolResult?.content ?? [])].some(({ text = '' }) => !text.isWellFormed()),
  'The request body is not valid JSON: no low surrogate in string.',
)

const FAMILIES: readonly (readonly [marker: string, rules: readonly Rule[]])[] = [
  ['anthropic.claude', [noFileBesideResults, fourCachePoints, noFinalReasoning, signedReasoning, noCombinator]],
  ['amazon.nova', [fourCachePoints, noCombinator, noTopLevel('$schema')]],
  ['meta.llama', [resultsAlone, noStatus, noCachePoint, noReasoning]],
  ['mistral.', [resultsAlone, callsAlone, noStatus, noCachePoint, noReasoning]],
  ['deepseek.', [noStatus, noCachePoint, noReasoning]],
  ['writer.palmyra', [noStatus, noCachePoint]],
]

export function* familyViolations(body: ConverseRequest, modelId: string): Generator<string> {
  const own = FAMILIES.find(([marker]) => modelId.includes(marker))?.[1]
  for (const rule of own ? [...own, documents, textWithDocument, wholeCharacters] : [signedReasoning]) {
    const problem = rule(body)
    if (problem) yield problem
  }
}

export function signsReasoning(modelId: string): boolean {
  return !modelId.includes('deepseek.') && !modelId.includes('amazon.nova')
}
