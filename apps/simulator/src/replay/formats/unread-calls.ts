// Applications keep calls in places of their own, beside the messages or inside one. None may be passed over in silence.
import { type Fields, fields, isCall, isObject, parsed, type Recorded, unreadable } from './recorded.ts'

const CALL_TYPE = /^((server_|mcp_)?tool_use|tool[-_]call|function_call)$/

/** Keys that may hold what the model answered. Others may hold calls that never happened, such as the expected ones. */
const ANSWER_KEY = /response|output|result|choices|completion|steps|items|history|^tool_?calls$/i

const MAX_DEPTH = 12

/** Nothing, unless the value is a call in one of the formats. */
function callOf(value: Fields): { id: unknown; name: unknown } | undefined {
  const { type, id, name, function: named, toolUse, toolCallId } = value
  if (isObject(toolUse)) return { id: toolUse.toolUseId, name: toolUse.name }
  if (isObject(named) && 'arguments' in named) return { id, name: named.name }
  if (toolCallId || CALL_TYPE.test(String(type))) return { id: toolCallId ?? value.call_id ?? value.callId ?? id, name }
  return undefined
}

/** Looks inside JSON text too. There a call needs an id, since a model may write what looks like one. */
function holdsOtherCall(value: unknown, known: ReadonlySet<string>, depth = 0, inText = false): boolean {
  const inner = typeof value === 'string' && (value[0] === '[' || value[0] === '{') ? parsed(value) : value
  if (typeof inner !== 'object' || inner === null || depth > MAX_DEPTH) return false
  // The AI SDK's data parts are the application's own.
  if (String(fields(inner).type).startsWith('data-')) return false
  const isText = inText || inner !== value
  const call = callOf(inner as Fields)
  if (!call) return Object.values(inner).some((each) => holdsOtherCall(each, known, depth + 1, isText))
  const id = call.id ?? (isText ? undefined : call.name)
  return Boolean(id) && !known.has(String(id))
}

/** `messages` are those of `saved` as the log has them, and `read` is what the readers made of them. */
export function checkForUnreadCalls(saved: Fields, messages: readonly unknown[], read: readonly Recorded[]): void {
  const known = new Set<string>()
  for (const { content } of read) for (const block of content) if (isCall(block)) known.add(block.toolUseId)
  let number = 0
  for (const message of messages) {
    number++
    if (!isObject(message) || message.role !== 'assistant') continue
    for (const key in message) {
      if (holdsOtherCall(message[key], known))
        unreadable(`message ${number}: its "${key}" holds a tool call in a place that replay does not read`)
    }
  }
  if (!saved.messages) return
  const key = Object.keys(saved).find((each) => ANSWER_KEY.test(each) && holdsOtherCall(saved[each], known))
  if (key) unreadable(`it has tool calls under "${key}", outside its messages. Add that response to the messages`)
}
