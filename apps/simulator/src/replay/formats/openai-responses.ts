// Items of OpenAI's Responses API, and of the Agents SDK, which spells some of their keys and types differently.
import {
  type AnswerBlock,
  type Block,
  blocksOfResult,
  brokenCall,
  callIn,
  type Fields,
  fields,
  held,
  isObject,
  list,
  toolResult,
  toolUse,
  valueOfResult,
} from './recorded.ts'

/** OpenAI's built-in tools, and the keys of a `<tool>_call` item that hold the arguments. */
const BUILT_IN = new Map([
  ['apply_patch', ['operation']],
  ['code_interpreter', ['code']],
  ['computer', ['action', 'actions']],
  ['file_search', ['queries']],
  ['image_generation', ['revised_prompt']],
  ['local_shell', ['action']],
  ['shell', ['action']],
  ['tool_search', ['arguments']],
  ['web_search', ['action']],
])

/** OpenAI runs these itself, and no item with a result follows. */
const HOSTED = new Set(['code_interpreter', 'file_search', 'image_generation', 'web_search'])

const WITHOUT_CALLS = new Set(['reasoning', 'compaction', 'mcp_list_tools', 'additional_tools', 'configuration_update'])

// The Agents SDK has no flag for a failure, only this wording.
const FAILURE = /^An error occurred while running the tool/

function result(id: unknown, { output, tools, status }: Fields): AnswerBlock {
  const content = blocksOfResult(fields(output).type === 'text' ? [output] : (output ?? tools))
  const [first] = content
  const failed = status === 'failed' || (first?.type === 'text' && FAILURE.test(first.text))
  return toolResult(id, content, failed ? 'error' : 'unknown')
}

function builtInCall(tool: string, keys: readonly string[], id: unknown, item: Fields): Block[] {
  const key = keys.find((each) => item[each] !== undefined && item[each] !== null)
  const value = key && item[key]
  const input = key && (isObject(value) || key === 'arguments' ? value : { [key]: value })
  if (!HOSTED.has(tool)) return [key ? toolUse(tool, id, input) : brokenCall(tool, id, `it has no "${keys[0]}"`)]
  const output = item.results ?? item.outputs ?? item.result ?? item.output ?? undefined
  return [
    toolUse(tool, id, input),
    toolResult(id, valueOfResult(output), item.status === 'failed' ? 'error' : 'success'),
  ]
}

function mcpCall(item: Fields): Block[] {
  const id = item.approval_request_id ?? item.id
  const answer = toolResult(id, valueOfResult(item.error ?? item.output ?? undefined), item.error ? 'error' : 'unknown')
  return [{ ...callIn(item, 'arguments', item.name, id), mayRepeat: true }, answer]
}

/** The Agents SDK wraps what OpenAI ran, and keeps the API's own item as `providerData`. */
function hostedItem({ providerData, ...item }: Fields): Block[] | undefined {
  const { type = item.name, ...original } = fields(providerData)
  const { approvalRequestId = original.approval_request_id } = original
  const unwrapped = { ...item, ...original, approval_request_id: approvalRequestId }
  if (type === 'hosted_tool_call') return undefined
  return responsesBlock({ ...unwrapped, type: BUILT_IN.has(String(type)) ? `${type}_call` : type })
}

export function responsesBlock(item: Fields): Block[] | undefined {
  const { type, name, namespace } = item
  if (typeof type !== 'string') return undefined
  if (WITHOUT_CALLS.has(type)) return [{ type: 'opaque', value: item }]
  const id = item.call_id ?? item.callId ?? item.id
  const fullName = name && namespace && namespace !== name ? `${namespace}.${name}` : name
  switch (type) {
    case 'function_call':
      return [callIn(item, 'arguments', fullName, id)]
    case 'custom_tool_call':
      return [toolUse(fullName, id, { input: item.input })]
    case 'program':
      return [toolUse(type, id, { code: item.code })]
    case 'hosted_tool_call':
      return hostedItem(item)
    case 'tool_approval_item':
      return [held(id)]
    case 'mcp_call':
      return mcpCall(item)
    case 'mcp_approval_request':
      return [callIn(item, 'arguments', name, id), held(id)]
    case 'mcp_approval_response':
      return item.approve
        ? []
        : [toolResult(item.approval_request_id, valueOfResult(item.reason ?? undefined), 'refused')]
  }
  if (/_call_(output|result)$|^(tool_search|program)_output$/.test(type)) return [result(id, item)]
  const tool = type.slice(0, -'_call'.length)
  const keys = type.endsWith('_call') && BUILT_IN.get(tool)
  return keys ? builtInCall(tool, keys, id, item) : undefined
}

const asItems = (input: unknown): unknown[] =>
  typeof input === 'string' ? [{ role: 'user', content: input }] : list(input)

/** The items of a saved RunState, of a request and its response, or of a stored conversation. */
export function responsesItems(saved: Fields): unknown[] | undefined {
  const { originalInput, generatedItems, input, output, items, object, data } = saved
  if (Array.isArray(generatedItems)) {
    // An item that asks for approval repeats its call.
    const unwrap = ({ type, rawItem }: Fields): unknown =>
      type === 'tool_approval_item' ? { ...fields(rawItem), type } : rawItem
    return [...asItems(originalInput), ...generatedItems.map(fields).map(unwrap)]
  }
  if (Array.isArray(input) || Array.isArray(output)) return [...asItems(input), ...list(output)]
  const stored = object === 'list' ? data : items
  return Array.isArray(stored) ? stored : undefined
}
