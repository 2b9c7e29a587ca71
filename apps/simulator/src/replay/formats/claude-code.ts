// Claude Code's transcripts and its `stream-json` output: an event on each line, and a line for each block of a message.
import { readNumbered } from './message.ts'
import {
  type Block,
  type CallBlock,
  type Fields,
  fields,
  isAnswer,
  isCall,
  list,
  type Recorded,
  type SubAgent,
  type Transcript,
  textOf,
  unreadable,
} from './recorded.ts'
import { timeOf } from './time.ts'

export interface Event {
  readonly line: number
  readonly value: Fields
}

/** These have no session id. */
const SESSIONLESS = new Set<unknown>(['summary', 'file-history-snapshot'])

const ROW_TYPES = /^(human|ai|tool|reasoning)$|_call(_output|_result)?$|^mcp_approval_/

/** `amongEvents`: the file has had one already. */
export function isEvent(value: Fields, amongEvents = false): boolean {
  // A table of LangChain's messages or OpenAI's items has a type and a session id in each row too.
  if (typeof value.type !== 'string' || ROW_TYPES.test(value.type) || 'role' in value) return false
  return amongEvents || SESSIONLESS.has(value.type) || (('sessionId' in value || 'session_id' in value) && !value.data)
}

export const isSpoken = ({ type }: Fields): boolean => /^\s*(user|assistant)\s*$/i.test(String(type))

/** A message that the user typed during a turn, or a sub-agent's in a report of its progress, as an event of its own. */
export function unwrapEvent(event: Fields): Fields {
  const { attachment, data, ...rest } = event
  const { type, prompt, commandMode = 'prompt', origin, isMeta } = fields(attachment)
  if (type === 'queued_command' && commandMode === 'prompt' && prompt) {
    const isHuman = (fields(origin).kind ?? 'human') === 'human' && !isMeta
    return { ...rest, type: 'user', message: { role: 'user', content: prompt }, isMeta: !isHuman }
  }
  const { type: kind, message, agentId } = fields(data)
  if (kind !== 'agent_progress' || !isSpoken(fields(message))) return event
  return {
    ...rest,
    ...fields(message),
    parent_tool_use_id: event.parentToolUseID,
    isSidechain: true,
    progressOf: agentId ?? '',
  }
}

/** Reports of progress are read only for a sub-agent whose own transcript is missing. */
function withoutEchoes(events: readonly Event[]): Event[] {
  const own = events.filter(({ value }) => value.isSidechain && value.progressOf === undefined)
  // A report that names no agent may be of any of them.
  const agents = new Set(own.flatMap(({ value }) => [value.agentId ?? '', '']))
  return events.filter(({ value }) => !agents.has(value.progressOf as string))
}

/** Events that only keep the books are left out, unless one may be a message under a type that is new. */
export const isWorthKeeping = (value: Fields): boolean =>
  isSpoken(value) || (value.type !== 'api-request-blob' && Array.isArray(fields(value.message).content))

// Claude Code writes these itself, in the user's role.
const HOST_TEXT = /^\s*(<(local-command-|bash-std|system-reminder>|task-notification>)|\[Request interrupted)/

const isFromHost = (event: Fields): boolean => Boolean(event.isMeta || event.isCompactSummary || event.isSynthetic)

const wasRefused = ({ toolDenialKind, tool_result_meta: meta }: Fields): boolean =>
  Boolean(toolDenialKind || fields(list(meta)[0]).non_execution_kind)

function userBlocks(event: Fields, blocks: readonly Block[]): Block[] {
  return blocks.flatMap((block): Block[] => {
    if (isAnswer(block)) return [wasRefused(event) ? { ...block, ran: false } : block]
    return isFromHost(event) || (block.type === 'text' && HOST_TEXT.test(block.text)) ? [] : [block]
  })
}

/** The messages of one agent. */
class Chain {
  readonly messages: Recorded[] = []
  /** A tool may finish while the model is still writing, so its result can stand between two lines of one message. */
  #response: { id: unknown; message: Recorded } | undefined

  add({ line, value }: Event, isHistory: boolean): void {
    const message = fields(value.message)
    // Claude Code words an API error as if the model had said it.
    if (message.model === '<synthetic>') return
    for (const piece of readNumbered(message, line, timeOf(value))) {
      if (piece.role !== 'assistant') {
        const content = userBlocks(value, piece.content)
        if (content.length)
          this.messages.push({ ...piece, role: content.every(isAnswer) ? 'tool' : 'user', content, isHistory })
      } else if (message.id !== undefined && this.#response?.id === message.id) {
        this.#response?.message.content.push(...piece.content)
      } else {
        this.#response = { id: message.id, message: { ...piece, isHistory } }
        this.messages.push(this.#response.message)
      }
    }
  }

  get calls(): CallBlock[] {
    return this.messages.flatMap(({ content }) => content.filter(isCall))
  }
}

/** The same on a line and on its copy in a resumed or forked session, whose uuid may differ. */
function markOf({ timestamp, uuid, promptId, message }: Fields): string | undefined {
  const id = fields(message).id ?? promptId ?? uuid
  return timestamp && id ? `${timestamp} ${id}` : undefined
}

/** Sorts a session's lines by agent. The main agent's key is `undefined`. */
function chainsOf(events: readonly Event[], known: ReadonlySet<unknown>): Map<unknown, Chain> {
  const chains = new Map<unknown, Chain>()
  const agentOfLine = new Map<unknown, unknown>()
  let latest: unknown
  for (const event of events) {
    const { uuid, parentUuid, isSidechain, agentId, parent_tool_use_id: parentCall } = event.value
    if (uuid !== undefined && agentOfLine.has(uuid)) continue
    // Early versions gave a sidechain no id, only a link from each line to the one before.
    const linked = parentUuid ? (agentOfLine.get(parentUuid) ?? latest) : uuid
    const agent = parentCall ?? (isSidechain ? (agentId ?? linked ?? '') : undefined)
    latest = agent ?? latest
    if (uuid !== undefined) agentOfLine.set(uuid, agent)
    const chain = chains.get(agent) ?? new Chain()
    chains.set(agent, chain)
    chain.add(event, known.has(markOf(event.value) ?? null))
  }
  return chains
}

function checkOtherEvents(events: readonly Event[], calls: readonly CallBlock[]): void {
  for (const { line, value } of events.filter(({ value }) => !isSpoken(value))) {
    for (const { type, id } of list(fields(value.message).content).map(fields)) {
      if (/tool_use$/.test(String(type)) && !calls.some(({ toolUseId }) => toolUseId === id)) {
        unreadable(`message ${line}: an event of the unknown type "${value.type}" holds a tool call`)
      }
    }
  }
}

/** One session. `known` marks the lines of the sessions that were read before, and gains this one's. */
export function readEvents(events: readonly Event[], known: Set<unknown>): Transcript {
  const spoken = withoutEchoes(events.filter(({ value }) => isSpoken(value)))
  const chains = chainsOf(spoken, known)
  const calls = [...chains.values()].flatMap((chain) => chain.calls)
  checkOtherEvents(events, calls)
  const starters = new Map<unknown, unknown>()
  for (const { value } of spoken.toReversed()) {
    known.add(markOf(value))
    starters.set(fields(value.toolUseResult).agentId, fields(list(fields(value.message).content)[0]).tool_use_id)
  }
  const subAgents = [...chains].flatMap(([agent, { messages }]): SubAgent[] => {
    if (agent === undefined) return []
    const prompt = textOf(messages[0]?.content ?? [])
    const call =
      calls.find(({ toolUseId }) => toolUseId === (starters.get(agent) ?? agent)) ??
      calls.find(({ input }) => input.prompt === prompt)
    return [{ name: String(call?.input.subagent_type || 'agent'), call, messages }]
  })
  const { sessionId, session_id } = spoken[0]?.value ?? {}
  return { id: sessionId ?? session_id, messages: chains.get(undefined)?.messages ?? [], subAgents }
}
