// The demo's one conversation. It goes on in the server, so that it needs no page to be open or reachable.
import { randomUUID } from 'node:crypto'
import type { BedrockAgent } from '@reins/adapters/bedrock'
import type { Approval, BackgroundTool, Gate, RecordedCall } from '@reins/core'
import type { ChatView, Line, Said } from './chat-view.ts'
import { ending, whatNext } from './team-call.ts'

const POLL = { pollMs: 100 }

export class Conversation {
  readonly #gate: Gate
  readonly #agent: BedrockAgent
  readonly #tools: readonly BackgroundTool[]
  readonly #lines: Line[] = []
  readonly #queued: Said[] = []
  /** By `toolUseId`, since an edit changes an approval's id. */
  readonly #followed = new Set<string>()
  #turns = Promise.resolve()

  constructor(gate: Gate, agent: BedrockAgent, backgroundTools: readonly BackgroundTool[]) {
    this.#gate = gate
    this.#agent = agent
    this.#tools = backgroundTools
  }

  /** A message takes its turn. Given to a paused agent at once, it would cancel the call that waits. */
  hear(said: Said): void {
    if ([...this.#lines, ...this.#queued].some(({ id }) => id === said.id)) return
    this.#queued.push(said)
    this.#turns = this.#turns.then(() => this.#takeTurn(said)).catch((error) => this.#fail(error))
  }

  async view(): Promise<ChatView> {
    const waiting = []
    for await (const approval of this.#gate.pending({ sessionId: this.#agent.sessionId })) {
      waiting.push({ approval, next: whatNext(approval) })
    }
    return { lines: this.#lines, waiting, queued: this.#queued }
  }

  async #takeTurn(said: Said): Promise<void> {
    this.#queued.shift()
    this.#lines.push({ ...said, from: 'user' })
    let result = await this.#agent.invoke(said.text)
    while (result.stopReason === 'interrupt') {
      await Promise.all(result.interrupts.map(({ id }) => this.#gate.wait(id, POLL)))
      result = await this.#agent.invoke([])
    }
    this.#say(result.stopReason === 'endTurn' ? 'agent' : 'bad', result.text)
    for (const { approval } of await this.#background()) {
      if (this.#followed.has(approval.toolUse.toolUseId)) continue
      this.#followed.add(approval.toolUse.toolUseId)
      this.#runWhenApproved(approval).catch((error) => this.#fail(error))
    }
  }

  /** What a worker does in a real application. */
  async #runWhenApproved(asked: Approval): Promise<void> {
    let approval = asked
    while (approval.status === 'pending' || approval.status === 'answered') {
      await this.#gate.wait(approval.id, POLL)
      const outcome = await this.#gate.outbox.run(approval.id, this.#tools)
      if (outcome.stuck) throw new Error(outcome.stuck)
      approval = outcome.approval
    }
    const call = (await this.#background()).find((each) => each.approval.id === approval.id)
    this.#say('agent', ending(call ?? { approval }))
  }

  #background(): Promise<RecordedCall[]> {
    return this.#gate.recorded({ sessionId: this.#agent.sessionId, background: true })
  }

  #say(from: Line['from'], text: string): void {
    this.#lines.push({ id: randomUUID(), from, text })
  }

  #fail(error: Error): void {
    this.#say('bad', `The agent failed. ${error.message}`)
  }
}
