// A user's input, put to the handlers in a framework's own kind of message.
import type { HostContext, Message, Run } from '@reins/core'

/** A framework's messages as handlers see them, and back. */
export interface Dialect<Msg> {
  read(messages: readonly Msg[]): Message[]
  write(messages: readonly Message[]): Msg[]
  /** The user's own words, as opposed to tool results. */
  isFromUser(message: Msg): boolean
}

export interface Arrival<Msg> extends Pick<HostContext, 'signal'> {
  /** The history before the input. */
  readonly earlier: readonly Msg[]
  /** Empty on a resume. */
  readonly input: readonly Msg[]
  /** No other copy of this history can come, so nothing need be stored about it. */
  readonly isOnlyCopy?: boolean
  /** As for `Run.beforeInvocation`. */
  readonly joins?: boolean
  readonly spares?: (invocationId: string) => boolean
}

/** Each list is the very one that was given, unless something in it has changed. */
export interface Admitted<Msg> {
  readonly earlier: readonly Msg[]
  /** Empty if it was blocked. */
  readonly input: readonly Msg[]
  /** The message with which the invocation ends. */
  readonly blocked?: string
}

export async function judgeInput<Msg>(run: Run, dialect: Dialect<Msg>, arrival: Arrival<Msg>): Promise<Admitted<Msg>> {
  const { earlier, input, joins, spares, signal } = arrival
  const verdict = await run.beforeInvocation({
    messages: () => dialect.read(earlier),
    input: () => dialect.read(input),
    joins,
    spares,
    signal,
  })
  if (verdict.kind === 'blocked') return { earlier, input: [], blocked: verdict.message }
  if (!verdict.input) return { earlier, input }
  const edited = dialect.write(verdict.input)
  const isBlank = dialect.read(edited).every(({ content }) => content.length === 0)
  return isBlank
    ? { earlier, input: [], blocked: 'A handler left nothing of the message.' }
    : { earlier, input: edited }
}
