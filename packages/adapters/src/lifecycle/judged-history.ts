// Keeps input that was edited or blocked from coming back as it was typed, in another copy of the history.
import type { Message, Run } from '@reins/core'
import { sameItems } from '../shared/same.ts'
import { type Admitted, type Arrival, type Dialect, judgeInput } from './input.ts'
import { applyEdit, describeEdit, digestOf } from './input-edit.ts'
import { type InputVerdict, type InputVerdicts, loadVerdicts, type Owner } from './input-verdicts.ts'

interface Judge extends Owner {
  /** The digests of the messages that this invocation has let in. */
  readonly admitted: Set<string>
  /** A run in which an earlier message can be blocked without ending this invocation. */
  openAside(): Promise<Run>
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
  const { earlier, input } = arrival
  // A message that nothing has answered may have met an error before it was judged.
  const answered = earlier.findLastIndex((message) => !dialect.isFromUser(message)) + 1
  const isVouched = (message: Msg, index: number) =>
    index < answered || spokenIn(dialect, [message]).every((spoken) => judge.admitted.has(digestOf(spoken)))
  const vouched = () => spokenIn(dialect, earlier.filter(isVouched))
  const verdicts = await loadVerdicts(judge, () => spokenIn(dialect, earlier), vouched)

  const history = new JudgedHistory(judge, dialect, verdicts)
  const isKnown = verdicts.areEmpty && earlier.every(isVouched)
  const judged = isKnown ? earlier : await history.restore(earlier, isVouched)
  if (run.resumed && !arrival.joins) return { earlier: judged, input }
  const admitted = await judgeInput(run, dialect, { ...arrival, earlier: judged })
  await history.note(earlier, input, admitted)
  for (const message of spokenIn(dialect, admitted.input)) judge.admitted.add(digestOf(message))
  return admitted
}

/** Each of the user's messages on its own. */
function spokenIn<Msg>(dialect: Dialect<Msg>, messages: readonly Msg[]): Message[] {
  return messages.filter((message) => dialect.isFromUser(message)).flatMap((message) => dialect.read([message]))
}

/** Gives a function that counts how often each message has come before. */
function repeatCounter(): (message: Message) => number {
  const counts = new Map<string, number>()
  return (message) => {
    const id = digestOf(message)
    const before = counts.get(id) ?? 0
    counts.set(id, before + 1)
    return before
  }
}

class JudgedHistory<Msg> {
  readonly #judge: Judge
  readonly #dialect: Dialect<Msg>
  readonly #verdicts: InputVerdicts

  constructor(judge: Judge, dialect: Dialect<Msg>, verdicts: InputVerdicts) {
    this.#judge = judge
    this.#dialect = dialect
    this.#verdicts = verdicts
  }

  /** The messages with each edit made again and blocked input left out. One of unknown form is judged now. */
  async restore(
    messages: readonly Msg[],
    isVouched: (message: Msg, index: number) => boolean,
  ): Promise<readonly Msg[]> {
    const dialect = this.#dialect
    const repeatsOf = repeatCounter()
    const judged: Msg[] = []
    let followsBlock = false
    for (const [index, message] of messages.entries()) {
      const [spoken] = spokenIn(dialect, [message])
      if (!spoken) {
        // The reply to blocked input is the block's message, which may quote it.
        if (!followsBlock || !isPlainReply(dialect.read([message]))) judged.push(message)
        followsBlock = false
        continue
      }
      const verdict = this.#verdicts.of(spoken, repeatsOf(spoken)) ?? {
        is: isVouched(message, index) ? 'passed' : 'unknown',
      }
      let kept: readonly Msg[] = verdict.is === 'blocked' ? [] : [message]
      if (verdict.is === 'edited') kept = dialect.write(applyEdit(spoken, verdict.messages))
      if (verdict.is === 'unknown') {
        const arrival = { earlier: [...judged], input: kept, joins: true }
        const again = await judgeInput(await this.#judge.openAside(), dialect, arrival)
        await this.note(messages.slice(0, index), kept, again)
        kept = again.input
      }
      followsBlock = kept.length === 0
      judged.push(...(this.#standsAround(kept, messages, index) ? [message] : kept))
    }
    return sameItems(judged, messages) ? messages : judged
  }

  /** Stores what became of `input`, which came after `earlier`. */
  async note(earlier: readonly Msg[], input: readonly Msg[], admitted: Admitted<Msg>): Promise<void> {
    if (admitted.input === input && this.#verdicts.areEmpty) return
    const before = spokenIn(this.#dialect, input)
    const after = spokenIn(this.#dialect, admitted.input)
    const verdictAt = (message: Message, index: number): InputVerdict => {
      if (admitted.blocked !== undefined) return { is: 'blocked' }
      if (input.length === 1) return verdictOf(message, this.#dialect.read(admitted.input))
      // With another number of messages, nothing says which part of the edit comes from this one.
      const isPaired = before.length === after.length && input.length === admitted.input.length
      return isPaired ? verdictOf(message, after.slice(index, index + 1)) : { is: 'unknown' }
    }
    const repeatsOf = repeatCounter()
    for (const message of spokenIn(this.#dialect, earlier)) repeatsOf(message)
    // Changes go first, since a session's first one is what starts its record.
    const noted = before.map((message, index) => [message, repeatsOf(message), verdictAt(message, index)] as const)
    // The framework's own copy of the history will have the edited messages.
    const given = new Set(before.map(digestOf))
    const made = after
      .filter((message) => !given.has(digestOf(message)))
      .map((message) => [message, 0, { is: 'passed' }] as const)
    const changesFirst = noted.toSorted((a, b) => Number(a[2].is === 'passed') - Number(b[2].is === 'passed'))
    for (const [message, repeats, verdict] of [...changesFirst, ...made])
      await this.#verdicts.note(message, repeats, verdict)
  }

  /** An edit may keep a message and add others beside it, which the framework's own copy of the history has already. */
  #standsAround(edited: readonly Msg[], messages: readonly Msg[], index: number): boolean {
    if (edited.length < 2) return false
    const idOf = (message: Msg | undefined) => message && this.#dialect.read([message]).map(digestOf).join()
    const start = index - edited.findIndex((message) => idOf(message) === idOf(messages[index]))
    return start <= index && edited.every((message, at) => idOf(message) === idOf(messages[start + at]))
  }
}

function verdictOf(original: Message, edited: readonly Message[]): InputVerdict {
  if (edited.length === 1 && digestOf(edited[0] as Message) === digestOf(original)) return { is: 'passed' }
  const messages = describeEdit(original, edited)
  return messages ? { is: 'edited', messages } : { is: 'unknown' }
}

const isPlainReply = (messages: readonly Message[]): boolean =>
  messages.length > 0 &&
  messages.every(({ role, content }) => role === 'assistant' && content.every(({ type }) => type === 'text'))
