// Guards are final, so they judge the Dates that a tool's schema has made.
import { confirm } from '@reins/core'
import { expect, test } from 'vitest'
import { fixedArguments, requireOrder, schemaCheck } from '../src/index.ts'
import { rig } from './gate-rig.ts'

const DAY = new Date('2030-01-02')
const asker = { name: 'asker', beforeToolCall: () => confirm('Sure?') }

test('schemaCheck checks a Date as its text, before and after a pause', async () => {
  const schema = { properties: { at: { type: 'string', format: 'date-time', pattern: '^2030' } } }
  const { call, ran } = rig([schemaCheck({ tools: ['book'], schema }), asker])
  expect((await call('book', { at: new Date(0) })).message).toMatch(/^GUIDANCE.*pattern/)
  await (await call('book', { at: DAY })).answer(true)
  expect(ran).toEqual([['book', { at: DAY }]])
})

test('fixedArguments knows its text in the Date that is made of it', async () => {
  const { open } = rig([fixedArguments({ tools: ['book'], values: { at: '2030-01-02' } })])
  const use = { name: 'book', toolUseId: 't', input: { at: '1999-01-01' } }
  const parse = ({ at }) => ({ at: new Date(at) })
  expect((await (await open()).execute(use, ({ at }) => at, { parse })).result).toEqual(DAY)
})

test('requireOrder matches by a Date', async () => {
  const { call } = rig([requireOrder({ tools: ['book'], after: ['look'], matching: 'at' })])
  await call('look', { at: DAY })
  expect([(await call('book', { at: DAY })).kind, (await call('book', { at: new Date(0) })).kind]).toEqual([
    'done',
    'blocked',
  ])
})
