// An agent that runs inside a call. A tool that pauses starts again from the top, and invokes its agents again.
import type { HostContext, Run, ToolContext } from '@reins/core'
import { type Agent, Message } from '@strands-agents/sdk'
import type { CurrentCall } from '../shared/current-call.ts'
import { digest } from '../shared/json.ts'
import { openChild } from '../shared/sub-agents.ts'
import { toolUsesOf } from './messages.ts'
import type { Response } from './model.ts'
import type { Setting } from './options.ts'
import { type ChildState, readPause } from './pause.ts'

/** What a sub-agent needs from the call that it runs inside. */
export interface ParentCall {
  readonly setting: Setting
  readonly children: Record<string, ChildState>
  /** Sub-agents started since the tool did. */
  started: number
  /** Fails the parent's invocation. A sub-agent's own throw would be read out to the model. */
  fail(error: unknown): void
}

export const parentCalls = new WeakMap<ToolContext, ParentCall>()

export class Child {
  readonly parent: CurrentCall
  /** It paused inside this very call. Any other pause that it holds is an older call's. */
  readonly continues: boolean
  readonly #agent: Agent
  readonly #states: ParentCall['children']
  readonly #key: string
  #input: string | undefined
  #last: Response | undefined

  constructor(parent: CurrentCall, agent: Agent) {
    // Absent inside another framework's tool.
    const call = parentCalls.get(parent.context)
    this.parent = parent
    this.#agent = agent
    this.#states = call?.children ?? {}
    this.#key = call ? `${call.started++}:${agent.name}` : ''
    const snapshot = this.#states[this.#key]?.snapshot
    if (snapshot) agent.loadSnapshot(snapshot)
    this.continues = (call ? snapshot : readPause(agent)) !== undefined
  }

  open(context: HostContext): Run {
    const name = (this.continues && readPause(this.#agent)?.name) || this.#agent.name
    return openChild(this.parent.context, name, context, this.continues)
  }

  /** The answer that it gave to this input before the tool paused, so that it does not run its tools a second time. */
  earlierAnswer(input: readonly Message[]): Response | undefined {
    if (input.length === 0 || this.#input !== undefined) return undefined
    this.#input = digest(input.map(({ content }) => content))
    const { input: before, answer } = this.#states[this.#key] ?? {}
    return answer && before === this.#input ? { ...answer, message: Message.fromJSON(answer.message) } : undefined
  }

  responded(response: Response): void {
    this.#last = response
  }

  close(paused: boolean): void {
    const input = this.#input ?? this.#states[this.#key]?.input
    if (paused) this.#states[this.#key] = { input, snapshot: this.#agent.takeSnapshot({ preset: 'session' }) }
    if (paused || !this.#last) return
    const { message, stopReason } = this.#last
    if (toolUsesOf(message).some(({ name }) => name !== 'strands_structured_output')) return
    this.#states[this.#key] = { input, answer: { message: message.toJSON(), stopReason } }
  }
}
