// Whether an argument names the file, or other thing, that a word of a deny rule names.
import { type Arg, mayBe } from './words.ts'

/** `./Build//x/../` is `build`. Letter case is dropped, as macOS and Windows drop it. */
function tidy(path: string): string {
  const names: string[] = []
  for (const name of path.toLowerCase().split('/')) {
    if (name === '..' && names.length > 0 && names.at(-1) !== '..') names.pop()
    else if (name !== '' && name !== '.') names.push(name)
  }
  return path.startsWith('/') ? `/${names.join('/')}` : names.join('/') || path.slice(0, 1)
}

/** The same path in another spelling, or in another folder. */
export const isPath = (value: string, word: string): boolean => `/${tidy(value)}`.endsWith(`/${tidy(word)}`)

/** Puts a slash around each name in words such as `pod/x`, `HEAD:main`, `+main`, `--file=.env` and `-f.env`. */
const fenced = (value: string): string => `/${value.replace(/^-\w|[:,=+@]/g, '/')}/`

/** Compares only the text before the first wildcard or brace and after the last, so it errs towards a match. */
function mayExpandTo(pattern: string, name: string): boolean {
  const fixed = pattern.split(/[*?[\]{}]/)
  return fixed.length > 1 && name.startsWith(fixed[0] ?? '') && name.endsWith(fixed.at(-1) ?? '')
}

/** The argument holds the last name of the word's path, or could once it is expanded. */
export function mayBePath(arg: Arg, word: string): boolean {
  const value = arg.value.toLowerCase()
  const path = tidy(word)
  const name = path.slice(path.lastIndexOf('/') + 1)
  // `/` and `.` have no name to look for, but `/*` and `./*` mean much the same.
  if (/^\.*$/.test(name)) return !arg.known && path.startsWith(tidy(arg.start))
  if (fenced(value).includes(fenced(name)) || value.split('/').includes(name)) return true
  if (arg.known) return false
  // A variable, or braces around a slash, can hold any part of a path.
  const inBraces = value.slice(value.indexOf('{'), value.lastIndexOf('}') + 1)
  if (mayBe(arg, word) || /[$`]/.test(value) || inBraces.includes('/')) return true
  return value.split('/').some((pattern) => mayExpandTo(pattern, name))
}
