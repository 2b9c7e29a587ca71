import { memoryStore } from '@reins/core'
import { expect, test } from 'vitest'
import { Records } from '../src/shared/records.ts'

/** `acknowledge` stands between the first write that takes effect and its writer. */
function losingFirstAcknowledgement(acknowledge) {
  const store = memoryStore()
  let lost = false
  const put = async (...args) => {
    const version = await store.put(...args)
    if (lost) return version
    lost = true
    return acknowledge(new Records(store, 'The count'))
  }
  return new Records({ get: (key) => store.get(key), list: (query) => store.list(query), put }, 'The count')
}

const add = ({ count = 0 }) => ({ count: count + 1 })
const reset = () => Promise.reject(new Error('connection reset'))

test.each([
  ['an error', reset, 1],
  ["a refusal of the client's own retry", () => undefined, 1],
  ['an error, after another write', (other) => other.update('k', add).then(reset), 2],
])('a write that took effect and was answered with %s counts once', async (_, acknowledge, count) => {
  const records = losingFirstAcknowledgement(acknowledge)
  await records.update('k', add)
  expect((await records.read('k')).fields).toEqual({ count })
})

test('the write after one that another has followed loses its race', async () => {
  const records = losingFirstAcknowledgement((other) => other.update('k', add).then(reset))
  const held = await records.write('k', { count: 1 }, undefined)
  expect(await records.write('k', { count: 9 }, held)).toBeUndefined()
})

test('a write that did not take effect fails with its cause', async () => {
  const store = memoryStore()
  const records = new Records({ get: (key) => store.get(key), put: reset }, 'The count')
  await expect(records.update('k', add)).rejects.toThrow('The count could not be saved: connection reset')
})
