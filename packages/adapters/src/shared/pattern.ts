// The validator compiles every pattern with the `u` flag, which refuses much that is valid without it, such as `\_`.

const ESCAPE = String.raw`\\(?:[pP]\{[^}]*\}|u\{[\da-fA-F]+\}|u[\da-fA-F]{4}|x[\da-fA-F]{2}|c[a-zA-Z]|k<[^>]*>|.)`
const TOKEN = new RegExp(String.raw`${ESCAPE}|\[(?:\\.|[^\]\\])*\]|\{\d+(?:,\d*)?\}|\(\?P<|.`, 'gsu')
const CLASS_TOKEN = new RegExp(`${ESCAPE}|.`, 'gsu')
const MEANINGFUL_ESCAPE = /^\\(?:[\dbBdDsSwWfnrtv]|..+)$/su
const SET_ESCAPE = /^\\[dDsSwWpP]/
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

/** A pattern that means the same under the `u` flag. */
export function unicodePattern(pattern: string): string {
  try {
    new RegExp(pattern, 'u')
    return pattern
  } catch {
    return pattern.replace(TOKEN, (token) => RESPELT[token] ?? (token[0] === '[' ? inClass(token) : plain(token)))
  }
}

/** An escape with no meaning stands for its character. */
function plain(token: string): string {
  const isIdle = token.length > 1 && token[0] === '\\' && !MEANINGFUL_ESCAPE.test(token)
  return isIdle ? `\\u{${token.codePointAt(1)?.toString(16)}}` : token
}

function inClass(text: string): string {
  const tokens = text.match(CLASS_TOKEN) ?? []
  // A hyphen beside a set, as in `[\w-.]`, makes no range.
  const isBesideSet = (i: number): boolean => [tokens[i - 1], tokens[i + 1]].some((next) => SET_ESCAPE.test(next ?? ''))
  return tokens.map((token, i) => (token === '-' && isBesideSet(i) ? '\\-' : plain(token))).join('')
}
