export type Span = readonly [start: number, end: number]

/**
 * Gives the places of one kind of value. `key` is the JSON key that the text stands under.
 * The built-in ones do a bounded amount of work at each character, which keeps redaction linear.
 */
export type Finder = (text: string, key: string) => Iterable<Span>

/** Not inside a word or a number. The `n` of a written-out `\n` is no part of a word. */
export const START = String.raw`(?:(?<![A-Za-z\d])|(?<=\\[nrt]))`

/** What stands between the groups of a card or an IBAN, as it is typed, pasted from a document or put in a URL. */
export const BETWEEN_GROUPS = String.raw`(?:[\s.\u00ad\u200b\u2010-\u2015\u2212-]{1,3}|[+_/]|%20)`

const CONTEXT_LENGTH = 32

const inWords = (text: string): string => text.replace(/([a-z])([A-Z])/g, '$1 $2')

/**
 * Tests whether one of `words`, and then `gap`, comes just before a place, as in `order no. `.
 * A key such as `orderId` labels the first word of its value.
 */
export function labelled(
  words: string,
  gap: string,
  suffixes = 'id|no|num|number',
): (text: string, start: number, key: string) => boolean {
  const label = new RegExp(`(?<![a-z])(?:${words})s?(?:[ _-]?(?:${suffixes})s?)?(?: is)?${gap}$`, 'i')
  return (text, start, key) => {
    const before = text.slice(Math.max(0, start - CONTEXT_LENGTH), start)
    if (label.test(inWords(before))) return true
    return start <= CONTEXT_LENGTH && /^[\w#-]*$/.test(before) && label.test(inWords(key.slice(-CONTEXT_LENGTH)))
  }
}

/** This label spares a value, so it does not reach past the end of a sentence, or of a line that has no colon. */
export const namedAsId = labelled(
  'order|ord|invoice|inv|tracking|ticket|booking|reservation|reference|ref|sku',
  String.raw`(?:(?<=no|num|ord|inv|ref)\.)?[ \t#="'_-]*(?::[\s#"']*)?`,
)

/** The match of a sticky pattern at one place. */
export function matchAt(pattern: RegExp, text: string, start: number): string | undefined {
  pattern.lastIndex = start
  return pattern.exec(text)?.[0]
}
