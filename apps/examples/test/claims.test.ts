import { createGate, memoryStore } from '@reins/core'
import { redact } from '@reins/handlers'
import { expect, test } from 'vitest'
import { collect, dispatch } from '../src/claims.ts'

test('a job is sent once, and its result is judged by whichever process collects it', async () => {
  const store = memoryStore()
  const newGate = () => createGate({ handlers: [redact({ at: ['results'] })], store })
  const send = () =>
    dispatch(newGate(), { sessionId: 's', invocationId: 'i' }, { name: 'find', toolUseId: 't', input: {} })
  const { job } = await send()
  expect(await send()).toMatchObject({ outcome: { kind: 'in-doubt' } })
  const { result } = await collect(newGate(), JSON.parse(JSON.stringify(job)), 'Write to a@example.com')
  expect(result).toMatch(/^Write to \[/)
})
