// Calls whose session closed before their client took the outcome. A retry would otherwise pass for a new call, and a
// person would be asked again about something that they have approved, or that has run.
import type { CallToolResult } from '@modelcontextprotocol/server'
import type { HeldCall } from './gated-call.ts'
import { failure } from './results.ts'

const MAX_KEPT = 256
const NOT_RUN =
  'An identical call did not run, because its session was closed. Any approval for it is void. Call again to ask anew.'
const STARTED =
  'An identical call was started and may have taken effect, but its session was closed before its result was fetched. Check that before you call again, which runs it anew.'

/** One principal's, since its retry may come in any of its sessions. */
export class LostCalls {
  readonly #replies = new Map<string, Promise<CallToolResult | undefined>>()

  /** A session that held `calls` is closing. `left` gives those of them that no open request took meanwhile. */
  note(calls: HeldCall[], left: Promise<HeldCall[]>): void {
    for (const { key } of calls) {
      const reply = left.then((lost) => {
        const call = lost.find((other) => other.key === key)
        return call && failure(call.state === 'waiting' ? NOT_RUN : STARTED)
      })
      this.#replies.set(key, reply)
    }
    for (const key of [...this.#replies.keys()].slice(0, -MAX_KEPT)) this.#replies.delete(key)
  }

  has(key: string): boolean {
    return this.#replies.has(key)
  }

  /** One request is told, and the next identical one is a new call. */
  async take(key: string, request: AbortSignal): Promise<CallToolResult | undefined> {
    const reply = await this.#replies.get(key)
    request.throwIfAborted()
    this.#replies.delete(key)
    return reply
  }
}
