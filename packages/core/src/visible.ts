/** What draws nothing, passes for a plain space, moves the cursor or reorders its neighbours. */
const UNSEEN = /(?! )[\p{Cc}\p{Cf}\p{Cs}\p{Z}\p{Default_Ignorable_Code_Point}\u2800]/gu
const NAMED: Readonly<Record<string, string>> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' }

const escapeUnit = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`

/**
 * Text from a user, model or tool as one line in which nothing can hide. Use it on whatever an approver reads.
 * The escapes are JSON's own, so a line of JSON keeps its value.
 */
export function visible(text: string): string {
  return text.replace(UNSEEN, (character) => NAMED[character] ?? character.split('').map(escapeUnit).join(''))
}
