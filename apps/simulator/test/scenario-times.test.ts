import { createRequire } from 'node:module'
import { Validator } from '@cfworker/json-schema'
import { proceed } from '@reins/core'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { runScenarios } from '../src/index.ts'
import { scratch } from './scratch.ts'

const editor = new Validator(createRequire(import.meta.url)('@reins/simulator/scenario.schema.json'), '7')
const fileWith = (now) => `prompt: Go\nmodel: Hi\nnow: ${now}\n`

async function clockAt(now) {
  let time: number | undefined
  const beforeInvocation = (event) => {
    time = event.now()
    return proceed()
  }
  const config = { handlers: [{ name: 'clock', beforeInvocation }] }
  await runScenarios([scratch({ 's.yaml': fileWith(now) })('s.yaml')], { config, transport: 'memory' })
  return new Date(time).toISOString()
}

test.each([
  ...[
    '2026-01-31T09:00:00Z',
    '2026-01-31 09:00:00Z',
    '2026-01-31t09:00z',
    '2026-01-31  9:00 UTC',
    '2026/1/31 09:00 gmt',
    '2026-01-31 10:00:00 +01:00',
    '2026-01-31T14:30+0530',
    '2026-01-31 04:00:00 -5',
    '2026-01-31 10:00 UTC+1',
    '2026-01-30 11:00 PM -10:00',
    '2026-01-31 12:00am -09',
    '2026-01-31 12:00 pm +03',
    'Sat, 31 Jan 2026 09:00:00 GMT',
    '31 january 2026 09:00 Z',
    'January 31, 2026 at 9:00 AM UTC',
    '" 2026-01-31 09:00Z "',
  ].map((now) => [now, '2026-01-31T09:00:00.000Z']),
  ['2026-01-31 09:00:07.5Z', '2026-01-31T09:00:07.500Z'],
  ['2028-02-29T23:59:59,123456-00:30', '2028-03-01T00:29:59.123Z'],
  ['1970-01-01 00:00Z', '1970-01-01T00:00:00.000Z'],
])('now: %s is read, by an editor too', async (now, time) => {
  expect([await clockAt(now), editor.validate(parse(fileWith(now))).valid]).toEqual([time, true])
})

test.each([
  ['2026-01-31 09:00:00', 'has no zone'],
  ['2026-01-31 9:00 PM', 'has no zone'],
  ['2026-01-31', 'has no time of day'],
  ['01/02/2026 09:00Z', 'day and month could be swapped'],
  ['2026-01-31 09:00 IST', 'names its zone'],
  ['2026-01-31 09:00 Europe/Paris', 'names its zone'],
  ['1769850000', 'seconds or milliseconds'],
  ['2026-13-01 09:00Z', 'not a date and time'],
  ['tomorrow', 'not a date and time'],
])('now: %s is refused with its cause, by an editor too', async (now, cause) => {
  await expect(clockAt(now)).rejects.toThrow(new RegExp(`s.yaml:3: now: .*${cause}.*such as 2026-01-31 09:00Z`))
  expect(editor.validate(parse(fileWith(now))).valid).toBe(false)
})

test.each(['2026-02-30 09:00Z', '2026-01-31 13:00 PM UTC'])('now: %s does not roll over', async (now) => {
  await expect(clockAt(now)).rejects.toThrow('not a date and time that exists')
})
