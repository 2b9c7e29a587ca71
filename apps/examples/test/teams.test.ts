import { copyFileSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { createGate, memoryStore } from '@reins/core'
import { checkHandlers, runScenarios } from '@reins/simulator'
import { expect, test } from 'vitest'
import { largeRefunds } from '../src/teams.ts'
import { emptyFolder } from './empty-folder.ts'

const source = (name) => join(import.meta.dirname, '../src', name)

test('a large refund needs two people in finance, neither of them the requester', async () => {
  const gate = createGate({ handlers: [largeRefunds], store: memoryStore() })
  const run = await gate.open({ sessionId: 's', invocationId: 'i', principal: 'u1' })
  const call = { name: 'refund', toolUseId: 't', input: { amount: 20_000 } }
  const { approval } = await run.execute(call, expect.unreachable)
  const as = (by) => gate.decide(approval.id, { response: true, by, roles: ['finance'] })
  await expect(as('u1')).rejects.toMatchObject({ code: 'not_allowed' })
  expect([await as('u2'), await as('u3')]).toMatchObject([
    { waitsFor: '1 more person with the role finance' },
    { status: 'answered' },
  ])
})

test('its scenario passes on every host', async () => {
  const { summary } = await runScenarios([source('teams.yaml')], { config: source('teams.config.ts'), host: 'all' })
  expect(summary).toEqual({ scenarios: 5, passed: 5, failed: 0 })
})

test('check passes it, and finds that one person can pay without the count', async () => {
  const check = (config) => checkHandlers({ config, seed: 1, runs: 100 })
  expect((await check(source('teams.config.ts'))).findings).toEqual([])
  const folder = emptyFolder()
  copyFileSync(source('teams.config.ts'), join(folder, 'teams.config.ts'))
  writeFileSync(join(folder, 'teams.ts'), readFileSync(source('teams.ts'), 'utf8').replace(', count: 2', ''))
  const { findings } = await check(join(folder, 'teams.config.ts'))
  expect(findings.map(({ invariant }) => invariant)).toEqual(['no one person can pay a large refund'])
})
