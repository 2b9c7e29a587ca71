// The validator compiles every pattern with the `u` flag, which refuses much that is valid without it, such as `\_`.

const ESCAPE = String.raw`\\(?:[pP]\{[^}]*\}|[pP][LMNPSZC]|[ux]\{[\da-fA-F]+\}|u[\da-fA-F]{4}|x[\da-fA-F]{2}|c[a-zA-Z]|k<[^>]*>|.)`
const POSIX = String.raw`\[:[a-z]+:\]`
const TOKEN = new RegExp(String.raw`${ESCAPE}|\[(?:${POSIX}|\\.|[^\]\\])*\]|\{\d+(?:,\d*)?\}|\(\?P<|.`, 'gsu')
const CLASS_TOKEN = new RegExp(`${ESCAPE}|(?!^)${POSIX}|.`, 'gsu')
/** An escaped letter, such as `\h` or `\Q`, may have a meaning in another language. Punctuation stands for itself. */
const IDLE_ESCAPE = /^\\[^\dA-Za-z]$/u
const ESCAPE_OR_POSIX = new RegExp(`${ESCAPE}|(?!^)${POSIX}`, 'gsu')
const SET_ESCAPE = /^(?:\\[dDsSwWpP]|\[:)/
/** Python's and Ruby's words, and characters that may stand alone only without the flag. */
const RESPELT: Readonly<Record<string, string>> = {
  '\\A': '^',
  '\\Z': '$',
  '\\z': '$',
  '(?P<': '(?<',
  '{': '\\{',
  '}': '\\}',
  ']': '\\]',
}
/** As Go and Rust read them. */
const POSIX_CLASSES: Readonly<Record<string, string>> = {
  '[:alnum:]': '0-9A-Za-z',
  '[:alpha:]': 'A-Za-z',
  '[:ascii:]': '\\x00-\\x7f',
  '[:blank:]': '\\t ',
  '[:cntrl:]': '\\x00-\\x1f\\x7f',
  '[:digit:]': '0-9',
  '[:graph:]': '!-~',
  '[:lower:]': 'a-z',
  '[:print:]': ' -~',
  '[:punct:]': '!-/:-@\\[-`{-~',
  '[:space:]': '\\t-\\r ',
  '[:upper:]': 'A-Z',
  '[:word:]': '\\w',
  '[:xdigit:]': '0-9A-Fa-f',
}

function compiles(pattern: string): boolean {
  try {
    new RegExp(pattern, 'u')
    return true
  } catch {
    return false
  }
}

/** Whether JavaScript without the flag and other languages would each read the pattern, but differently. */
function isAmbiguous(pattern: string): boolean {
  const tokens: string[] = pattern.match(TOKEN) ?? []
  const classes = tokens.filter((token) => token[0] === '[').map((token) => token.replace(ESCAPE_OR_POSIX, 'x'))
  // In `[^]]` and `[a-z-[b]]`, the first `]` ends the class only for JavaScript.
  const endsElsewhere = classes.some((text) => /^\[\^?\]/.test(text) || (text.includes('[', 1) && tokens.includes(']')))
  const combinesSets = classes.some((text) => /&&|--|~~/.test(text))
  const rest = tokens.map((token) => (token[0] === '[' || /^\\[^<>bB]/.test(token) ? 'x' : token)).join('')
  // Repeats such as `{,3}` and `{1, 3}`, and Rust's word boundaries.
  const hasForeignSyntax = /\{(?!\d+,?\d*\})[\d\s,]+\}|\\[<>]|\\[bB]\{/.test(rest)
  return endsElsewhere || combinesSets || hasForeignSyntax
}

/** A pattern that means the same under the `u` flag. One whose meaning is not sure stays as the flag refuses it. */
export function unicodePattern(pattern: string): string {
  if (compiles(pattern) || isAmbiguous(pattern)) return pattern
  // Flags at the start become a group with flags, which Node reads from version 23.
  const [, flags, rest = ''] = /^\(\?([ims]+)\)(.*)$/s.exec(pattern) ?? []
  if (flags) return `(?${flags}:${unicodePattern(rest)})`
  return pattern.replace(TOKEN, (token) => RESPELT[token] ?? (token[0] === '[' ? inClass(token) : plain(token)))
}

/** An escape as JavaScript spells it. */
function plain(token: string): string {
  if (token.startsWith('\\x{')) return token.replace('x', 'u')
  if (/^\\[pP][A-Z]$/.test(token)) return `${token.slice(0, 2)}{${token[2]}}`
  if (/^\\[pP]\{/.test(token) && !compiles(token)) return token.replace('{', '{Script=')
  return IDLE_ESCAPE.test(token) ? `\\u{${token.codePointAt(1)?.toString(16)}}` : token
}

function inClass(text: string): string {
  const tokens = text.match(CLASS_TOKEN) ?? []
  // A hyphen beside a set, as in `[\w-.]`, makes no range.
  const isBesideSet = (i: number): boolean => [tokens[i - 1], tokens[i + 1]].some((next) => SET_ESCAPE.test(next ?? ''))
  return tokens
    .map((token, i) => (token === '-' && isBesideSet(i) ? '\\-' : (POSIX_CLASSES[token] ?? plain(token))))
    .join('')
}
