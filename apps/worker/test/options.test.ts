import { createGate, memoryStore } from '@reins/core'
import { expect, test } from 'vitest'
import { startWorker } from '../src/index.ts'
import { pgBossQueue } from '../src/pg-boss.ts'

const gate = createGate({ handlers: [], store: memoryStore() })
const tool = { name: 'refund', inputSchema: {}, run() {} }
const named = (id) => Object.assign(() => {}, { id })
const neverOpened = { open: () => expect.unreachable() }

test.each([
  [{ gate: undefined }, 'gate: expected a gate'],
  [{ gate: createGate({ handlers: [] }) }, 'has no `store`'],
  [
    { gate: createGate({ handlers: [], store: Object.assign(memoryStore(), { perSession: true }) }) },
    'one session alone',
  ],
  [{ notifiers: [] }, 'Unrecognized key: "notifiers"'],
  [{ notify: () => {} }, 'expected a list of notifiers'],
  [{ notify: [named('a'), named('a')] }, 'two notifiers have the id "a"'],
  [{ notify: [named(' ')] }, 'the id of notifier 1'],
  [{ notify: [named(undefined), named(undefined)], queue: neverOpened }, 'cannot tell them apart'],
  [{ tools: [tool, tool] }, 'two tools have the same name'],
  [{ tools: [{ ...tool, run: undefined }] }, 'tools[0].run: expected a function'],
  [{ tools: [{ ...tool, inputSchema: undefined }] }, 'tools[0].inputSchema'],
  [{ tools: [{ ...tool, inputSchema: { '~standard': {} } }] }, 'tool "refund" cannot be used'],
  [{ queue: 'postgres://' }, 'expected pgBossQueue(url)'],
  [{ pollMs: 0 }, 'pollMs: expected a whole number'],
  [{ notifyTimeoutMs: 2 ** 31 }, 'notifyTimeoutMs: expected a whole number'],
])('startWorker refuses bad options: %#', async (options, problem) => {
  const refusal = { code: 'invalid_config', message: expect.stringContaining(problem) }
  await expect(startWorker({ gate, ...options })).rejects.toMatchObject(refusal)
})

test('pgBossQueue refuses a missing URL, a stray option and a schema that is no plain name', () => {
  expect(() => pgBossQueue(undefined)).toThrow('needs a postgres:// URL')
  expect(() => pgBossQueue('postgres://127.0.0.1/db', { shema: 'a' })).toThrow('no option "shema"')
  expect(() => pgBossQueue('postgres://127.0.0.1/db', { schema: 'a; b' })).toThrow('lower-case letters')
})
