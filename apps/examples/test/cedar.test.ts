import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { createGate } from '@reins/core'
import { CedarAuthorization } from '@reins/handlers/cedar'
import { expect, test } from 'vitest'
import { byOwner, byRole, reloadOrReport } from '../src/cedar-options.ts'
import { emptyFolder } from './empty-folder.ts'

async function runs(handler, options) {
  const run = await createGate({ handlers: [handler] }).open({ sessionId: 's', invocationId: 'i', ...options })
  let ran = false
  await run.execute({ name: 'edit', toolUseId: 't', input: { document: 'plan' } }, () => (ran = true))
  return ran
}

test('only a known admin is let through', async () => {
  const states = [{ user: 'u1', role: 'admin' }, { user: 'u1' }, { role: 'admin' }]
  expect(await Promise.all(states.map((invocationState) => runs(byRole, { invocationState })))).toEqual([
    true,
    false,
    false,
  ])
})

test('only the owner edits', async () => {
  expect([await runs(byOwner, { principal: 'u1' }), await runs(byOwner, { principal: 'u2' })]).toEqual([true, false])
})

test('a broken file is reported and changes nothing', async () => {
  const folder = emptyFolder()
  const policies = join(folder, 'a.cedar')
  writeFileSync(policies, 'permit (principal, action, resource);')
  const cedar = new CedarAuthorization({ policies })
  const problems = []
  writeFileSync(policies, 'forbid (principal;')
  reloadOrReport(cedar, (error) => problems.push(error.message))
  expect(problems).toEqual([expect.stringContaining('a.cedar:1:18')])
  expect(await runs(cedar)).toBe(true)
})
