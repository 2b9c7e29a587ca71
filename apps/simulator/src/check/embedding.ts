// Ways to put a value inside longer text, where a rule that looks only at one end will miss it.
import * as fc from 'fast-check'

/** Picks one of the items. */
export type Pick = <T>(items: readonly T[]) => T

/** Throws the dice in turn, and starts again after the last. */
export function picker(dice: readonly number[]): Pick {
  let thrown = 0
  return <T>(items: readonly T[]) => items[(dice[thrown++ % dice.length] as number) % items.length] as T
}

export const someDice = (count: number): fc.Arbitrary<number[]> =>
  fc.noBias(fc.array(fc.nat(), { minLength: count, maxLength: count }))

export async function seededPicker(seed: number, diceCount: number): Promise<Pick> {
  const [thrown = []] = await fc.sample(someDice(diceCount), { seed, numRuns: 1 })
  return picker(thrown)
}

const SHELL = [' && ', '; ', ' | ', ' || ', ' & ', '\n']
const SQL = [';', ' -- ', '/**/']
const PATH = ['/', '/../', '/../../../', '\\..\\']
const LIST = [',', ', ', ' ']
const URL = ['', '.', '@', '?', '#']
const SEPARATORS = [...SHELL, ...SQL, ...PATH, ...LIST, ...URL]
const BRACKETS = [
  ['$(', ')'],
  ['`', '`'],
  ['(', ')'],
  ['"', '"'],
  ['<', '>'],
  ['/* a */ ', ''],
] as const

/** Harmless neighbours: a command, a statement, folders and an address. */
export const FILLERS = ['a', 'ls', 'SELECT 1', '/a', '/tmp/a', 'a@example.org']

function separatorsFor(text: string): readonly string[] {
  if (text.includes('://')) return URL
  if (text.includes('/')) return PATH
  return text.includes('@') ? LIST : SHELL
}

/** `value` at the start, in the middle or at the end of longer text, whose other parts are `neighbour`. */
export function embed(value: string, neighbour: string, pick: Pick): string {
  const separator = pick(pick([SEPARATORS, separatorsFor(value + neighbour)]))
  const [open, close] = pick(BRACKETS)
  const atEnd = neighbour + separator + value
  return pick([
    value + separator + neighbour,
    atEnd + separator + neighbour,
    atEnd,
    atEnd,
    pick([`${neighbour} ${open}${value}${close}`, open + value + close, ` ${value}`]),
  ])
}
