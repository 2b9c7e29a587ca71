// Tells the characters that could mislead a reader from those that ordinary text needs.
import { visible } from '@reins/core'

export interface Piece {
  /** A `direction` mark is ordinary in right-to-left text, but could reorder numbers if it were obeyed. */
  readonly kind: 'plain' | 'unseen' | 'look-alike' | 'direction'
  readonly text: string
}

const PICTURE = String.raw`\p{Extended_Pictographic}[\ufe0e\ufe0f]?\p{Emoji_Modifier}?`
const ORDINARY = RegExp(
  [
    // The flags of England, Scotland and Wales
    String.raw`\u{1f3f4}\u{e0067}\u{e0062}[\u{e0061}-\u{e007a}]{3}\u{e007f}`,
    String.raw`${PICTURE}(?:\u200d${PICTURE})*`,
    String.raw`[#*\d]\ufe0f\u20e3`,
    // One joiner, in the scripts that are spelled with them: Arabic, Syriac, and those of South and South-East Asia
    String.raw`(?<=[\u0600-\u0dff\u1000-\u109f\u1780-\u17ff])[\u200c\u200d]`,
    String.raw`\r\n|[\n\t\u00a0\u2002-\u2009\u202f\u205f\u3000]`,
  ].join('|'),
  'gu',
)
const DIRECTION_MARK = /(?<![\w@.])[\u200e\u200f\u061c]|[\u200e\u200f\u061c](?![\w@])/g
const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}\p{sc=Adlam}]/u

/** Chinese and Japanese put no space around an address. */
const WORD = /[^\s\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\u3001\u3002]+/gu
const ADDRESS = /@|:\/\/|[\p{L}\d]\.\p{L}{2}/u
const LABEL = /[\p{L}\p{N}]+/gu
/** The scripts with letters that pass for Latin ones. Mu is left out, for units such as μm. */
const NEAR_LATIN = /(?!μ)[\p{sc=Cyrillic}\p{sc=Greek}\p{sc=Armenian}\p{sc=Cherokee}\p{sc=Lisu}\p{sc=Coptic}]/gu
/** A name made of nothing but letters that cannot be told from Latin ones. */
const TWINS = /^[\dаеорсухіјѕԁԛԝӏһАВЕКМНОРСТХІЈЅοναιρΑΒΕΖΗΙΚΜΝΟΡΤΥΧօսոհ]+$/u
/** Latin's own: the dotless i and j, phonetic letters, small capitals, and other hyphens and slashes. */
const LATIN_TWINS = /[\u0131\u0237\u01c0\u0250-\u02af\u1d00-\u1d2b\u2010-\u2012\u2212\u2044\u2215]/u

/** Where a word has look-alikes. In prose a foreign letter does no harm, so only an address or a lone word counts. */
function lookAlikesIn(word: string, isAlone: boolean): number[] {
  const isAddress = ADDRESS.test(word.normalize('NFKC'))
  if (!isAddress && !isAlone) return []
  const foreign = [...word.matchAll(LABEL)].flatMap(({ 0: label, index }) => {
    const passes = /[a-z]/i.test(label) || (isAddress && TWINS.test(label) && /[a-z]/i.test(word))
    return passes ? [...label.matchAll(NEAR_LATIN)].map((letter) => index + letter.index) : []
  })
  const isVariant = (character: string): boolean =>
    LATIN_TWINS.test(character) || /^[\w@./-]$/.test(character.normalize('NFKC'))
  const variants = isAddress ? [...word.matchAll(/[^ -~]/gu)].filter(([character]) => isVariant(character)) : []
  return [...foreign, ...variants.map(({ index }) => index)]
}

export function piecesOf(text: string): Piece[] {
  if (/^[\n -~]*$/.test(text)) return [{ kind: 'plain', text }]
  const kinds = new Array<Piece['kind'] | undefined>(text.length)
  for (const { 0: run, index } of text.matchAll(ORDINARY)) kinds.fill('plain', index, index + run.length)
  if (RIGHT_TO_LEFT.test(text)) for (const { index } of text.matchAll(DIRECTION_MARK)) kinds[index] = 'direction'
  const trimmed = text.trim()
  for (const { 0: word, index } of text.matchAll(WORD)) {
    for (const at of lookAlikesIn(word, word === trimmed)) kinds[index + at] = 'look-alike'
  }

  const pieces: { kind: Piece['kind']; text: string }[] = []
  let index = 0
  for (const character of text) {
    const kind = kinds[index] ?? (visible(character) === character ? 'plain' : 'unseen')
    const last = pieces.at(-1)
    if (last?.kind === kind) last.text += character
    else pieces.push({ kind, text: character })
    index += character.length
  }
  return pieces
}

export const codePoint = (character: string): string =>
  `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`

export const hasRightToLeft = (text: string): boolean => RIGHT_TO_LEFT.test(text)

/** A browser goes by the first letter, which misreads an Arabic or Hebrew sentence that starts with a Latin name. */
export function isMostlyRightToLeft(text: string): boolean {
  if (!RIGHT_TO_LEFT.test(text)) return false
  const words = text.split(/\s+/).filter((word) => /\p{L}/u.test(word))
  return words.filter((word) => RIGHT_TO_LEFT.test(word)).length * 2 > words.length
}
