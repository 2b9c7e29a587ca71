// What a search matches. The server filters by this, and the page marks by it.

/** A row's ages, which someone may copy with the rest of it. */
const AGE = /\b(?:\d+ (?:s|min|h|days) (?:ago|left)|just now)\b/g
/** A UUID, or a whole word of hex digits. */
const HEX_WORD = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|(?<![\da-z])(?:0x)?[\da-f]{12,}(?![\da-z])/gi
/** A shorter word would be found in some id by chance. */
const ID_WORD_LENGTH = 8

/** A long number, or an IBAN such as DE89…, has no letter after a figure. */
const blankIfId = (word: string): string => (/\d[a-f-]/i.test(word) ? ' '.repeat(word.length) : word)

export const wordsOf = (search: string): string[] => [...new Set(search.replace(AGE, ' ').match(/\S+/g))]

/** Where a word occurs, whatever its letter case. */
export function placesOf(word: string, text: string): [start: number, end: number][] {
  const pattern = RegExp(word.replace(/[$()*+./?[\\\]^{|}]/g, '\\$&'), 'giu')
  if (text.search(pattern) < 0) return []
  const searched = word.length < ID_WORD_LENGTH ? text.replace(HEX_WORD, blankIfId) : text
  return [...searched.matchAll(pattern)].map(({ 0: found, index }) => [index, index + found.length])
}

export function holdsAll(words: readonly string[], texts: readonly string[]): boolean {
  const all = texts.join('\n').normalize()
  return words.every((word) => placesOf(word.normalize(), all).length > 0)
}
