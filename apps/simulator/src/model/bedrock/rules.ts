import type { ContentBlock, ConverseRequest, Message } from '@aws-sdk/client-bedrock-runtime'
import { familyViolations } from './families.ts'

const NAME = /^[a-zA-Z0-9_-]{1,64}$/
const ID = /^[a-zA-Z0-9_.:-]{1,64}$/

/**
 * The first reason for which Bedrock would answer with a ValidationException. `sharedIds` may repeat within a
 * message: a model that is scripted to issue them has to accept them back.
 */
export function findViolation(
  body: ConverseRequest,
  modelId: string,
  sharedIds: ReadonlySet<string>,
): string | undefined {
  for (const violation of violations(body, sharedIds)) return violation
  for (const violation of familyViolations(body, modelId)) return violation
  return undefined
}

function* violations(body: ConverseRequest, sharedIds: ReadonlySet<string>): Generator<string> {
  const messages = body.messages ?? []
  if (messages[0]?.role !== 'user') yield 'A conversation must start with a user message.'
  for (const [i, { text }] of (body.system ?? []).entries()) {
    if (isBlank(text)) yield `The text at system.${i} is blank.`
  }
  yield* toolViolations(body)
  for (const [i, { role, content = [] }] of messages.entries()) {
    const at = `messages.${i}`
    if (role !== 'user' && role !== 'assistant') yield `The role at ${at} must be user or assistant.`
    if (role === messages[i - 1]?.role) yield `A conversation must alternate between user and assistant roles (${at}).`
    if (content.length === 0) yield `The content at ${at} is empty.`
    for (const [j, block] of content.entries()) {
      yield* blockViolations(block, role, `${at}.content.${j}`)
      if ((block.toolUse || block.toolResult) && !body.toolConfig) {
        yield 'The toolConfig field must be defined when using toolUse and toolResult content blocks.'
      }
    }
    yield* pairingViolations(messages, i, sharedIds)
  }
}

function* toolViolations({ toolConfig }: ConverseRequest): Generator<string> {
  if (!toolConfig) return
  if (!toolConfig.tools?.length) yield 'toolConfig.tools must hold at least one tool.'
  const names = new Set<string>()
  for (const [i, { toolSpec }] of (toolConfig.tools ?? []).entries()) {
    if (!toolSpec) continue
    const { name = '', description, inputSchema } = toolSpec
    const at = `toolConfig.tools.${i}`
    if (!NAME.test(name)) yield `The name at ${at} must match ${NAME.source}.`
    if (names.has(name)) yield `The tool ${name} at ${at} is already defined.`
    names.add(name)
    if (description === '') yield `The description at ${at} is empty.`
    const schema = inputSchema?.json
    if (!isObject(schema) || schema.type !== 'object') yield `The inputSchema at ${at} must have the type object.`
  }
}

function* blockViolations(block: ContentBlock, role: Message['role'], at: string): Generator<string> {
  if (Object.keys(block).length !== 1) yield `The block at ${at} must set exactly one field.`
  if (isBlank(block.text)) yield `The text at ${at} is blank.`
  const { toolUse, toolResult, reasoningContent } = block
  if ((toolUse || reasoningContent) && role !== 'assistant') yield `The block at ${at} needs an assistant message.`
  const tool = toolUse ?? toolResult
  if (tool && !ID.test(tool.toolUseId ?? '')) yield `The toolUseId at ${at} must match ${ID.source}.`
  if (toolUse && !NAME.test(toolUse.name ?? '')) yield `The tool name at ${at} must match ${NAME.source}.`
  if (toolUse && !isObject(toolUse.input)) yield `The toolUse input at ${at} must be a JSON object.`
  if (!toolResult) return
  if (role !== 'user') yield `The toolResult at ${at} needs a user message.`
  if (!toolResult.content || (toolResult.status === 'error' && toolResult.content.length === 0)) {
    yield `The toolResult at ${at} needs content.`
  }
  for (const [k, { text, json }] of (toolResult.content ?? []).entries()) {
    if (isBlank(text)) yield `The text at ${at}.toolResult.content.${k} is blank.`
    if (json !== undefined && !isObject(json)) yield `The json at ${at}.toolResult.content.${k} must be a JSON object.`
  }
}

function* pairingViolations(messages: Message[], i: number, sharedIds: ReadonlySet<string>): Generator<string> {
  const ids = (index: number, kind: 'toolUse' | 'toolResult') =>
    (messages[index]?.content ?? []).flatMap((block) => block[kind]?.toolUseId ?? [])
  const uses = ids(i, 'toolUse')
  const repeated = uses.find((id, position) => uses.indexOf(id) < position && !sharedIds.has(id))
  if (repeated) yield `The toolUse blocks at messages.${i} repeat the id ${repeated}.`
  const unanswered = without(uses, ids(i + 1, 'toolResult'))
  if (unanswered.length > 0) yield `Expected toolResult blocks at messages.${i + 1} for: ${unanswered.join(', ')}.`
  const results = ids(i, 'toolResult')
  const stray = without(results, ids(i - 1, 'toolUse'))
  if (stray.length > 0) yield `The toolResult blocks at messages.${i} answer no toolUse: ${stray.join(', ')}.`
  const content = messages[i]?.content ?? []
  if (content.slice(0, content.findLastIndex((block) => block.toolResult) + 1).some((block) => 'text' in block)) {
    yield `The toolResult blocks at messages.${i} must come before any text.`
  }
}

/** Each of `others` cancels one occurrence only. */
function without(ids: readonly string[], others: readonly string[]): string[] {
  const left = [...ids]
  for (const id of others) if (left.includes(id)) left.splice(left.indexOf(id), 1)
  return left
}

function isBlank(text: string | undefined): boolean {
  return text?.trim() === ''
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}
