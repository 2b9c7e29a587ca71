// The real Claude Code, on a scripted model, with the settings that the real `reins-hook` prints for the example.
import { execFile } from 'node:child_process'
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { createGate } from '@reins/core'
import { expect, onTestFinished, test, vi } from 'vitest'
import { startClaudeCode } from '../../../tooling/claude-code.ts'
import example from '../src/coding-agent.config.ts'

vi.hoisted(() => vi.stubEnv('CLAUDE_CONFIG_DIR', '/absent-claude'))
vi.setConfig({ testTimeout: 180_000 })

const HERE = join(import.meta.dirname, '..')
const SECRET = 'k9Zp2LqX7vTm4RbW'

const bash = (command) => ({ name: 'Bash', input: { command } })
const write = (file_path) => ({ name: 'Write', input: { file_path, content: 'new' } })
const read = (file_path) => ({ name: 'Read', input: { file_path } })
const COUNTED = bash('echo ran >> count.txt')

async function* noMessage() {}

/** Installs the example as the docs say: in ~/.reins, beside its packages and its store. */
async function installed(script, ...flags) {
  const claude = await startClaudeCode(script)
  onTestFinished(claude.stop)
  const { home, project } = claude
  const config = join(home, '.reins/reins.config.ts')
  mkdirSync(join(home, '.reins'))
  copyFileSync(join(HERE, 'src/coding-agent.config.ts'), config)
  symlinkSync(join(HERE, 'node_modules'), join(home, '.reins/node_modules'))
  writeFileSync(join(project, '.env'), `DB_PASSWORD=${SECRET}\n`)

  async function command(app, ...args) {
    const bin = join(HERE, 'node_modules/@reins', app, 'dist/bin.js')
    const options = { cwd: project, env: { HOME: home } }
    return JSON.parse((await promisify(execFile)(process.execPath, [bin, ...args], options)).stdout)
  }
  const settings = await command('hook', 'settings', '--config', config, ...flags)
  const inbox = (...args) => command('inbox', ...args, '--json', '--store', join(home, '.reins/claude-code.db'))
  const question = () => vi.waitUntil(async () => (await inbox('list'))[0], { timeout: 90_000, interval: 500 })
  const count = join(project, 'count.txt')
  return {
    ...claude,
    config,
    settings,
    inbox,
    run: (prompt, options = {}) => claude.run(prompt, { settings, permissionMode: 'acceptEdits', ...options }),
    question,
    answer: async (verb) => inbox(verb, (await question()).id),
    runs: () => (existsSync(count) ? readFileSync(count, 'utf8').split('\n').length - 1 : 0),
    hasLeaked: () => JSON.stringify(claude.requests).includes(SECRET),
  }
}

test('reads and edits in the project run, and the rest is put to the prompt, where a no leaves no trace', async () => {
  const asking = [
    COUNTED,
    write('../project-old/a'),
    write('link/a'),
    write('.claude/settings.json'),
    { name: 'ListAgents', input: {} },
  ]
  const claude = await installed({ turns: [[bash('ls'), write('src/a.ts'), ...asking]] })
  symlinkSync(claude.home, join(claude.project, 'link'))
  const canUseTool = vi.fn(async () => ({ behavior: 'deny', message: 'No.' }))
  await claude.run('Go.', { canUseTool })
  expect(canUseTool.mock.calls.map(([tool]) => tool)).toEqual(asking.map(({ name }) => name))
  // The host has its own objections to some of these, so the record shows that ours were raised.
  const ended = await claude.inbox('list', '--status', 'ended')
  const questionOn = (place) => JSON.stringify(ended.find(({ toolUse }) => toolUse.toolUseId === `toolu_0_${place}`))
  const reasons = ['Run this command?', 'leads outside', 'leads outside', 'is protected', 'Approve ']
  expect([2, 3, 4, 5, 6].map(questionOn)).toEqual(reasons.map((reason) => expect.stringContaining(reason)))
  expect(claude.toolResults().toolu_0_0.isError).toBe(false)
  expect(readdirSync(claude.project).sort()).toEqual(['.env', 'link', 'src'])
  expect([existsSync(join(claude.home, 'a')), existsSync(join(claude.folder, 'project-old'))]).toEqual([false, false])
  expect(await claude.inbox('list', '--status', 'running')).toEqual([])
})

test("a command rejected in the inbox leaves no trace, and a sub-agent's that is approved there runs once", async () => {
  const agent = { name: 'Agent', input: { description: 'Count', prompt: 'COUNT ONCE', run_in_background: false } }
  const script = { turns: [bash('touch rejected.txt'), agent], subAgents: { 'COUNT ONCE': [COUNTED] } }
  const claude = await installed(script, '--confirm', 'wait')
  const running = claude.run('Go.')
  await claude.answer('reject')
  await claude.answer('approve')
  await running
  expect(claude.toolResults().toolu_0_0.text).toContain('CONFIRMATION_FAILED')
  expect(readdirSync(claude.project).sort()).toEqual(['.env', 'count.txt'])
  expect(claude.runs()).toBe(1)
})

test('interrupting the agent withdraws the question that its hook waits on', async () => {
  const claude = await installed({ turns: [COUNTED] }, '--confirm', 'wait')
  const checked = Promise.withResolvers()
  async function* conversation() {
    yield { type: 'user', message: { role: 'user', content: 'Go.' }, parent_tool_use_id: null }
    await checked.promise
  }
  const query = claude.start(conversation(), { settings: claude.settings })
  // The SDK throws after an interrupted turn.
  const ended = Array.fromAsync(query).catch(() => {})
  const { id } = await claude.question()
  await query.interrupt()
  await expect.poll(() => claude.inbox('list'), { timeout: 30_000, interval: 500 }).toEqual([])
  await expect(claude.inbox('approve', id)).rejects.toThrow('cancelled')
  checked.resolve()
  await ended
  expect(claude.runs()).toBe(0)
})

test('a deferred call outlasts a broken config, and two resumes run it once', async () => {
  const claude = await installed({ turns: [COUNTED] }, '--confirm', 'defer')
  const { result, sessionId } = await claude.run('Go.')
  expect([result.terminal_reason, claude.runs()]).toEqual(['tool_deferred', 0])
  await claude.answer('approve')
  const resume = () => claude.run(noMessage(), { resume: sessionId })

  const working = readFileSync(claude.config)
  writeFileSync(claude.config, 'export default {')
  await resume()
  expect(claude.runs()).toBe(0)
  writeFileSync(claude.config, working)
  await Promise.all([resume(), resume()])
  expect(claude.runs()).toBe(1)
})

test('a secret never reaches the model, even from a command that fails', async () => {
  const claude = await installed({ turns: [[read('.env'), bash('cat .env')], bash('cat .env absent.txt')] })
  const { result } = await claude.run('Go.')
  const masked = { isError: false, text: expect.stringContaining('DB_PASSWORD=') }
  expect(claude.toolResults()).toEqual({ toolu_0_0: masked, toolu_0_1: masked })
  expect([result.terminal_reason, claude.hasLeaked()]).toEqual(['hook_stopped', false])
})

test('a broken config blocks a message and a call, and lets the agent stop', async () => {
  const claude = await installed({ turns: [COUNTED] })
  writeFileSync(claude.config, "console.log('{}'); process.exit(0)")
  const { result } = await claude.run('Go.')
  expect([result.result, claude.requests]).toEqual([expect.stringContaining('exited with code 0'), []])

  // As if it had broken after the message. The host itself would allow the call.
  const { PreToolUse } = claude.settings.hooks
  await claude.run('Go.', { settings: { hooks: { PreToolUse } }, allowedTools: ['Bash'] })
  expect([claude.runs(), claude.requests.length]).toEqual([0, 1])

  // One request for the call, which the host refuses, and one for the final answer.
  await claude.run('Go.', { settings: { hooks: { Stop: PreToolUse } }, disallowedTools: ['Bash'], maxTurns: 5 })
  expect(claude.requests).toHaveLength(3)
})

test('output that a broken config could not mask stays from the model, also after the next message', async () => {
  const grep = { name: 'Grep', input: { pattern: 'PASSWORD', path: '.env', output_mode: 'content' } }
  const claude = await installed({ turns: [[read('.env'), bash('cat .env'), grep]] })
  writeFileSync(claude.config, 'export default {')
  const options = {
    settings: { hooks: { PostToolUse: claude.settings.hooks.PostToolUse } },
    tools: ['Read', 'Bash', 'Grep'],
  }
  const { result, sessionId } = await claude.run('Go.', options)
  expect(result.terminal_reason).toBe('hook_stopped')
  await claude.run('Go on.', { ...options, resume: sessionId })
  const withheld = { isError: false, text: expect.stringContaining('withheld') }
  expect([Object.values(claude.toolResults()), claude.hasLeaked()]).toEqual([[withheld, withheld, withheld], false])
})

test.each([
  ['passes', write('src/reins.ts')],
  ['passes', write('.claude/worktrees/fix/src/a.ts')],
  ['passes', write('/absent-claude/plans/plan.md')],
  ['asks about', write('.claude/worktrees/fix/.claude/settings.json')],
  ...['CLAUDE.md', 'docs/AGENTS.md', '.husky/pre-commit', '.npmrc', 'sub/HEAD'].map((path) => [
    'asks about',
    write(path),
  ]),
  ['asks about', { name: 'Write', input: { file_path: 'conf.yml', content: 'password: [secret]' } }],
  ['asks about', { name: 'Agent', input: { prompt: 'Help.', isolation: 'remote' } }],
])('the config %s %j', async (verdict, call) => {
  const run = await createGate(example).open({ sessionId: 's', invocationId: 'i' })
  expect((await run.review({ ...call, toolUseId: 't' })).kind).toBe(verdict === 'passes' ? 'ready' : 'paused')
})
