import { countrySpecs, isValidIBAN } from 'ibantools'
import { BETWEEN_GROUPS, matchAt, type Span, START } from './finder.ts'

const STARTS = new RegExp(String.raw`${START}[A-Za-z]{2}(?= ?\d{2})`, 'g')

const SHAPES = new Map(
  Object.entries(countrySpecs).flatMap(([country, { chars }]) =>
    chars
      ? [
          [
            country,
            new RegExp(`(?:[A-Za-z\\d]${BETWEEN_GROUPS}?){${chars - 1}}[A-Za-z\\d](?![A-Za-z\\d])`, 'y'),
          ] as const,
        ]
      : [],
  ),
)

export function* findIbans(text: string): Iterable<Span> {
  for (const { 0: start, index } of text.matchAll(STARTS)) {
    const shape = SHAPES.get(start.toUpperCase())
    const written = shape && matchAt(shape, text, index)
    if (written && isValidIBAN(written.replace(/%20|[\W_]/g, '').toUpperCase())) yield [index, index + written.length]
  }
}
