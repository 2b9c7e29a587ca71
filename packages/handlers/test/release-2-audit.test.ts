// An audit log that release 2 wrote. Users' own programs read these, so later releases must write the same fields.
// Never edit a fixture: see tooling/fixtures.ts.
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { deny, guide, proceed } from '@reins/core'
import { expect, test } from 'vitest'
import { textFixture } from '../../../tooling/fixtures.ts'
import { jsonLinesAudit, requireApproval, shadow } from '../src/index.ts'
import { emptyFolder } from './empty-folder.ts'
import { rig, setting } from './gate-rig.ts'

const CUSTOMER = { principal: 'customer' }

const on = (tool, beforeToolCall) => ({
  name: tool,
  onError: 'deny',
  beforeToolCall: (event) => (event.toolUse.name === tool ? beforeToolCall(event) : proceed()),
})

/** Gives the whole log, which held `before`. */
async function logAfterOneOfEach(before) {
  const to = join(emptyFolder(), 'audit.jsonl')
  writeFileSync(to, before)
  const onDecision = jsonLinesAudit({ to, input: true, text: true })
  const gateWith = (handler) => rig([handler], { onDecision })

  await gateWith(on('delete', () => deny('Never.'))).call('delete', {}, CUSTOMER)
  await gateWith(on('search', () => guide('Be specific.'))).call('search', {}, CUSTOMER)
  await gateWith(on('look', () => Promise.reject(new Error('Down.')))).call('look', {}, CUSTOMER)
  await gateWith(setting({ limit: 10 })).call('list', { limit: 99 }, CUSTOMER)
  await gateWith(shadow(on('mail', () => deny('Not yet.')))).call('mail', {}, CUSTOMER)

  const team = gateWith(
    requireApproval({ tools: 'pay', approvers: { roles: ['finance'], count: 2 }, background: true }),
  )
  const { approval } = await team.call('pay', { amount: 9 }, CUSTOMER)
  const edited = await team.vote(approval, 'first', ['finance'], { input: { amount: 5 }, reason: 'Too much.' })
  await team.vote(edited, 'second')
  await team.work(edited)
  return readFileSync(to, 'utf8')
}

/** Times and ids differ from run to run, so only their form is kept. */
const entriesIn = (log) =>
  log
    .replace(/"\d{4}-\d\d-\d\dT[\d:.]+Z"/g, '"a time"')
    .replace(/"(approvalId|invocationId|toolUseId)":"[^"]+"/g, '"$1":"an id"')
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line))

test('the log is appended to, and the same decisions still give its fields and values', async () => {
  const stored = await textFixture(`${import.meta.dirname}/fixtures/release-2/audit.jsonl`, () => logAfterOneOfEach(''))
  const log = await logAfterOneOfEach(stored)
  expect(log.slice(0, stored.length)).toBe(stored)
  expect(entriesIn(log.slice(stored.length))).toMatchObject(entriesIn(stored))
})
