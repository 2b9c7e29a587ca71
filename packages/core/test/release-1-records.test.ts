import { expect, test } from 'vitest'
import { deny, proceed, transform } from '../src/index.ts'
import { asker, call, on, world } from './harness.ts'

/** Takes from a waiting call's record the fields that release 1 did not write. */
async function asRelease1({ store }, { approval }) {
  const key = `call/${approval.id}`
  const { value, version } = await store.get(key)
  const { format, token, data } = JSON.parse(value)
  const { judgedBy, schemaPatch, firstOfTurn, ...old } = data
  await store.put(key, JSON.stringify({ format, token, data: old }), version)
}

test('a call that a Transform completed still runs, over two questions', async () => {
  const noTenant = on('no-tenant', (e) => (e.toolUse.input.tenant ? deny('not yours to pick') : proceed()))
  const tenant = on('tenant', () => transform((e) => (e.toolUse.input.tenant = 'acme')))
  const w = world([noTenant, tenant, asker(), asker('otp', { evaluate: () => true })])
  const attempt = () => w.once(call(), { validate: (input) => 'tenant' in input })
  const paused = await attempt()
  await asRelease1(w, paused)
  await w.answer(paused, true)
  await w.answer(await attempt(), 'code')
  await attempt()
  expect(w.ran).toEqual([{ amount: 10, tenant: 'acme' }])
})

test('a call that nothing changed meets a handler that was added since', async () => {
  const w = world([asker()])
  const paused = await w.once()
  await asRelease1(w, paused)
  await w.answer(paused, true)
  expect((await w.restart([asker(), on('added', () => deny('new rule'))]).once()).message).toBe('DENIED: new rule')
})
