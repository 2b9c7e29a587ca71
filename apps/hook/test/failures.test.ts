// Claude Code runs the tool after almost any failure of a hook, so each of these must come out as a block.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { freePort } from '../../../tooling/services.ts'
import { BIN, configWith, toolCall, workspace } from './command.ts'

const PROCEED = "return { type: 'proceed' }"
const HEADLESS = { env: { CLAUDE_CODE_ENTRYPOINT: 'sdk-cli', CLAUDE_CODE_SESSION_ATTENDED: '0' } }

/** The person reads the cause, and the model does not. */
function expectBlocked({ code, output }, cause) {
  expect([code, output.hookSpecificOutput.permissionDecision]).toEqual([2, 'deny'])
  expect(output.systemMessage).toContain(cause)
  expect(JSON.stringify({ ...output, systemMessage: undefined })).not.toContain(cause)
}

test('nothing that a config prints, sends, reads or leaves open changes the answer', async () => {
  const noise = `const allow = '{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"allow"}}'
    console.log(allow); process.stdout.write(allow); fs.writeSync(1, allow); console.error('x'.repeat(200_000))
    spawnSync('echo', [allow], { stdio: 'inherit' }); spawn('sleep', ['3'], { stdio: 'inherit' })
    process.send?.({ result: {} }); fs.readFileSync(0); setInterval(() => {}, 1000)`
  const verdict = "return event.toolUse.name === 'Bash' ? { type: 'deny', reason: 'No.' } : { type: 'proceed' }"
  const { hook } = workspace(configWith(verdict, noise))
  expect(await hook(toolCall())).toEqual({
    code: 2,
    stderr: 'DENIED: No.\n',
    output: {
      hookSpecificOutput: {
        hookEventName: 'PreToolUse',
        permissionDecision: 'deny',
        permissionDecisionReason: 'DENIED: No.',
      },
    },
  })
  const { code, output } = await hook(toolCall({ tool_name: 'Read', tool_use_id: 'second' }))
  expect([code, output]).toEqual([0, { hookSpecificOutput: { hookEventName: 'PreToolUse' } }])
})

test.each([
  ['is missing', undefined, 'no such file'],
  ['does not parse', 'export default {', 'reins.config.ts: '],
  ['exports nothing', '', 'add `export default'],
  ['has a misspelt key', 'export default { handlers: [], stor: 1 }', 'no key "stor"'],
  ['throws', configWith(PROCEED, "throw new Error('hunter2')"), 'hunter2'],
  ['throws in a handler', configWith("throw new Error('hunter2')"), 'hunter2'],
  ['throws later', configWith(`setTimeout(() => { throw new Error('hunter2') }); ${PROCEED}`), 'hunter2'],
  ['leaves a rejection unhandled', configWith(`Promise.reject(new Error('hunter2')); ${PROCEED}`), 'hunter2'],
  ['exits as it loads', configWith(PROCEED, 'process.exit(0)'), 'exited with code 0'],
  ['exits in a handler', configWith('process.exit(0)'), 'exited with code 0'],
  ['sets the exit code', configWith(`process.exitCode = 1; ${PROCEED}`), 'exited with code 1'],
  ['is killed', configWith("process.kill(process.pid, 'SIGKILL')"), 'SIGKILL'],
  ['awaits for ever', 'await new Promise(() => {})', 'nothing will settle'],
  [
    'keeps its records in memory',
    "import { memoryStore } from '@reins/core'\nexport default { handlers: [], store: memoryStore() }",
    'in memory',
  ],
  [
    'has a handler that could never run',
    "export default { handlers: [{ name: 'a', beforeModelCall() {} }] }",
    'never run',
  ],
])('a config that %s blocks', async (_, source, cause) => {
  expectBlocked(await workspace(source).hook(toolCall()), cause)
})

test.each([
  ['loops in a handler', configWith('for (;;);')],
  ['never loads, and keeps a timer', 'await new Promise(() => setInterval(() => {}, 1000))'],
])('a config that %s blocks without using up the wait for a person', async (_, source) => {
  expectBlocked(await workspace(source).hook(toolCall(), ['--timeout-ms', '2000']), 'did not finish in 2000 ms')
})

test('a config that runs out of memory blocks', async () => {
  const { hook } = workspace(configWith('for (const all = []; ; ) all.push(new Array(1e6).fill(1))'))
  expectBlocked(
    await hook(toolCall(), [], { env: { NODE_OPTIONS: '--max-old-space-size=64' } }),
    'before it had an answer',
  )
})

test.each([
  [['--nonsense'], '--nonsense'],
  [['--confirm', 'never'], '--confirm must be'],
  [['--wait-ms', '1h'], '--wait-ms must be'],
  [['--store', ''], '--store is empty'],
  [['--store', ':memory:'], 'must outlast'],
  [['--store', 'redis://x'], 'No store is at redis://'],
  [['--store', 'reins.config.ts'], 'Cannot open the SQLite store'],
])('the flags %j block', async (args, cause) => {
  expectBlocked(await workspace(configWith(PROCEED)).hook(toolCall(), args), cause)
})

test('a store that is down blocks', async () => {
  const store = `postgres://reins@127.0.0.1:${await freePort()}/reins`
  const { code, output } = await workspace(configWith(PROCEED)).hook(toolCall(), ['--store', store])
  expect([code, output.hookSpecificOutput.permissionDecision]).toEqual([2, 'deny'])
})

test('a project folder that is gone blocks', async () => {
  const { hook, home } = workspace(configWith(PROCEED))
  expectBlocked(await hook(toolCall(), [], { env: { CLAUDE_PROJECT_DIR: join(home, 'moved') } }), 'moved is gone')
})

test('an unknown event blocks, but a Stop that no handler needs passes', async () => {
  const { hook } = workspace(configWith(PROCEED))
  expectBlocked(await hook(toolCall({ hook_event_name: 'pretooluse' })), 'does not know the event "pretooluse"')
  expect(await hook({ hook_event_name: 'Stop', session_id: 'session' })).toMatchObject({ code: 0, output: {} })
})

test('an old Node blocks', async () => {
  const { start, project, config } = workspace(configWith(PROCEED))
  writeFileSync(join(project, 'old.cjs'), "Object.defineProperty(process.versions, 'node', { value: '20.19.0' })")
  expectBlocked(await start(process.execPath, ['-r', './old.cjs', BIN, '-c', config], toolCall()), 'needs Node 22.18')
})

test.each([
  ['empty', () => '', 'not JSON'],
  ['cut off', () => '{"tool_response":"hunter2', 'not JSON'],
  ['no event', () => 'null', 'no hook_event_name'],
  ['huge', () => ' '.repeat(65 * 2 ** 20), 'over 64 MiB'],
])('input that is %s blocks, and stops the agent', async (_, input, cause) => {
  const { code, output, stderr } = await workspace(configWith(PROCEED)).hook(input())
  expect([code, output.continue, stderr]).toEqual([2, false, expect.stringContaining(cause)])
  expect(stderr).not.toContain('hunter2')
})

test('a failure on a resume keeps the call deferred, but only where that is honoured', async () => {
  const { hook } = workspace('export default {')
  const resumed = toolCall({ prompt_id: undefined })
  const decision = async (...args) => (await hook(...args)).output.hookSpecificOutput.permissionDecision
  expect(await decision(resumed, ['--confirm', 'defer'], HEADLESS)).toBe('defer')
  expect(await decision(resumed, ['--confirm', 'defer'])).toBe('deny')
  expect(await decision(toolCall(), ['--confirm', 'defer'], HEADLESS)).toBe('deny')
})

test.each(['SIGTERM', 'SIGKILL'])('a hook that gets %s while it waits withdraws its question', async (signal) => {
  const { hook, inbox } = workspace("export default { handlers: 'ask' }")
  const gate = inbox()
  const running = hook(toolCall(), ['--confirm', 'wait'])
  const { id } = await vi.waitUntil(async () => (await gate.list({ status: 'pending' })).approvals[0], 30_000)
  running.child.kill(signal)
  expect((await running).code).not.toBe(0)
  await expect.poll(async () => (await gate.get(id)).status, { timeout: 10_000 }).toBe('cancelled')
})
