// Judges a user's input, and keeps what was edited or blocked from coming back in another copy of the history.
import type { HostContext, Message, Run } from '@reins/core'
import type { Caller } from '../shared/current-call.ts'
import { type InputVerdict, InputVerdicts, restore, verdictOf } from './input-verdicts.ts'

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

interface Judge extends Caller {
  readonly run: Run
  /** The application has named the conversation. */
  readonly hasSession: boolean
}

export async function admitInput<Msg>(
  judge: Judge,
  dialect: Dialect<Msg>,
  arrival: Arrival<Msg>,
): Promise<Admitted<Msg>> {
  const { run } = judge
  if (!run.defines('beforeInvocation') || arrival.isOnlyCopy || run.agentPath.length > 0) {
    return judgeInput(run, dialect, arrival)
  }
  const earlier = () => spokenIn(dialect, arrival.earlier)
  const verdicts = await InputVerdicts.load(judge, earlier, () => spokenIn(dialect, arrival.input))
  const session = { run, dialect, verdicts }
  const past = verdicts.areEmpty ? { earlier: arrival.earlier } : await asJudged(session, arrival)
  // After a block of an earlier message, this blocks too.
  const admitted = await judgeAndNote(session, { ...arrival, earlier: past.earlier })
  return past.blocked === undefined ? admitted : { ...admitted, input: [], blocked: past.blocked }
}

interface Session<Msg> {
  readonly run: Run
  readonly dialect: Dialect<Msg>
  readonly verdicts: InputVerdicts
}

/** Each of the user's messages on its own. */
function spokenIn<Msg>(dialect: Dialect<Msg>, messages: readonly Msg[]): Message[] {
  return messages.filter((message) => dialect.isFromUser(message)).flatMap((message) => dialect.read([message]))
}

/** The earlier messages with each edit made again and blocked input left out. One of unknown form is judged now. */
async function asJudged<Msg>(session: Session<Msg>, arrival: Arrival<Msg>): Promise<Omit<Admitted<Msg>, 'input'>> {
  const { dialect, verdicts } = session
  const earlier: Msg[] = []
  let blocked: string | undefined
  let followsBlock = false
  for (const message of arrival.earlier) {
    const [spoken] = spokenIn(dialect, [message])
    // The reply to blocked input is the block's message, which may quote it.
    if (!spoken && !(followsBlock && isPlainReply(dialect.read([message])))) earlier.push(message)
    const verdict = spoken && verdicts.of(spoken)
    followsBlock = verdict?.is === 'blocked'
    if (verdict?.is === 'passed') earlier.push(message)
    if (spoken && verdict?.is === 'edited') earlier.push(...dialect.write(restore(spoken, verdict.messages)))
    if (verdict?.is === 'unknown' && blocked === undefined) {
      const again = await judgeAndNote(session, {
        earlier: [...earlier],
        input: [message],
        joins: true,
        signal: arrival.signal,
      })
      earlier.push(...again.input)
      blocked = again.blocked
    }
  }
  const isSame = earlier.length === arrival.earlier.length && earlier.every((one, at) => one === arrival.earlier[at])
  return { earlier: isSame ? arrival.earlier : earlier, blocked }
}

async function judgeAndNote<Msg>(
  { run, dialect, verdicts }: Session<Msg>,
  arrival: Arrival<Msg>,
): Promise<Admitted<Msg>> {
  const admitted = await judgeInput(run, dialect, arrival)
  if (run.resumed && !arrival.joins) return admitted
  const before = spokenIn(dialect, arrival.input)
  const after = spokenIn(dialect, admitted.input)
  const verdictAt = (message: Message, index: number): InputVerdict => {
    if (admitted.blocked !== undefined) return { is: 'blocked' }
    if (admitted.input === arrival.input) return { is: 'passed' }
    if (arrival.input.length === 1) return verdictOf(message, dialect.read(admitted.input))
    // With another number of messages, nothing says which part of the edit comes from this one.
    const isPaired = before.length === after.length && arrival.input.length === admitted.input.length
    return isPaired ? verdictOf(message, after.slice(index, index + 1)) : { is: 'unknown' }
  }
  const noting = verdicts.note([
    ...before.map((message, index) => [message, verdictAt(message, index)] as const),
    ...after.map((message) => [message, { is: 'passed' }] as const),
  ])
  // It may be the store's failure that has blocked the input.
  await (admitted.blocked === undefined ? noting : noting.catch(() => undefined))
  return admitted
}

async function judgeInput<Msg>(run: Run, dialect: Dialect<Msg>, arrival: Arrival<Msg>): Promise<Admitted<Msg>> {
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

const isPlainReply = (messages: readonly Message[]): boolean =>
  messages.length > 0 &&
  messages.every(({ role, content }) => role === 'assistant' && content.every(({ type }) => type === 'text'))
