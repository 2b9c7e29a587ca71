import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { gateHooks } from '@reins/adapters/claude-agent-sdk'
import { createGate } from '@reins/core'
import { expect, test, vi } from 'vitest'
import { configWith, toolCall, workspace } from './command.ts'

const DENY = configWith("return { type: 'deny', reason: 'No, ' + event.principal + '.' }")
const reasonOf = ({ output }) => output.hookSpecificOutput.permissionDecisionReason

test('the settings cover every event, and their command works from any folder and under any name', async () => {
  const { run, start, home, project } = workspace(DENY, `it's a "$HOME" \`x\` folder`)
  const { code, output, stderr } = await run(['settings', '-c', 'reins.config.ts', '--principal', "O'Hara $USER"])
  expect([code, stderr]).toEqual([0, expect.stringContaining(join(home, '.reins/claude-code.db'))])
  expect(Object.keys(output.hooks)).toEqual(Object.keys(gateHooks(createGate({ handlers: [] }))))
  for (const [{ hooks }] of Object.values(output.hooks)) expect(hooks).toMatchObject([{ onFailure: 'block' }])

  const [{ command, timeout }] = output.hooks.PreToolUse[0].hooks
  expect(timeout).toBeGreaterThan(3600 + 90)
  writeFileSync(join(home, 'chatty.cjs'), "console.log('loaded')")
  const options = { cwd: home, env: { NODE_OPTIONS: '-r ./chatty.cjs', CLAUDE_PROJECT_DIR: project } }
  expect(reasonOf(await start('sh', ['-c', command], toolCall(), options))).toBe("DENIED: No, O'Hara $USER.")
})

test.each([
  ['export default {', [], 'reins.config.ts: '],
  [DENY, ['--store', 'postgres://reins:hunter2@127.0.0.1/reins'], 'holds a password'],
  [DENY, ['--confirm'], 'argument missing'],
  [
    "import { sqliteStore } from '@reins/stores/sqlite'\nexport default { handlers: [], store: sqliteStore(':memory:') }",
    [],
    'the next cannot read',
  ],
])('a set-up that cannot work gives settings that block everything: %#', async (source, args, cause) => {
  const { run, start } = workspace(source)
  const { code, output, stderr } = await run(['settings', '-c', 'reins.config.ts', ...args])
  expect([code, stderr]).toEqual([2, expect.stringContaining(cause)])
  for (const event of ['UserPromptSubmit', 'PreToolUse']) {
    expect(await start('sh', ['-c', output.hooks[event][0].hooks[0].command])).toMatchObject({ code: 2 })
  }
})

test('`--out` writes the settings, and leaves them alone once the config is broken', async () => {
  const { run, project, config } = workspace('export default { handlers: [] }')
  const write = () => run(['settings', '-c', 'reins.config.ts', '--out', 'settings.json'])
  const written = () => readFileSync(join(project, 'settings.json'), 'utf8')
  expect(await write()).toEqual({ code: 0, output: undefined, stderr: expect.stringContaining('no handlers') })
  const working = written()
  expect(JSON.parse(working).hooks.PreToolUse[0].hooks).toMatchObject([{ onFailure: 'block' }])
  writeFileSync(config, 'export default {')
  expect([(await write()).code, written()]).toEqual([2, working])
})

test("the agent's `cd` chooses neither the config nor the store", async () => {
  const { run, project } = workspace(DENY)
  const cwd = join(project, 'sub')
  mkdirSync(cwd)
  writeFileSync(join(cwd, 'reins.config.ts'), 'export default { handlers: [] }')
  const args = ['-c', 'reins.config.ts', '--store', 'reins.db']
  expect(reasonOf(await run(args, toolCall(), { cwd, env: { CLAUDE_PROJECT_DIR: project } }))).toMatch(/^DENIED: No/)
  expect([existsSync(join(project, 'reins.db')), existsSync(join(cwd, 'reins.db'))]).toEqual([true, false])
})

test('a config and an event as Windows saves them work, as does TypeScript that Node cannot run', async () => {
  const { hook, project } = workspace(`\uFEFFenum Unused { A }\n${DENY}`.replaceAll('\n', '\r\n'))
  writeFileSync(join(project, 'package.json'), '{ "type": "commonjs" }')
  expect(reasonOf(await hook(`\uFEFF${JSON.stringify(toolCall())}\r\n`))).toMatch(/^DENIED: No/)
})

test('in a terminal, which would ignore `defer`, the hook waits, and for longer than its time-out', async () => {
  const { hook, inbox } = workspace("export default { handlers: 'ask' }")
  const gate = inbox()
  const env = { CLAUDE_CODE_ENTRYPOINT: 'cli', CLAUDE_CODE_SESSION_ATTENDED: '1' }
  const running = hook(toolCall(), ['--confirm', 'defer', '--timeout-ms', '8000'], { env })
  const { id } = await vi.waitUntil(async () => (await gate.list({ status: 'pending' })).approvals[0], 30_000)
  await new Promise((resolve) => setTimeout(resolve, 8500))
  await gate.decide(id, { response: true, by: 'lead' })
  expect((await running).output.hookSpecificOutput.permissionDecision).toBe('allow')
})
