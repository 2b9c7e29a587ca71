// One agent's messages, with each result paired to its call.
import type { ContentBlock, Message, ResultContent, ToolUse } from '@reins/core'
import { type AnswerBlock, type Block, type CallBlock, type Recorded, textOf, unreadable } from './formats/recorded.ts'
import { fateOf, isFeedback } from './refusals.ts'

export interface RecordedCall {
  readonly toolUse: ToolUse
  /** Why its arguments could not be read. */
  readonly flaw: string | undefined
  /** Unset if the log does not show whether the tool ran. */
  ran?: boolean
  /** Its result only says that it waits for an approval. */
  waits?: boolean
  /** What the tool returned, if the log has that. */
  result?: ResultContent
}

export interface Turn {
  readonly message: Message
  /** The message's place in the log. */
  readonly number: number
  readonly at: number | undefined
  readonly calls: RecordedCall[]
  /** It is not judged, and handlers see it only among the messages. */
  readonly isHistory: boolean | undefined
}

export interface Thread {
  readonly systemPrompt: string | undefined
  readonly turns: readonly Turn[]
  /** Each starts after the turn at the index `after`, once that turn's calls have been judged. */
  readonly subAgents: readonly { readonly name: string; readonly thread: Thread; readonly after: number }[]
}

export const isResult = (block: ContentBlock): boolean => block.type === 'toolResult'

export class ThreadBuilder {
  readonly problems: string[] = []
  hasOpaque = false
  isUnderstood = false
  readonly #handlers: ReadonlySet<string>
  readonly #instructions: string[] = []
  readonly #turns: Turn[] = []
  readonly #subAgents: Thread['subAgents'][number][] = []
  /** The index of the turn that holds each call. */
  readonly #turnOf = new Map<CallBlock, number>()
  /** The model's latest calls that have no result yet. Models reuse ids, so a result answers these first. */
  readonly #waiting: RecordedCall[] = []
  /** Earlier calls that have none. */
  readonly #leftOpen: RecordedCall[] = []
  /** By the id of its approval. */
  readonly #asked = new Map<unknown, RecordedCall>()
  readonly #declined = new Set<RecordedCall>()
  #at: number | undefined
  #lastRole: Recorded['role'] | undefined
  #lastIsPiece = false

  /** `start` is the time of the messages before the first that has its own. */
  constructor(handlers: ReadonlySet<string>, start: number | undefined) {
    this.#handlers = handlers
    this.#at = start
  }

  get thread(): Thread {
    return { systemPrompt: this.#instructions.join('\n') || undefined, turns: this.#turns, subAgents: this.#subAgents }
  }

  holds(call: CallBlock): boolean {
    return this.#turnOf.has(call)
  }

  /** Without its call, a sub-agent is placed by its time, or else at the end. */
  addSubAgent(name: string, thread: Thread, call: CallBlock | undefined): void {
    const start = thread.turns[0]?.at ?? Number.POSITIVE_INFINITY
    const after = (call && this.#turnOf.get(call)) ?? this.#turns.findLastIndex(({ at = 0 }) => at <= start)
    this.#subAgents.push({ name, thread, after })
  }

  add(recorded: Recorded): void {
    const { role, content, at } = recorded
    if (role === 'system') {
      if (textOf(content)) this.#instructions.push(textOf(content))
      return
    }
    this.#at = at ?? this.#at
    let turn = content.length === 0 && role !== 'tool' ? this.#open(role, recorded) : undefined
    for (const block of content) {
      if (block.type === 'held' || block.type === 'declined') {
        this.#noteApproval(block)
        continue
      }
      if (block.type === 'text' && role === 'user' && this.#isFeedback(block.text, turn)) continue
      if (block.type === 'toolUse' && block.mayRepeat && this.#find(block.toolUseId)) continue
      if (block.type === 'opaque') this.hasOpaque = true
      else this.isUnderstood = true
      // The result of a tool that the provider ran stands inside the response. A handler sees it as it does any other.
      const blockRole = role === 'assistant' && block.type === 'toolResult' ? 'tool' : role
      if (!turn || blockRole !== this.#lastRole) turn = this.#open(blockRole, recorded)
      if (block.type === 'toolUse') this.#addCall(block, turn, role)
      else turn.message.content.push(block.type === 'toolResult' ? this.#addResult(block, recorded) : block)
    }
  }

  #noteApproval(block: Extract<Block, { type: 'held' | 'declined' }>): void {
    const call = block.type === 'held' ? this.#find(block.toolUseId) : this.#asked.get(block.approvalId)
    if (!call) return
    call.ran ??= false
    if (block.type === 'held') this.#asked.set(block.approvalId, call)
    else this.#declined.add(call)
  }

  #isFeedback(text: string, turn: Turn | undefined): boolean {
    if (this.#turns.length === 0) return false
    return isFeedback(text, !turn && this.#lastRole === 'assistant', this.#handlers)
  }

  /** The turn to which a message adds. Handlers see the results of a turn in one message, as on every host. */
  #open(role: Recorded['role'], { number = 0, isPiece = false, isHistory }: Recorded): Turn {
    const joins = role === this.#lastRole && (role === 'tool' || isPiece || this.#lastIsPiece)
    if (role === 'assistant' && this.#lastRole !== role) this.#leftOpen.push(...this.#waiting.splice(0))
    this.#lastRole = role
    this.#lastIsPiece = isPiece
    const message: Message = { role: role === 'assistant' ? role : 'user', content: [] }
    if (!joins) this.#turns.push({ message, number, at: this.#at, calls: [], isHistory })
    return this.#turns.at(-1) as Turn
  }

  #addCall(block: CallBlock, turn: Turn, role: string): void {
    if (role !== 'assistant')
      unreadable(`message ${turn.number}: only the assistant calls tools, but its role is "${role}"`)
    const { name, toolUseId, input, flaw } = block
    const call = { toolUse: { name, toolUseId, input }, flaw }
    turn.message.content.push({ type: 'toolUse', name, toolUseId, input })
    turn.calls.push(call)
    this.#waiting.push(call)
    this.#turnOf.set(block, this.#turns.length - 1)
  }

  /** The call without a result that has this id. A result that gives no id answers the first that waits. */
  #find(id: string): RecordedCall | undefined {
    const hasId = ({ toolUse }: RecordedCall): boolean => toolUse.toolUseId === id
    return id ? (this.#waiting.find(hasId) ?? this.#leftOpen.findLast(hasId)) : this.#waiting[0]
  }

  #addResult(block: AnswerBlock, { number }: Recorded): ContentBlock {
    const { toolUseId, content } = block
    const call = this.#find(toolUseId)
    const fate = call && !block.ran && this.#declined.has(call) ? 'refused' : fateOf(block)
    const status = fate === 'refused' || fate === 'unseen' ? 'error' : block.status
    if (call) {
      const open = this.#waiting.includes(call) ? this.#waiting : this.#leftOpen
      open.splice(open.indexOf(call), 1)
      call.ran = fate === 'ran' || fate === 'unseen'
      if (fate === 'ran') call.result = { status, content }
      call.waits = fate === 'waits'
      // The real result may yet follow.
      if (call.waits) this.#leftOpen.push(call)
    } else
      this.problems.push(
        `message ${number}: a result has the id "${toolUseId}", which matches no call that waits for one`,
      )
    return { type: 'toolResult', toolUseId: call?.toolUse.toolUseId ?? toolUseId, status, content }
  }
}
