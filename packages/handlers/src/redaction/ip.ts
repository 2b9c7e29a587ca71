import { labelled, type Span } from './finder.ts'

const OCTET = String.raw`(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)`
const DOTTED = String.raw`${OCTET}(?:\.${OCTET}){3}`
/** Not inside a word, but it may follow a written-out `\n` or a `%20`. */
const EDGE = String.raw`(?:(?<![a-z\d])|(?<=\\[nrt]|%[\da-f]{2}))`

const V4 = new RegExp(String.raw`${EDGE}(?<!\d\.)${DOTTED}(?![a-z\d]|\.\d)`, 'gi')
const GROUP = String.raw`[\da-f]{0,4}:`
const V6 = new RegExp(
  String.raw`${EDGE}(?<!(?<![a-z\d])${GROUP})(?:${GROUP}){2,8}(?:${DOTTED}|[\da-f]{1,4}|(?<=::))(?![a-z\d]|\.\d)`,
  'gi',
)

const namedAsVersion = labelled(
  'v|ver|version|release|build|firmware|revision|section|clause|chapter|oid',
  String.raw`\.?[ \t:="'_-]*`,
)

/** As in `Chrome/120.0.0.0`, `lib==1.2.3.4`, `lib-1.2.3.4.jar` and `1.2.3.4-beta`. */
function writtenAsVersion(text: string, start: number, end: number): boolean {
  const before = text.slice(Math.max(0, start - 24), start)
  const after = text.slice(end, end + 9)
  if (/(?:(?:^|\s)[A-Z][a-z]\w*\/|[a-z\d][=~>]=|\^)$/.test(before)) return true
  return /^-(?:alpha|beta|rc|dev|snapshot)/i.test(after) || (/[a-z]-$/i.test(before) && /^\.[a-z]/i.test(after))
}

/** Slices such as `a[1::2]`, names such as `Face::add` and fingerprints of eight bytes are valid addresses too. */
function looksLikeV6(written: string, before: string): boolean {
  const isSlice = /^\d*::\d*$/.test(written) && /[\w\])]\[$/.test(before)
  return !isSlice && (written === '::1' || (/\d/.test(written) && /[\da-f]{4}/i.test(written)))
}

export function* findIps(text: string, key: string): Iterable<Span> {
  for (const { 0: written, index } of text.matchAll(V4)) {
    const end = index + written.length
    if (!namedAsVersion(text, index, key) && !writtenAsVersion(text, index, end)) yield [index, end]
  }
  for (const { 0: written, index } of text.matchAll(V6)) {
    const before = text.slice(Math.max(0, index - 2), index)
    if (looksLikeV6(written, before) && URL.canParse(`http://[${written}]`)) yield [index, index + written.length]
  }
}
