// OpenAI chat completions, whose calls sit beside a message's content.
import {
  type AnswerBlock,
  blocksOfResult,
  type CallBlock,
  callIn,
  type Fields,
  isObject,
  list,
  toolResult,
  toolUse,
  unreadable,
} from './recorded.ts'

function chatCall(call: unknown): CallBlock {
  if (!isObject(call)) unreadable('an entry of "tool_calls" is not an object')
  const { id, custom, function: named } = call
  if (isObject(custom)) return toolUse(custom.name, id, { input: custom.input })
  // Arguments that are missing from `function` may have been put beside it.
  if (isObject(named)) return callIn(named.arguments ? named : { ...call, ...named }, 'arguments', named.name, id)
  // LangChain's flat form
  if (!('name' in call)) unreadable('an entry of "tool_calls" has no "function"')
  return callIn(call, 'args', call.name, id)
}

export function chatCalls({ tool_calls: calls, function_call: legacy }: Fields): CallBlock[] {
  const blocks = calls ? list(calls).map(chatCall) : []
  if (legacy) blocks.push(chatCall({ function: legacy }))
  return blocks
}

export function chatResult({ tool_call_id: id, name, tool_name, content, status }: Fields): AnswerBlock {
  return toolResult(id ?? name ?? tool_name, blocksOfResult(content), status === 'error' ? 'error' : 'unknown')
}
