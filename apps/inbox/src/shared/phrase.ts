// A sentence that keeps our own words apart from other people's, so that the page can stop theirs from reordering it.

export type Phrase = readonly (string | { readonly text: string } | { readonly value: unknown })[]

/** What is put into the template is someone else's text, or another phrase. */
export function say(own: TemplateStringsArray, ...inserted: (string | Phrase)[]): Phrase {
  return own.flatMap((words, i): Phrase => {
    const next = inserted[i] ?? []
    return [words, ...(typeof next === 'string' ? [{ text: next }] : next)]
  })
}

/** A JSON value, shown so that "80" can be told from 80. */
export const quoted = (value: unknown): Phrase => (value === undefined ? ['nothing'] : [{ value }])

export const joined = (phrases: readonly Phrase[], between: string): Phrase =>
  phrases.flatMap((phrase, i) => (i > 0 ? [between, ...phrase] : phrase))

export function plain(phrase: Phrase): string {
  const show = (value: unknown): string => (typeof value === 'string' ? `"${value}"` : JSON.stringify(value))
  return phrase
    .map((part) => (typeof part === 'string' ? part : 'text' in part ? part.text : show(part.value)))
    .join('')
}
