// Text as a row of words and signs, so that a value is found only whole: `bob@x.com` is not in `jim.bob@x.com.au`.
import { hash } from 'node:crypto'

/** Each piece has a space on both sides, so `includes` finds only whole pieces. */
export type Row = string

/** These scripts put no space between a word and an address, so each of their characters stands alone. */
const UNSPACED = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]`
const LETTERS = String.raw`(?:(?!${UNSPACED})[\p{L}\p{N}\p{M}_/\\~])+`
/** Signs that join what is on both sides of them into one address, id, path or number. */
const JOINT = String.raw`[.@+\-'%&?#]+|:(?=[/\\])|(?<=\d|\.[a-z]{2,24}):(?=\d)|(?<=\d),(?=\d{3}(?!\d))`
const PIECE = new RegExp(String.raw`(?:(?<!\.)\.+)?${LETTERS}(?:(?:${JOINT})${LETTERS})*|\S`, 'gu')

/** A character that only looks like a letter, as the Kelvin sign does, must not become that letter. */
const lowerCase = (text: string): string =>
  text.replace(/\p{Lu}/gu, (letter) => (letter.toLowerCase().toUpperCase() === letter ? letter.toLowerCase() : letter))

/** Longer text is not read, and so neither vouches for a value nor is vouched for. */
const MAX_LENGTH = 1_000_000

export const rowOf = (text: string): Row =>
  text.length > MAX_LENGTH ? '' : ` ${(lowerCase(text).match(PIECE) ?? []).join(' ')} `

/** A value of signs alone, such as `*` or `/`, is in too many texts by chance. */
export const hasWord = (row: Row): boolean => /[\p{L}\p{N}]/u.test(row)

export const textOf = (value: unknown): string => String(value instanceof Date ? value.toJSON() : value)

/** Parsing would round a long number, so JSON is read piece by piece. */
const JSON_PIECE = /"(?:[^"\\]|\\.)*"|[^\s"{}[\]:,]+/g

/** The keys and the values of JSON, also of JSON held in text. No match can run from one into the next. */
export function rowOfJson(value: unknown): Row {
  const text = typeof value === 'string' ? value : (JSON.stringify(value) ?? '')
  if (text.length > MAX_LENGTH || !isJsonText(text)) return rowOf(text)
  return (text.match(JSON_PIECE) ?? []).map((piece) => rowOfJson(piece[0] === '"' ? JSON.parse(piece) : piece)).join('')
}

function isJsonText(text: string): boolean {
  try {
    return /^\s*[[{]/.test(text) && typeof JSON.parse(text) === 'object'
  } catch {
    return false
  }
}

/** 66 bits, which is too many for anyone to make up a word that passes for another. */
export const DIGEST_LENGTH = 11

export const digestOf = (text: string, salt: string): string =>
  hash('sha256', JSON.stringify([salt, text]), 'base64').slice(0, DIGEST_LENGTH)

/** The same row with a digest for each piece, so that it can be stored and holds no text. */
export const digested = (row: Row, salt: string): Row => row.replace(/\S+/g, (piece) => digestOf(piece, salt))
