import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { createGate, memoryStore } from '@reins/core'
import { expect, onTestFinished, test } from 'vitest'
import { startClaudeCode } from '../../../tooling/claude-code.ts'
import { gatedOptions } from '../src/claude-agent-sdk.ts'

test('a command that only reads runs, and one that writes waits for a yes', async () => {
  const commands = ['ls', 'echo ran >> effects']
  const claude = await startClaudeCode({ turns: commands.map((command) => ({ name: 'Bash', input: { command } })) })
  onTestFinished(claude.stop)
  const store = memoryStore()
  const inbox = createGate({ handlers: [], store })
  const pending = () => Array.fromAsync(inbox.pending())
  const running = claude.run('Go.', gatedOptions(store))
  await expect.poll(pending, { timeout: 30_000 }).toMatchObject([{ toolUse: { input: { command: commands[1] } } }])
  await inbox.decide((await pending())[0].id, { response: true, by: 'lead' })
  await running
  expect(claude.toolResults().toolu_0_0.isError).toBe(false)
  expect(readFileSync(join(claude.project, 'effects'), 'utf8')).toBe('ran\n')
})
