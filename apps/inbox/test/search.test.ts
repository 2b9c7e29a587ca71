import { expect, test } from 'vitest'
import { trustMatches } from '../src/search.ts'
import { wordsOf } from '../src/shared/words.ts'

const grant = { id: 'grant-1', tool: 'refund', sessionId: 'chat-1', handler: 'ask', by: 'CORP\\u-204' }

test.each([
  ['CORP\\u-204', true],
  ['"north"', true],
  ['eu\\west', true],
  ['sessionId', false],
])('trust is searched as it is shown, and not as JSON: %s', (typed, isFound) => {
  const principal = { id: 'eu\\west', shop: 'The "North" Store' }
  expect(trustMatches(wordsOf(typed), { ...grant, principal })).toBe(isFound)
})
