import { addAbortSignal } from 'node:stream'

/** What Claude Code sends. Only the adapter looks at the other fields. */
export interface HookEvent {
  readonly hook_event_name: string
  readonly prompt_id?: unknown
  readonly agent_id?: unknown
  readonly tool_use_id?: string
}

const MAX_MIB = 64
const MAX_WAIT_MS = 20_000

export async function readEvent(): Promise<HookEvent> {
  const chunks: Buffer[] = []
  let bytes = 0
  const late = AbortSignal.timeout(MAX_WAIT_MS)
  try {
    for await (const chunk of addAbortSignal(late, process.stdin)) {
      bytes += chunk.length
      if (bytes > MAX_MIB * 2 ** 20) throw new Error(`it is over ${MAX_MIB} MiB`)
      chunks.push(chunk)
    }
    const event = JSON.parse(new TextDecoder().decode(Buffer.concat(chunks)))
    if (typeof event?.hook_event_name !== 'string') throw new Error('it has no hook_event_name')
    return event
  } catch (error) {
    // The parser's message quotes the input, which may be a tool's output that no handler has seen.
    const problem = error instanceof SyntaxError ? 'it is not JSON' : (error as Error).message
    throw new Error(`Standard input must hold one hook event, but ${late.aborted ? 'it did not end' : problem}.`)
  }
}
