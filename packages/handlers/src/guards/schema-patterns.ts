// The validator compiles every pattern with the `u` flag, which refuses some that are valid without it.

const ESCAPE_OR_CHARACTER = /\\.|./gsu
const ESCAPED_PUNCTUATION = /^\\[^\dA-Za-z]$/u
const CHARACTER_SET = /^\\[dDsSwW]$/

/** Why the validator could not use this pattern, if it could not. */
export function patternProblem(pattern: string): string | undefined {
  try {
    new RegExp(pattern, 'u')
    return undefined
  } catch (error) {
    return (error as Error).message
  }
}

/** Respells a needless escape, as in `\_`, and a hyphen that makes no range, as in `[\w-.]`. */
export function unicodePattern(pattern: string): string {
  if (!patternProblem(pattern)) return pattern
  const tokens = pattern.match(ESCAPE_OR_CHARACTER) ?? []
  const respell = (token: string, i: number): string => {
    if (ESCAPED_PUNCTUATION.test(token)) return `\\u{${token.codePointAt(1)?.toString(16)}}`
    const isBesideSet = [tokens[i - 1], tokens[i + 1]].some((next = '') => CHARACTER_SET.test(next))
    return token === '-' && isBesideSet ? '\\x2d' : token
  }
  return tokens.map(respell).join('')
}
