// Text as a row of words and signs, so that a value is found only whole: `bob@x.com` is not in `jim.bob@x.com.au`.
import { hash } from 'node:crypto'
import { isRecord } from '../options.ts'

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

export const rowOf = (text: string): Row => ` ${(lowerCase(text).match(PIECE) ?? []).join(' ')} `

/** A value of signs alone, such as `*` or `/`, is in too many texts by chance. */
export const hasWord = (row: Row): boolean => /[\p{L}\p{N}]/u.test(row)

export const textOf = (value: unknown): string => (value instanceof Date ? value.toJSON() : String(value))

/** The keys and the values of JSON, also of JSON held in text. No match can run from one into the next. */
export function rowOfJson(value: unknown): Row {
  if (Array.isArray(value)) return value.map(rowOfJson).join('')
  if (isRecord(value) && !(value instanceof Date)) return rowOfJson(Object.entries(value))
  if (value === null || value === undefined) return ''
  return typeof value === 'string' ? rowOfJsonText(value) : rowOf(textOf(value))
}

/** Parsing would round a long number, so its strings are decoded one by one. */
const JSON_PIECE = /"(?:[^"\\]|\\.)*"|[^\s"{}[\]:,]+/g

function rowOfJsonText(text: string): Row {
  if (!isJsonText(text)) return rowOf(text)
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
