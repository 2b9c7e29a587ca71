// A tool's arguments or result as a row of words. No match can run from one key or value into the next.
import { MAX_LENGTH, type Row, rowOfSource } from './words.ts'

/** Parsing would round a long number, so JSON is read piece by piece. */
const JSON_PIECE = /"(?:[^"\\]|\\.)*"|[^\s"{}[\]:,]+/g

function isJsonText(text: string): boolean {
  try {
    return text.length <= MAX_LENGTH && /^\s*[[{]/.test(text) && typeof JSON.parse(text) === 'object'
  } catch {
    return false
  }
}

/** It reads JSON that is held in text too. What repeats, as keys do, is given once. */
export function rowOfJson(value: unknown, isField = false): Row {
  const text = typeof value === 'string' ? value : (JSON.stringify(value) ?? '')
  if (!isJsonText(text)) return rowOfSource(text, isField)
  const pieces = [...new Set(text.match(JSON_PIECE))]
  return pieces.map((piece) => rowOfJson(piece[0] === '"' ? JSON.parse(piece) : piece, true)).join('')
}
