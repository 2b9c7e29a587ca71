import type { Finder } from './finder.ts'

export type Scrub = (text: string, key: string) => string

/** A replacement can uncover a value that touched it. Scrubbed text must stay as it is, or judging again would deny. */
const MAX_PASSES = 4

/** Replaces what each finder finds by `[its name]`. Finds that overlap become one, named for the first. */
export function scrubber(finders: readonly (readonly [name: string, find: Finder])[]): Scrub {
  function pass(text: string, key: string): string {
    const spans = finders.flatMap(([name, find]) =>
      Array.from(find(text, key), ([start, end]) => ({ start, end, name })),
    )
    let scrubbed = ''
    let done = 0
    for (const { start, end, name } of spans.sort((a, b) => a.start - b.start || b.end - a.end)) {
      if (start >= done) scrubbed += `${text.slice(done, start)}[${name}]`
      done = Math.max(done, end)
    }
    return scrubbed + text.slice(done)
  }
  return (text, key) => {
    let current = text
    for (let passes = 0; passes < MAX_PASSES; passes++) {
      const next = pass(current, key)
      if (next === current) break
      current = next
    }
    return current
  }
}

/** `names` are those of all the placeholders, inside which a pattern finds nothing. */
export function patternFinder(pattern: RegExp, names: readonly string[]): Finder {
  const everywhere = new RegExp(pattern, `${pattern.flags.replace(/[gy]/g, '')}g`)
  const placeholders = new RegExp(`\\[(?:${names.join('|')})\\]`, 'g')
  return function* (text) {
    const taken = text.matchAll(placeholders)
    let next = taken.next().value
    for (const { 0: found, index } of text.matchAll(everywhere)) {
      const end = index + found.length
      while (next && next.index + next[0].length < end) next = taken.next().value
      if (found && !(next && next.index <= index)) yield [index, end]
    }
  }
}
