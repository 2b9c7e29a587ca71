import { labelled, namedAsId, type Span, START } from './finder.ts'

const NINE_DIGITS = new RegExp(
  String.raw`${START}(?<!\d[.-])\d{3}([ .\u2010-\u2013-]?)\d{2}\1\d{4}(?![A-Za-z\d]|[.-]\d)`,
  'g',
)
/** With dashes, and with no group that is never issued. */
const AS_ISSUED = /^(?!000|666|9)\d{3}[\u2010-\u2013-](?!00)\d{2}.(?!0000)/

const namedAsSsn = labelled('ssn|ss(?= ?#)|social[ _-]?security', String.raw`[\s:#="'_.()?-]*`)

/** Social Security numbers of the United States. */
export function* findSsns(text: string, key: string): Iterable<Span> {
  for (const { 0: written, index } of text.matchAll(NINE_DIGITS)) {
    if (namedAsSsn(text, index, key) || (AS_ISSUED.test(written) && !namedAsId(text, index, key))) {
      yield [index, index + written.length]
    }
  }
}
