// An agent that runs inside a call. A tool that pauses starts again from the top, and invokes its agents again.
import type { HostContext, Run, ToolContext } from '@reins/core'
import { type Agent, type InvokeArgs, Message } from '@strands-agents/sdk'
import type { CurrentCall } from '../shared/current-call.ts'
import { digest } from '../shared/digest.ts'
import { openChild } from '../shared/sub-agents.ts'
import { STRUCTURED_OUTPUT_TOOL } from './internals.ts'
import { toolUsesOf } from './messages.ts'
import type { Response } from './model.ts'
import type { Setting } from './options.ts'
import { type ChildState, readPause } from './pause.ts'

/** What a sub-agent needs from the call that it runs inside. */
export interface ParentCall {
  readonly setting: Setting
  readonly children: Children
  /** Fails the parent's invocation. A sub-agent's own throw would be read out to the model. */
  fail(error: unknown): void
}

export const parentCalls = new WeakMap<ToolContext, ParentCall>()

const agentOf = (key: string): string => key.slice(key.indexOf(':') + 1)

/** The sub-agents of one start of one tool. They are kept in the pause, so that they need no store. */
export class Children {
  readonly states: Record<string, ChildState>
  readonly #earlier: Readonly<Record<string, ChildState>>
  readonly #taken: string[] = []

  constructor(earlier: Readonly<Record<string, ChildState>> = {}) {
    this.#earlier = earlier
    this.states = { ...earlier }
  }

  /**
   * Gives the key that this use of an agent had before the pause, or else a new one, and its name in `agentPath`. Uses
   * may start in another order on resume. One with no `task` is being resumed by the tool itself.
   */
  take(agent: string, task: string | undefined): { key: string; name: string } {
    const inOrder = `${this.#taken.length}:${agent}`
    const isSame = ([key, state]: [string, ChildState]): boolean => {
      if (this.#taken.includes(key) || agentOf(key) !== agent) return false
      if (state.task === undefined) return key === inOrder
      return task === undefined ? state.snapshot !== undefined : state.task === task
    }
    let key = Object.entries(this.#earlier).find(isSame)?.[0]
    for (let count = this.#taken.length; key === undefined; count++) {
      const free = `${count}:${agent}`
      if (!Object.hasOwn(this.#earlier, free) && !this.#taken.includes(free)) key = free
    }
    this.#taken.push(key)
    const use = this.#taken.filter((taken) => agentOf(taken) === agent).length
    return { key, name: use === 1 ? agent : `${agent}#${use}` }
  }

  /** An agent that has paused on new input, while the pause that was asked about was never taken up. */
  replaced(hasEnded: boolean): string | undefined {
    const isPaused = (key: string) => this.states[key]?.snapshot !== undefined
    const left = Object.keys(this.#earlier).filter((key) => isPaused(key) && !this.#taken.includes(key))
    const fresh = this.#taken.filter((key) => (hasEnded || isPaused(key)) && !Object.hasOwn(this.#earlier, key))
    return fresh.map(agentOf).find((agent) => left.map(agentOf).includes(agent))
  }
}

/** A digest of an invocation's arguments, without the random id that Strands gives each message. */
function taskOf(args: InvokeArgs): string | undefined {
  if (!Array.isArray(args)) return digest(args ?? null)
  const items: object[] = args
  if (items.every((item) => 'interruptResponse' in item)) return undefined
  return digest(items.map((item) => ('role' in item && 'content' in item ? [item.role, item.content] : item)))
}

export class Child {
  readonly parent: CurrentCall
  /** It paused inside this very call. Any other pause that it holds is an older call's. */
  readonly continues: boolean
  readonly #agent: Agent
  readonly #states: Children['states']
  readonly #key: string
  readonly #name: string
  readonly #task: string | undefined
  #input: string | undefined
  #last: Response | undefined

  constructor(parent: CurrentCall, agent: Agent, args: InvokeArgs) {
    // Absent inside another framework's tool.
    const call = parentCalls.get(parent.context)
    const children = call?.children ?? new Children()
    const task = taskOf(args)
    const { key, name } = children.take(agent.name, task)
    const { snapshot, task: earlierTask } = children.states[key] ?? {}
    if (snapshot) agent.loadSnapshot(snapshot)
    this.parent = parent
    this.continues = (call ? snapshot : readPause(agent)) !== undefined
    this.#agent = agent
    this.#states = children.states
    this.#key = key
    this.#name = (this.continues && readPause(agent)?.name) || name
    this.#task = task ?? earlierTask
  }

  open(context: HostContext): Run {
    return openChild(this.parent.context, this.#name, context, this.continues)
  }

  /** The answer that it gave to this input before the tool paused, so that it does not run its tools a second time. */
  earlierAnswer(input: readonly Message[]): Response | undefined {
    if (input.length === 0 || this.#input !== undefined) return undefined
    this.#input = digest(input.map(({ content }) => content))
    const { input: before, answer } = this.#states[this.#key] ?? {}
    return answer && before === this.#input ? { ...answer, message: Message.fromJSON(answer.message) } : undefined
  }

  fail(error: unknown): void {
    parentCalls.get(this.parent.context)?.fail(error)
  }

  responded(response: Response): void {
    this.#last = response
  }

  close(paused: boolean): void {
    const input = this.#input ?? this.#states[this.#key]?.input
    const task = this.#task
    if (paused) this.#states[this.#key] = { task, input, snapshot: this.#agent.takeSnapshot({ preset: 'session' }) }
    if (paused || !this.#last) return
    const { message, stopReason } = this.#last
    if (toolUsesOf(message).some(({ name }) => name !== STRUCTURED_OUTPUT_TOOL)) return
    this.#states[this.#key] = { task, input, answer: { message: message.toJSON(), stopReason } }
  }
}
