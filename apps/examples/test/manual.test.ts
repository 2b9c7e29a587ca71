import { expect, test } from 'vitest'
import { readersProject } from './readers-project.ts'

test.each([
  ['handlers', ['done', 'paused', 'blocked']],
  ['approvals', ['Refund? { amount: 250 }', 'Refunded.']],
  ['run', ['Ran lookup', 'Ran refund']],
  ['teams', ['pending', 'answered']],
  ['guards', ['lookup_order', 'refund']],
  ['cedar', ['done', 'paused', 'blocked']],
  ['shell', ['ready', 'paused', 'blocked']],
  ['redaction', ['[email] [token]']],
  ['strands', ['Refunded 250.']],
  ['ai-sdk', ['Refunded 250.']],
  ['langchain', ['Refunded 250.']],
  ['bedrock', ['Refunded 250.']],
])('the program in %s.md prints what it says', async (page, lines) => {
  expect(await readersProject().node(`${page}.ts`)).toBe(`${lines.join('\n')}\n`)
})

test('the program in migrating-from-strands.md is denied its tool', async () => {
  expect(await readersProject().node('migrated.ts')).toContain('DENIED: Not today.')
})

test('the program in stores.md refunds once, however often it starts', async () => {
  const { node } = readersProject()
  const output = await Promise.all([node('stores.ts'), node('stores.ts')])
  expect(output.join('') + (await node('stores.ts'))).toBe('Refunded.\n')
})

test('the program in presets.md asks in the terminal about the last two calls', async () => {
  const running = readersProject().start('human.ts')
  running.child.stdin.end('n\ny\n')
  expect((await running).stdout.match(/Ran \w+/g)).toEqual(['Ran get_order', 'Ran refund'])
})

test('the program in audit.md logs what the shadow would do, and masked arguments', async () => {
  const { node, read } = readersProject()
  const spans = await node('--import', `${import.meta.dirname}/programs/print-spans.mjs`, 'audit.ts')
  expect(spans).toBe('reins.verdict shadow:deny-tools:email\nreins.outcome afterToolCall\n')
  expect(read('audit.jsonl').trimEnd().split('\n').map(JSON.parse)).toMatchObject([
    { handler: 'shadow:deny-tools:email', action: 'proceed', would: 'deny' },
    { outcome: 'done', input: { to: '[email]' } },
  ])
})
