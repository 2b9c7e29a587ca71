// Text as a row of words and signs, so that a value is found only whole: `bob@x.com` is not in `jim.bob@x.com.au`.

/** Each piece has a space on both sides. A tab in place of a space says that no value starts or ends there. */
export type Row = string

/** Longer text is not read, and so neither vouches for a value nor is vouched for. */
export const MAX_LENGTH = 1_000_000

/** These scripts put no space between a word and an address, so each of their characters stands alone. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\u3001-\u303f\uff01-\uff0f\uff1a-\uff1f`
const SEPARATORS = String.raw`,;|"<>“”„«»\x60${UNSPACED}`
/** A number with commas between its thousands, a run without separators, or one separator. */
const CHUNK = new RegExp(
  String.raw`\p{Sc}?\d{1,3}(?:,\d{3}){1,4}(?!,?\d)[^\s${SEPARATORS}]*|[^\s${SEPARATORS}]+|\S`,
  'gu',
)
/** Signs that prose puts before and after a word. Any other sign, and any sign inside, is a part of the word. */
const OPENING = /[([{'‘#¿¡\p{Sc}]/u
const CLOSING = /[)\]}'’.!?:…]/

/** An account, card or phone number in groups. */
const GROUPS = /(?<![\p{L}\d])(?:\+?\d{1,6}|[a-z]{2}\d\d(?: [a-z]{4})?)(?: \d{1,6}){2,12}(?![\p{L}\d])/gu
const PATH_START = String.raw`(?:[/~\\]|\.\.?[/\\]|[a-z]:\\|[a-z\d]{1,20}://)`
/** A path in quotes. */
const QUOTED_PATH = new RegExp(String.raw`(["'\x60])${PATH_START}[^"'\x60\n]{0,500}\1`, 'g')
/** A space in a path that goes on after the next word. */
const SPACE_IN_PATH = /(?<=[/\\][^\s/\\]{1,100}[^\s/\\,;.]) (?=[^\s/\\:]{1,100}[/\\])/g
const WHOLE_PATH = new RegExp(`^${PATH_START}[^\n]*$`, 'i')

/** A character that only looks like a letter, as the Kelvin sign does, must not become that letter. */
const lowerCase = (text: string): string =>
  text.replace(/\p{Lu}/gu, (letter) => (letter.toLowerCase().toUpperCase() === letter ? letter.toLowerCase() : letter))

const joined = (text: string): string => text.replaceAll(' ', '\t')

/** A chunk as its opening signs, its word and its closing signs, with a space between each two. */
function withSignsApart(chunk: string): string {
  let [start, end] = [0, chunk.length]
  while (start < end && OPENING.test(chunk.charAt(start))) start++
  while (start < end && CLOSING.test(chunk.charAt(end - 1))) end--
  return [...chunk.slice(0, start), chunk.slice(start, end), ...chunk.slice(end)].filter(Boolean).join(' ')
}

const piecesOf = (text: string): string => (text.match(CHUNK) ?? []).map(withSignsApart).join(' ')

/** The row of a value that is looked for. */
export const rowOf = (text: string): Row => (text.length > MAX_LENGTH ? '' : ` ${piecesOf(lowerCase(text))} `)

/** Other ways to read one word: without a label, a link's text or emphasis, or as a plain number. */
const READINGS = [
  /^(?:[a-z_]+[:=#]|no\.(?=\d))([^:=/\\][^:=]*)$/,
  /^[^\]]*\]\((.+)$/,
  /^\*{1,2}([^*]+)\*{1,2}$/,
  /^(.+)['’]s$/,
  /^([\d.]+)\p{Sc}$/u,
]

function readingsOf(word: string): string[] {
  if (/^[\d,]{1,19}(\.\d+)?$/.test(word) && /\d[,.]/.test(word)) return [String(Number(word.replaceAll(',', '')))]
  return READINGS.flatMap((reading) => reading.exec(word)?.[1] ?? [])
}

/** The row of a text in which values are looked for. `isField` says that the text is one value of some JSON. */
export function rowOfSource(text: string, isField = false): Row {
  if (text.length > MAX_LENGTH) return ''
  const plain = lowerCase(text).replaceAll('\t', '\n')
  const marked =
    isField && WHOLE_PATH.test(plain)
      ? joined(plain)
      : plain.replace(GROUPS, joined).replace(QUOTED_PATH, joined).replace(SPACE_IN_PATH, joined)
  const row = marked.split('\t').map(piecesOf).filter(Boolean).join('\t')
  const readings = row.split(' ').flatMap(readingsOf)
  return [row, ...new Set(readings)].map((each) => ` ${each} `).join('')
}

/** Whether a value stands whole in a source. */
export function holds(source: Row, value: Row): boolean {
  const flat = source.replaceAll('\t', ' ')
  for (let at = flat.indexOf(value); at >= 0 && value !== ''; at = flat.indexOf(value, at + 1)) {
    if (source[at] === ' ' && source[at + value.length - 1] === ' ') return true
  }
  return false
}

/** A value of signs alone, such as `*` or `/`, is in too many texts by chance. */
export const hasWord = (row: Row): boolean => /[\p{L}\p{N}]/u.test(row)
