import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { createGate, proceed } from '@reins/core'
import { expect, test } from 'vitest'
import { HumanInTheLoop, resolveInterventions } from '../src/index.ts'
import { emptyFolder } from './empty-folder.ts'

async function outcomeOf(value, name, options?, judge?) {
  const gate = createGate({ handlers: await resolveInterventions(value, options), judge })
  const run = await gate.open({ sessionId: 's', invocationId: 'i' })
  return (await run.execute({ name, toolUseId: '1', input: {} }, () => 'ok')).kind
}

function policyFolder(name) {
  const cwd = emptyFolder()
  writeFileSync(join(cwd, name), 'permit(principal, action == Action::"look", resource);')
  return cwd
}

test('off gates nothing and ask gates everything but the allowed tools', async () => {
  expect(await outcomeOf('off', 'pay')).toBe('done')
  expect(await outcomeOf('ask', 'pay')).toBe('paused')
  expect(await outcomeOf('ask', 'look', { allowedTools: ['look'] })).toBe('done')
  expect(await outcomeOf('ask', 'pay', { ask: () => 'no' })).toBe('blocked')
})

test.each([
  ['smart', 'hard to undo'],
  ['Ask before paying anyone.', 'Ask before paying anyone.'],
  ['支払いの前に確認する', '支払いの前に確認する'],
])('%s goes to the judge', async (value, rule) => {
  const judge = async ({ system, prompt }) =>
    JSON.stringify({ requiresHumanInTheLoop: !system.includes(rule) || prompt.includes('pay') })
  expect(await outcomeOf(value, 'look', {}, judge)).toBe('done')
  expect(await outcomeOf(value, 'pay', {}, judge)).toBe('paused')
})

test.each(['rules.cedar', 'My Rules.CEDAR'])('%s is a policy file, found from cwd', async (name) => {
  const cwd = policyFolder(name)
  expect(await outcomeOf(name, 'look', { cwd })).toBe('done')
  expect(await outcomeOf([name, 'ask'], 'pay', { cwd })).toBe('blocked')
  await expect(resolveInterventions(name, { cwd, tools: [{ name: 'lok' }] })).rejects.toThrow(/look/)
})

test('lists nest and keep their order', async () => {
  const own = { name: 'own', beforeToolCall: () => proceed() }
  const handlers = await resolveInterventions([['off', own], 'ask'])
  expect(handlers).toEqual([own, expect.any(HumanInTheLoop)])
})

test.each([
  ['', /probably meant 'off'/],
  ['  \r\n', /probably meant 'off'/],
  ['ASK', /"ASK" is not a preset. You probably meant 'ask'/],
  ['smart\r', /probably meant 'smart'/],
  ['"ask"', /probably meant 'ask'/],
  ['false', /probably meant 'off'/],
  [false, /probably meant 'off'/],
  [undefined, /probably meant 'off'/],
  [true, /probably meant 'ask'/],
  ['smrat', /none of 'off', 'ask', 'smart'/],
  ['policies/rules.txt', /ends in \.cedar/],
  ['@id("a")\npermit(principal, action, resource);', /looks like Cedar text/],
  ['shop.cedar, ask', /looks like a list or a path/],
  ['["ask", "smart"]', /looks like a list or a path/],
  ['my policies/shop.cedr', /looks like a list or a path/],
  ['missing.cedar', /missing\.cedar/],
  [['ask', 'smart'], /"ask" and "smart" are two handlers of one kind/],
  [['Ask about money.', new HumanInTheLoop()], /two handlers of one kind/],
])('%j is refused with its cause', async (value, message) => {
  await expect(resolveInterventions(value)).rejects.toThrow(message)
})
