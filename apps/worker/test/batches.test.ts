import { expect, test } from 'vitest'
import { inBatches } from '../src/batches.ts'

test('items that come during a batch share the next, which goes out although that one fails', async () => {
  const sent = []
  const first = Promise.withResolvers()
  const add = inBatches(async (items) => {
    sent.push([...items])
    if (sent.length === 1) await first.promise
  })
  const failing = add(['a'])
  await expect.poll(() => sent).toEqual([['a']])
  const later = [add(['b', 'c']), add(['d'])]
  first.reject(new Error('The connection was lost.'))
  await expect(failing).rejects.toThrow('lost')
  await Promise.all(later)
  await add(['e'])
  expect(sent).toEqual([['a'], ['b', 'c', 'd'], ['e']])
})
