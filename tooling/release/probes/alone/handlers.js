import assert from 'node:assert/strict'
import { writeFile } from 'node:fs/promises'
import { redactor, resolveInterventions } from '@reins/handlers'
import { paysOnlyTheSmallOne } from '../refunds.js'

export async function probe({ peers }) {
  const redact = await redactor({ countries: ['GB'] })
  assert.doesNotMatch(redact('Call +44 20 7946 0958 about GB82 WEST 1234 5698 7654 32.'), /7946|WEST/)

  await writeFile('limit.cedar', 'permit (principal, action, resource) when { context.input.amount <= 100 };')
  const loading = resolveInterventions('limit.cedar')
  if (peers) await paysOnlyTheSmallOne({ handlers: await loading })
  else await assert.rejects(loading, /npm install @cedar-policy\/cedar-wasm/)
}
