// An invocation's input, on its way into the agent's history and, if nothing comes of it, out again.
import type { Agent, Message } from '@strands-agents/sdk'
import type { GatedInvocation } from '../lifecycle/invocation.ts'
import { hasHandlers } from '../shared/handlers.ts'
import { closeLastCalls } from './history.ts'
import { dialect } from './messages.ts'
import type { Setting } from './options.ts'
import { isNodeHeading } from './relayed.ts'
import { arePeers } from './session.ts'

/** `graph.invoke([])` gives a paused node no task, but still what the nodes before it said. That is no new message. */
export function isResumedGraphInput({ content: [first, second] }: Message): boolean {
  return second !== undefined && isNodeHeading(first)
}

export class Input {
  /** What has passed, until a response to it is accepted. */
  unanswered: Message[] = []
  readonly #agent: Agent
  readonly #isOnlyCopy: boolean

  constructor(agent: Agent, setting: Setting) {
    this.#agent = agent
    // A SessionManager replaces whatever history the agent was given. Other agents may share the plugin's own id.
    this.#isOnlyCopy = agent.sessionManager !== undefined && setting.sessionId === undefined
  }

  /** Judges `given` and adds what passes to the history. After a block, core blocks every later step too. */
  async admit(opening: Promise<GatedInvocation>, given: Message[]): Promise<readonly Message[]> {
    const { messages } = this.#agent
    try {
      const gated = await opening
      // Calls and results that come as input are the application's to pair.
      const isFirst = this.unanswered.length === 0 && given.some(dialect.isFromUser)
      if (isFirst && hasHandlers(gated.gate)) await closeLastCalls(this.#agent, gated)
      const { earlier, input, blocked } = await gated.admit(dialect, {
        earlier: messages,
        input: given,
        isOnlyCopy: this.#isOnlyCopy,
        spares: (id) => arePeers(gated.run.invocationId, id),
      })
      if (blocked !== undefined) return this.drop()
      if (earlier !== messages) messages.splice(0, Infinity, ...earlier)
      messages.push(...input)
      this.unanswered.push(...input)
      return input
    } catch (error) {
      this.drop()
      throw error
    }
  }

  drop(): [] {
    const ids = new Set(this.unanswered.splice(0).map(({ trackingId }) => trackingId))
    const { messages } = this.#agent
    if (ids.size > 0) messages.splice(0, Infinity, ...messages.filter(({ trackingId }) => !ids.has(trackingId)))
    return []
  }
}
