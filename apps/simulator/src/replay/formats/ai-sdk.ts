// The AI SDK's model messages and UI messages. Version 4 had `args` and `result` for `input` and `output`.
import {
  type AnswerBlock,
  type Block,
  blocksOfResult,
  brokenCall,
  callIn,
  type Fields,
  fields,
  held,
  isAnswer,
  list,
  otherBlock,
  type Recorded,
  toolResult,
  unreadable,
  valueOfResult,
} from './recorded.ts'

function modelResult({ toolCallId: id, output, result, isError }: Fields): AnswerBlock {
  if (output === undefined) return toolResult(id, valueOfResult(result), isError ? 'error' : 'unknown')
  const { type, value, reason } = fields(output)
  if (type === 'execution-denied') return toolResult(id, valueOfResult(reason), 'refused')
  if (type === 'error-text' || type === 'error-json') return toolResult(id, valueOfResult(value), 'error')
  if (type === 'content') return toolResult(id, blocksOfResult(value), 'success')
  // A step's own content has the bare value.
  return toolResult(id, valueOfResult(type === 'text' || type === 'json' ? value : output), 'success')
}

/** A part of a model message. */
export function aiSdkBlock(part: Fields): Block[] | undefined {
  switch (part.type) {
    case 'tool-call':
      return [callIn(part, 'args' in part ? 'args' : 'input', part.toolName, part.toolCallId)]
    case 'tool-result':
      return [modelResult(part)]
    case 'tool-error':
      return [toolResult(part.toolCallId, valueOfResult(part.error), 'error')]
    case 'tool-approval-request':
      return [held(part.toolCallId ?? fields(part.toolCall).toolCallId, part.approvalId)]
    case 'tool-approval-response':
      return part.approved ? [] : [{ type: 'declined', approvalId: part.approvalId }]
    default:
      return undefined
  }
}

/** A UI message has one part for a call and its result. */
function uiCall(part: Fields, name: unknown): Block[] {
  const { toolCallId: id, state } = part
  if (state === 'input-streaming' || state === 'partial-call')
    return [brokenCall(name, id, 'its arguments were cut off')]
  // Arguments that the schema refused are kept as `rawInput`.
  const key = ['input', 'rawInput', 'args'].find((each) => part[each] !== undefined) ?? 'input'
  const call = callIn(part, key, name, id)
  switch (state) {
    case 'input-available':
    case 'call':
      return [call]
    case 'approval-requested':
    case 'approval-responded':
      return [call, held(id)]
    case 'output-available':
      return [call, toolResult(id, valueOfResult(part.output), 'success')]
    case 'result':
      return [call, toolResult(id, valueOfResult(part.result), 'unknown')]
    case 'output-error':
      return [call, toolResult(id, valueOfResult(part.errorText), 'error')]
    case 'output-denied':
      return [call, toolResult(id, valueOfResult(fields(part.approval).reason), 'refused')]
    default:
      return unreadable(`the call to ${name} has the unknown state "${state}"`)
  }
}

function uiPart(recorded: unknown): Block[] {
  const part = fields(recorded)
  const type = String(part.type)
  if (part.toolInvocation) return uiCall(fields(part.toolInvocation), fields(part.toolInvocation).toolName)
  if (type === 'dynamic-tool') return uiCall(part, part.toolName)
  if (type.startsWith('tool-')) return uiCall(part, type.slice('tool-'.length))
  // The application's own data never reaches the model.
  return type.startsWith('data-') ? [] : [otherBlock(recorded)]
}

function isUiPart(recorded: unknown): boolean {
  const { type, state } = fields(recorded)
  const label = String(type)
  return /^(step-start$|dynamic-tool$|tool-invocation$|data-)/.test(label) || (label.startsWith('tool-') && !!state)
}

/** One UI message holds all the steps of an answer. Each becomes a response and its results. */
export function uiMessage(message: Fields, role: Recorded['role']): Recorded[] | undefined {
  const { content, toolInvocations } = message
  if (!message.parts && !toolInvocations) return undefined
  const parts = list(message.parts ?? (content || undefined))
  // Version 4 lists the calls beside the parts, which may hold them too.
  const listed = parts.some((part) => fields(part).toolInvocation) ? [] : list(toolInvocations)
  if (listed.length === 0 && !parts.some(isUiPart)) return undefined
  return steps([...parts, ...listed.map((toolInvocation) => ({ toolInvocation }))], role)
}

function steps(parts: readonly unknown[], role: Recorded['role']): Recorded[] {
  const groups: Block[][] = [[]]
  for (const part of parts) {
    if (fields(part).type === 'step-start') groups.push([])
    else groups.at(-1)?.push(...uiPart(part))
  }
  return groups
    .flatMap((blocks): Recorded[] => [
      { role, content: blocks.filter((block) => !isAnswer(block)) },
      { role: 'tool', content: blocks.filter(isAnswer) },
    ])
    .filter(({ content }) => content.length > 0)
}
