import { isUtf8 } from 'node:buffer'
import { createReadStream } from 'node:fs'
import { ReinsError } from '@reins/core'

/** One JSON value of a log, or why the text at that line is none. */
export type Entry = { readonly line: number; readonly value?: unknown; readonly problem?: string }

const NEWLINE = 0x0a
/** Each read wakes another thread, which costs as much as parsing a few conversations. */
const READ_BYTES = 256 * 1024

/** The lines that each read completes. Not `readline`, which also breaks at U+2028, which JSON allows in strings. */
async function* lines(file: string, onBytes: (count: number) => void): AsyncGenerator<Buffer[]> {
  let pieces: Buffer[] = []
  try {
    for await (const chunk of createReadStream(file, { highWaterMark: READ_BYTES }) as AsyncIterable<Buffer>) {
      onBytes(chunk.length)
      const complete: Buffer[] = []
      let start = 0
      for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
        const piece = chunk.subarray(start, end + 1)
        complete.push(pieces.length ? Buffer.concat([...pieces, piece]) : piece)
        pieces = []
        start = end + 1
      }
      if (start < chunk.length) pieces.push(chunk.subarray(start))
      yield complete
    }
  } catch (cause) {
    throw new ReinsError('invalid_input', `${file}: cannot read this log: ${(cause as Error).message}`, { cause })
  }
  if (pieces.length) yield [Buffer.concat(pieces)]
}

/** Gives nothing for a blank line. */
function parse(bytes: Buffer, line: number): Entry | undefined {
  if (!isUtf8(bytes)) return { line, problem: 'not UTF-8 text; save the log as UTF-8' }
  try {
    // `trim` also takes a byte-order mark.
    const text = bytes.toString().trim()
    return text ? { line, value: JSON.parse(text) } : undefined
  } catch (error) {
    const { message } = error as Error
    if (message.includes('after JSON') && /\r[^\r\n]/.test(bytes.toString())) {
      return { line, problem: 'lines end in a lone carriage return; save the log with LF or CRLF line ends' }
    }
    const within = Number(/\(line (\d+) column \d+\)$/.exec(message)?.[1] ?? 1)
    return {
      line: line + within - 1,
      problem: `not valid JSON: ${message.replace(/ \(line \d+ column \d+\)$/, '').replace(/\s+/g, ' ')}`,
    }
  }
}

/** A broken first line of JSON Lines must not be taken for the start of a document, or it would hide all the others. */
function opensDocument(file: string, firstLine: string): boolean {
  return /^[[{\s]+$/.test(firstLine) || (!/\.(jsonl|ndjson)$/i.test(file) && /[[{,]\s*$/.test(firstLine))
}

/**
 * Streams JSON Lines, a batch at a time. Take all of a batch before the next: a line is parsed only as it is taken, so
 * that few values are alive at once. A JSON document that spans lines is read whole, and is one entry.
 */
export async function* readLog(file: string, onBytes: (count: number) => void): AsyncGenerator<Iterable<Entry>> {
  let document: Buffer[] | undefined
  let firstLine = 0
  let line = 0
  function* entriesIn(batch: readonly Buffer[]): Iterable<Entry> {
    for (const bytes of batch) {
      if (document) {
        document.push(bytes)
        continue
      }
      const entry = parse(bytes, ++line)
      if (!entry) continue
      firstLine ||= line
      if (line === firstLine && entry.problem && opensDocument(file, bytes.toString())) document = [bytes]
      else yield entry
    }
  }
  for await (const batch of lines(file, onBytes)) yield entriesIn(batch)
  const whole = document && parse(Buffer.concat(document), firstLine)
  if (whole) yield [whole]
}
