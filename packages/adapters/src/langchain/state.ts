// What the middleware adds to the agent's state.
// Other middleware can take a call out of the turn and put it back at the end, for a browser to run. No hook of the
// last middleware comes after that, but every change to the history passes the reducer, so it is refused there.
import { AIMessage, type BaseMessage, type ToolCall } from '@langchain/core/messages'
import { MessagesValue, messagesStateReducer, ReducedValue, StateSchema } from '@langchain/langgraph'
import { z as z3 } from 'zod/v3'
import { z } from 'zod/v4'
import { checkProviderTools } from '../shared/refusals.ts'
import { sameItems } from '../shared/same.ts'
import { warnOnce } from '../shared/warning.ts'
import type { Mark } from './invocation.ts'
import type { Setting } from './options.ts'

/** In a message's metadata, so that it outlasts a pause: the ids of the calls that middleware took out of it. */
const TAKEN_OUT = 'reins_taken_out'

/** What the model has said, as the handlers left it. A provider may use a call's id again. */
export const responses = new WeakSet<BaseMessage>()

/** The histories that a running graph has made, unlike those read from a checkpoint. */
const running = new WeakSet<BaseMessage[]>()

/** A message's calls when the reducer last saw it, since middleware may edit it in place. */
const lastSeen = new WeakMap<BaseMessage, readonly ToolCall[]>()

/** The update of `messages` with which each invocation began, and the updates that the reducer has been given. */
export const firstUpdates = new WeakMap<Mark, BaseMessage[]>()
const reduced = new WeakSet<BaseMessage[]>()

const isAI = (message: BaseMessage | undefined): message is AIMessage => AIMessage.isInstance(message)
const takenOutOf = ({ response_metadata }: BaseMessage): string[] => Object(response_metadata)[TAKEN_OUT] ?? []

function without(calls: readonly ToolCall[], others: readonly ToolCall[]): ToolCall[] {
  return calls.filter(({ id }) => !others.some((other) => other.id === id))
}

function isAsLastSeen(message: BaseMessage): boolean {
  if (message.type !== 'ai') return true
  const seen = lastSeen.get(message)
  return seen !== undefined && sameItems(seen, (message as AIMessage).tool_calls ?? [])
}

function reduce(before: BaseMessage[], update: never, allowed: readonly string[]): BaseMessage[] {
  if (Array.isArray(update)) reduced.add(update)
  const after = messagesStateReducer(before, update)
  // LangGraph reduces each update several times, and most of a history is as it was.
  const changed = after.filter((message, at) => message !== before[at] || !isAsLastSeen(message))
  const earlier = new Map<unknown, AIMessage>()
  const takenOut = new Set<string>()
  for (const message of changed.some(isAI) ? before : []) {
    if (isAI(message)) earlier.set(message.id, message)
    for (const id of takenOutOf(message)) takenOut.add(id)
  }
  for (const message of changed.filter(isAI)) {
    const old = earlier.get(message.id)
    const oldCalls = old ? (lastSeen.get(old) ?? old.tool_calls ?? []) : []
    const calls = message.tool_calls ?? []
    const added = !old && responses.has(message) ? [] : without(calls, oldCalls)
    const back = added.filter(({ id = '' }) => takenOut.has(id)).map(({ name }) => name)
    if (running.has(before)) checkProviderTools(back, allowed)
    // `getState` applies a refused update again, and must not throw. A client's copy ends in what the client adds.
    else if (isAI(after.at(-1)) && back.some((name) => !allowed.includes(name))) return before

    const gone = without(oldCalls, calls).filter(({ name }) => !allowed.includes(name))
    const ids = new Set([...(old ? takenOutOf(old) : []), ...gone.flatMap(({ id }) => id ?? [])])
    if (ids.size > 0) message.response_metadata = { ...message.response_metadata, [TAKEN_OUT]: [...ids] }
    lastSeen.set(message, [...calls])
  }
  running.add(after)
  return after
}

/**
 * The underscore keeps `_reins` out of the agent's input and output. `custom` passes the very object on.
 * LangChain derives a new schema from this for each model call, which costs less in Zod 3.
 */
const markOnly = z3.object({ _reins: z3.custom().optional() })

export function stateSchemaFor({ gate, allowProviderTools = [] }: Setting): typeof markOnly {
  if (!gate.defines('beforeToolCall')) return markOnly
  // A server finds a chat's messages by this mark, in the graph's input and output schemas too.
  const { jsonSchemaExtra = {} } = MessagesValue
  const value = z.any().default(() => [])
  const messages = new ReducedValue(value.meta(jsonSchemaExtra), {
    inputSchema: z.any().optional().meta(jsonSchemaExtra),
    reducer: (before, update) => reduce(before, update as never, allowProviderTools),
    jsonSchemaExtra,
  })
  return new StateSchema({ _reins: z.custom().optional(), messages }) as never
}

/** LangChain takes `messages` from the first schema that defines it, and the agent's own comes before any middleware's. */
export function warnIfReducerUnused({ gate }: Setting, mark: Mark): void {
  const update = firstUpdates.get(mark)
  if (!update || reduced.has(update) || !gate.defines('beforeToolCall')) return
  const problem = 'The state schema of an agent, or of its other middleware, defines "messages".'
  const risk = 'So the gate cannot notice middleware that hands a call to a browser instead of running it.'
  warnOnce('REINS_OWN_MESSAGES', `${problem} ${risk} Leave that field out: createAgent adds it.`)
}
