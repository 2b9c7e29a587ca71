import type { BaseHookInput, SyncHookJSONOutput } from '@anthropic-ai/claude-agent-sdk'
import { type Message, type Run, visible } from '@reins/core'
import { Notes } from './notes.ts'
import type { Setup } from './options.ts'
import { readMessages, transcriptPath } from './transcript.ts'

export type Output = SyncHookJSONOutput

interface Position {
  readonly invocationId: string
  readonly turn: number | string
  readonly halt: string | undefined
}

/** Ends the run before the next model request, and tells the user why. */
export const stop = (why: string): Output => ({ continue: false, stopReason: visible(why) })

/** One call of one hook. Nothing is kept in memory between two, since each may be a process of its own. */
export class Step {
  readonly setup: Setup
  readonly signal: AbortSignal
  readonly notes: Notes
  readonly #input: BaseHookInput

  constructor(setup: Setup, input: BaseHookInput, signal: AbortSignal) {
    this.setup = setup
    this.signal = signal
    this.notes = new Notes(setup.gate, input.session_id, signal)
    this.#input = input
  }

  transcriptOf(agentId: string | undefined): string {
    return transcriptPath(this.#input.transcript_path, agentId)
  }

  /** Where the agent stands. A session that began without these hooks has no note of its invocation. */
  async position(): Promise<Position> {
    const { agent_id: agentId, prompt_id: promptId = 'unknown' } = this.#input
    const { invocationId = promptId, halt, turn = 0 } = await this.notes.agent()
    if (agentId === undefined) return { invocationId, halt, turn }
    // The id keeps apart two sub-agents of one type.
    return { invocationId, halt, turn: `${agentId}/${(await this.notes.agent(agentId)).turn ?? 0}` }
  }

  /** `holdsCalls` keeps a worker from trying to resume an agent that is waiting in a hook. */
  async open(invocationId: string, holdsCalls = true): Promise<Run> {
    const { session_id: sessionId, cwd, permission_mode: permissionMode, agent_id, agent_type: agentType } = this.#input
    const { gate, principal } = this.setup
    const host = {
      signal: this.signal,
      messages: () => this.#history(),
      invocationState: { cwd, permissionMode, agentType },
    }
    const run = await gate.open({ ...host, sessionId, invocationId, principal, holdsCalls, resumable: true })
    return agent_id === undefined ? run : run.child(agentType || 'agent', host)
  }

  #history(): Message[] {
    const messages = readMessages(this.transcriptOf(this.#input.agent_id))
    // A session's first message comes before its transcript.
    if (!messages && !('prompt' in this.#input)) {
      this.setup.onWarning('A handler read `messages`, and saw none, since the session has no saved transcript.')
    }
    return messages ?? []
  }
}
