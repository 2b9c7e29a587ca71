import { resolve } from 'node:path'
import type { Observer } from '@reins/core'
import { appendFileSync, closeSync, fstatSync, openSync, readSync } from '../builtins.ts'
import { checkOptions, FUNCTION, isFunction, isRecord, type Rule, refuse, TEXT } from '../options.ts'
import { warn } from '../warning.ts'
import { AUDIT, type AuditOptions, entryMaker, jsonLine } from './entry.ts'

interface Stream {
  write(line: string, done: (error?: Error | null) => void): unknown
}

export interface JsonLinesAuditOptions extends AuditOptions {
  /** A file to append to, or a stream such as `process.stdout`. */
  readonly to: string | Stream
  /** Gets each line that could not be written. By default it goes into a process warning. */
  readonly onFailure?: (error: unknown, line: string) => void
}

const OWNER_ONLY = 0o600
const TO: Rule = [
  (to) => TEXT[0](to) || (isRecord(to) && isFunction(to.write)),
  'the path of a file, or a writable stream',
  'required',
]

/** A crash or a full disk can leave half a line, which would spoil the next. */
function endLastLine(path: string): void {
  const file = openSync(path, 'a+', OWNER_ONLY)
  try {
    const { size } = fstatSync(file)
    const last = Buffer.from('\n')
    if (size > 0) readSync(file, last, 0, 1, size - 1)
    if (last.toString() !== '\n') appendFileSync(file, '\n')
  } finally {
    closeSync(file)
  }
}

/** Synchronous, so that a verdict is in the file before its tool starts. Opening it each time follows a rotation. */
function fileStream(path: string): Stream {
  try {
    endLastLine(path)
  } catch (error) {
    refuse('jsonLinesAudit', `cannot append to ${path} (${(error as Error).message}). Check its folder and permissions`)
  }
  let whole = true
  return {
    write(line) {
      if (!whole) endLastLine(path)
      whole = false
      appendFileSync(path, line, { mode: OWNER_ONLY })
      whole = true
    },
  }
}

function warnOfFailure(error: unknown, line: string): void {
  const message = `jsonLinesAudit could not write a record: ${String(error)}`
  warn('REINS_AUDIT_FAILED', message, { cause: error, detail: line.trimEnd() })
}

/**
 * An observer for `onDecision` that writes a line for each verdict and outcome. A new file is readable by its owner
 * only, and can be rotated by renaming it. A verdict is in the file before its tool starts. A stream needs its own
 * `error` listener. A blocked call's arguments are never written: those of a rejected one are in the `paused` line with
 * its `approvalId`.
 */
export function jsonLinesAudit(options: JsonLinesAuditOptions): Observer {
  checkOptions('jsonLinesAudit', options, { to: TO, ...AUDIT, onFailure: FUNCTION })
  const { to, onFailure = warnOfFailure } = options
  const stream = typeof to === 'string' ? fileStream(resolve(to)) : to
  const entryOf = entryMaker(options)
  return (record) => {
    const line = `${jsonLine(entryOf(record))}\n`
    try {
      stream.write(line, (error) => error && onFailure(error, line))
    } catch (error) {
      onFailure(error, line)
    }
  }
}
