// Finds the conversations in the logs. Most are one JSON value, and are handed on as they are read.
import { ReinsError } from '@reins/core'
import { type Conversation, toConversation } from './conversation.ts'
import { type Event, isEvent, isSpoken, isWorthKeeping, readEvents, unwrapEvent } from './formats/claude-code.ts'
import { isConversation, isMessage, readDocument } from './formats/document.ts'
import { Traces } from './formats/otel.ts'
import { type Span, spansIn } from './formats/otlp.ts'
import { type Fields, fields, type Transcript } from './formats/recorded.ts'
import { isMessageFile, isSnapshot, readMessageFiles, readSnapshots } from './formats/strands.ts'
import { type Entry, readLog } from './log-file.ts'
import { type Group, groupsOf } from './log-groups.ts'
import type { Place } from './tally.ts'

/** A conversation, or why there is none at that place. */
export type Found = { readonly place: Place } & (
  | { readonly conversation: Conversation; readonly problem?: undefined }
  | { readonly conversation?: undefined; readonly problem: string }
)

type Part = Event & { readonly file: string }

/** The values of one group of files that are only parts of a conversation. */
class Parts {
  readonly events: Part[] = []
  readonly snapshots: Part[] = []
  readonly messageFiles: Part[] = []
  readonly messages: Part[] = []
  isClaudeCode = false
}

const valuesOf = (parts: readonly Part[]): Fields[] => parts.map(({ value }) => value)

const SESSION_KEYS = ['session', 'conversation', 'chat', 'thread'].flatMap((word) => [`${word}Id`, `${word}_id`])

function sessionOf(row: unknown): unknown {
  const own = fields(row)
  return SESSION_KEYS.map((key) => own[key]).find((id) => id !== undefined && id !== null)
}

const bySession = (parts: readonly Part[]): Iterable<Part[]> =>
  Map.groupBy(parts, ({ value }) => sessionOf(value)).values()

/** Messages that name their session, as a table's rows do. */
function readRows(rows: readonly unknown[]): Transcript {
  return readDocument({ id: sessionOf(rows[0]), principal: fields(rows[0]).principal, messages: rows })
}

const isTableOfSessions = (value: unknown): value is unknown[] =>
  Array.isArray(value) &&
  value.every((row) => isMessage(row) && sessionOf(row) !== undefined) &&
  new Set(value.map(sessionOf)).size > 1

class Finder {
  readonly #handlers: ReadonlySet<string>
  readonly #traces = new Traces()
  readonly #placeOfSpan = new Map<Span, Place>()
  readonly #knownEvents = new Set<unknown>()
  #parts = new Parts()

  constructor(handlers: ReadonlySet<string>) {
    this.#handlers = handlers
  }

  get spanCount(): number {
    return this.#placeOfSpan.size
  }

  #found(place: Place, read: () => Transcript): Found {
    try {
      const conversation = toConversation(read(), this.#handlers)
      return { place: { ...place, conversation: conversation.id ?? place.conversation }, conversation }
    } catch (error) {
      return { place, problem: (error as Error).message }
    }
  }

  /** Whether the value is only a part of a conversation. It is then kept until the rest has been read. */
  #keep(value: Fields, { file, line }: Place, group: Group): boolean {
    if ('messages' in value) return false
    const parts = this.#parts
    const part = { file, line, value }
    const spans = spansIn(value)
    if (spans) {
      for (const span of spans) {
        this.#traces.add(span)
        this.#placeOfSpan.set(span, { file, line })
      }
    } else if (isEvent(value, parts.isClaudeCode)) {
      parts.isClaudeCode = true
      const event = unwrapEvent(value)
      if (isWorthKeeping(event)) parts.events.push({ ...part, value: event })
    } else if (isSnapshot(value) && group.id) parts.snapshots.push(part)
    else if (isMessageFile(value)) parts.messageFiles.push(part)
    else if (isMessage(value)) parts.messages.push(part)
    else return false
    return true
  }

  *inEntries(entries: Iterable<Entry>, file: string, group: Group): Iterable<Found> {
    for (const { line, value, problem } of entries) {
      if (problem) yield { place: { file, line }, problem }
      else yield* this.#inValue(value, { file, line }, group)
    }
  }

  /** One JSON value: a conversation, an array of them, or a part of one. */
  #inValue(value: unknown, place: Place, group: Group): Found[] {
    const isPart = (each: unknown): boolean =>
      isEvent(fields(each)) || isMessageFile(fields(each)) || !!spansIn(fields(each))
    const isSeveral = Array.isArray(value) && (value.length === 0 || value.some(isConversation) || isPart(value[0]))
    if (!isSeveral && isTableOfSessions(value)) {
      return [...Map.groupBy(value, sessionOf).values()].map((rows) => this.#found(place, () => readRows(rows)))
    }
    return (isSeveral ? value : [value]).flatMap((each, index) => {
      const own = isSeveral ? { ...place, conversation: `#${index + 1}` } : place
      const isKept = !(isSeveral && isMessage(each) && !isPart(each)) && this.#keep(fields(each), place, group)
      return isKept ? [] : this.#found(own, () => readDocument(each))
    })
  }

  /** The conversations whose parts a group of files held. */
  atEndOf({ id }: Group): Found[] {
    const { events, snapshots, messageFiles, messages } = this.#parts
    this.#parts = new Parts()
    const found: Found[] = []
    const add = (parts: readonly Part[], read: () => Transcript, first = parts[0]): void => {
      if (first) found.push(this.#found({ file: first.file, line: first.line, conversation: id }, read))
    }
    for (const session of bySession(events)) {
      const first = session.find(({ value }) => isSpoken(value) && !value.isSidechain)
      add(session, () => readEvents(session, this.#knownEvents), first)
    }
    add(snapshots, () => readSnapshots(valuesOf(snapshots)), snapshots.at(-1))
    add(messageFiles, () => readMessageFiles(valuesOf(messageFiles)))
    for (const session of bySession(messages)) add(session, () => readRows(valuesOf(session)))
    return found
  }

  inTraces(): Found[] {
    const found: Found[] = []
    const placeOf = (span: Span): Place => this.#placeOfSpan.get(span) as Place
    const conversations = this.#traces.read((span, problem) => found.push({ place: placeOf(span), problem }))
    for (const { first, transcript } of conversations) found.push(this.#found(placeOf(first), () => transcript))
    return found
  }
}

function nothingIn(log: string, first: Found | undefined): ReinsError {
  const cause = first ? `${first.place.file}:${first.place.line}: ${first.problem}` : `${log}: nothing to replay`
  const advice = 'Give JSON or JSON Lines in a format that `reins-sim replay --help` lists.'
  return new ReinsError('invalid_input', `${cause}. No conversation was found in this log. ${advice}`)
}

/** A batch at a time, to be taken whole before the next. Rejects if a file cannot be opened, or if a log holds no conversation. */
export async function* findConversations(
  logs: readonly string[],
  handlers: ReadonlySet<string>,
  onBytes: (count: number) => void = () => {},
): AsyncGenerator<Iterable<Found>> {
  const finder = new Finder(handlers)
  let traced: string | undefined
  for (const [log, groups] of Map.groupBy(await groupsOf(logs), ({ log }) => log)) {
    const spansBefore = finder.spanCount
    let firstProblem: Found | undefined
    let hasConversation = false
    function* noted(found: Iterable<Found>): Iterable<Found> {
      for (const each of found) {
        if (each.conversation) hasConversation = true
        else firstProblem ??= each
        yield each
      }
    }
    for (const group of groups) {
      for (const file of group.files) {
        for await (const entries of readLog(file, onBytes)) yield noted(finder.inEntries(entries, file, group))
      }
      yield noted(finder.atEndOf(group))
    }
    if (finder.spanCount > spansBefore) traced ??= log
    else if (!hasConversation) throw nothingIn(log, firstProblem)
  }
  if (traced === undefined) return
  const found = finder.inTraces()
  if (!found.some(({ conversation }) => conversation)) throw nothingIn(traced, found[0])
  yield found
}
