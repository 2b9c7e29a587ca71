// Requests that the Responses API answers with status 400.
import { itemsOf, type ResponsesRequest, type WireItem } from './request.ts'

const NAME = /^[\w-]{1,64}$/
const ROLES = ['user', 'assistant', 'system', 'developer']

export function findViolation(body: ResponsesRequest): string | undefined {
  if (!body.model) return 'The request names no model.'
  if (body.previous_response_id || body.conversation) {
    return 'The scripted model stores no responses. Send the whole history as input.'
  }
  const badTool = body.tools?.find(({ type, name = '' }) => type === 'function' && !NAME.test(name))
  if (badTool) return `The tool name ${JSON.stringify(badTool.name)} does not match ${NAME}.`
  const items = itemsOf(body)
  if (items.length === 0) return 'The request has no input.'

  const ids = new Set<string>()
  const open: string[] = []
  for (const [index, item] of items.entries()) {
    const problem = checkItem(item, items[index + 1])
    if (problem) return `input[${index}]: ${problem}`
    const { id, type, call_id: callId = '' } = item
    if (id && ids.has(id)) return `input[${index}]: the item id ${id} is used twice.`
    if (id) ids.add(id)
    if (type === 'function_call') open.push(callId)
    if (type !== 'function_call_output') continue
    if (!open.includes(callId)) return `No tool call found for the output with call_id ${callId}.`
    open.splice(open.indexOf(callId), 1)
  }
  return open.length > 0 ? `No tool output found for function call ${open[0]}.` : undefined
}

function checkItem(item: WireItem, next: WireItem | undefined): string | undefined {
  const { type = 'message', role = '', content, call_id: callId = '' } = item
  if (type === 'message') {
    if (!ROLES.includes(role)) return `the role must be one of ${ROLES.join(', ')}.`
    if (typeof content === 'string') return undefined
    if (!content) return 'a message needs content.'
    const allowed = role === 'assistant' ? /^(output_text|refusal)$/ : /^input_/
    const part = content.find((part) => !allowed.test(part.type))
    return part && `a message from the ${role} cannot hold ${part.type}.`
  }
  if (type === 'reasoning') {
    const followed = next && next.type !== 'function_call_output' && (next.role ?? 'assistant') === 'assistant'
    return followed ? undefined : 'a reasoning item needs the item that followed it.'
  }
  if (type !== 'function_call' && type !== 'function_call_output') return undefined
  if (callId.length < 1 || callId.length > 64) return 'call_id must have 1 to 64 characters.'
  if (type === 'function_call_output') return item.output === undefined ? 'output is missing.' : undefined
  if (!NAME.test(item.name ?? '')) return `the name does not match ${NAME}.`
  return typeof item.arguments === 'string' ? undefined : 'arguments must be a string.'
}
