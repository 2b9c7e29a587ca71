// The events of a conversation and its sub-agents, in the order in which they are judged.
import type { Point } from '@reins/core'
import { isResult, type RecordedCall, type Thread, type Turn } from './thread.ts'

export interface Agent {
  readonly thread: Thread
  /** The names of the sub-agents down to this one. */
  readonly path: readonly string[]
  readonly parent?: Agent
}

export interface Occasion {
  readonly point: Point
  readonly agent: Agent
  readonly turn: Turn
  /** The turn's index in the agent's thread. */
  readonly index: number
  /** Set at the two tool points. */
  readonly call?: RecordedCall
  /** Infinite if the conversation has no times. */
  readonly at: number
}

/** Lists what happens at these points, and at beforeInvocation and beforeToolCall in any case. */
export function agendaOf(thread: Thread, points: ReadonlySet<Point>): Occasion[] {
  const agenda: Occasion[] = []

  function list(agent: Agent, start: number): void {
    const { turns, subAgents } = agent.thread
    // Within one agent the log's order stands, whatever its times say.
    let at = start
    const startSubAgents = (index: number): void => {
      for (const { name, thread, after } of subAgents) {
        if (after === index) list({ thread, path: [...agent.path, name], parent: agent }, at)
      }
    }
    const add = (point: Point, index: number, call?: RecordedCall): void => {
      const turn = turns[index] as Turn
      if (!turn.isHistory) agenda.push({ point, agent, turn, index, call, at })
    }
    startSubAgents(-1)
    for (let index = 0; index < turns.length; index++) {
      const turn = turns[index] as Turn
      const { role, content } = turn.message
      at = Math.max(at, turn.at ?? Number.POSITIVE_INFINITY)
      if (role === 'user' && !(content.length && content.every(isResult))) add('beforeInvocation', index)
      if (role === 'assistant' && points.has('beforeModelCall')) add('beforeModelCall', index)
      if (role === 'assistant' && points.has('afterModelCall')) add('afterModelCall', index)
      // As in a live agent, all the calls of a turn are judged before any of their results is known.
      for (const call of turn.calls) add('beforeToolCall', index, call)
      startSubAgents(index)
      if (turn.calls.length === 0 || !points.has('afterToolCall')) continue
      at = Math.max(at, turns[index + 1]?.at ?? at)
      for (const call of turn.calls) add('afterToolCall', index, call)
    }
  }

  list({ thread, path: [] }, Number.NEGATIVE_INFINITY)
  // Sub-agents may run beside each other, or in the background.
  return thread.subAgents.length ? agenda.sort((a, b) => (a.at === b.at ? 0 : a.at - b.at)) : agenda
}
