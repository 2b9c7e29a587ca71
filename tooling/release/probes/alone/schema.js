import assert from 'node:assert/strict'
import { checkSchema } from '@reins/adapters/internal/schema'

export async function probe() {
  const { validate } = checkSchema('refund', { type: 'object', required: ['amount'] })
  assert.deepEqual(await validate({ amount: 5 }), { amount: 5 })
  await assert.rejects(async () => validate({}), /Invalid arguments for "refund"/)
}
