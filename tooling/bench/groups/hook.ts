import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { beside, scratch, timed, within } from '../measure.ts'

const APPS = join(import.meta.dirname, '../../../apps')
/** The manual's: the shell and path guards, approval for unknown tools, and masking of secrets. */
const CONFIG = join(APPS, 'examples/src/coding-agent.config.ts')

const home = scratch('')

function node(args: string[], input = ''): string {
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd: home, env: { HOME: home }, input })
  assert.equal(status, 0, String(stderr))
  return String(stdout)
}

function passingCall(): void {
  const event = {
    hook_event_name: 'PreToolUse',
    session_id: 'session',
    prompt_id: 'prompt',
    transcript_path: 'absent.jsonl',
    cwd: home,
    permission_mode: 'default',
    tool_name: 'Bash',
    tool_input: { command: 'ls -l src | head' },
    tool_use_id: crypto.randomUUID(),
  }
  const answer = node([join(APPS, 'hook/dist/bin.js'), '--config', CONFIG], JSON.stringify(event))
  assert.deepEqual(JSON.parse(answer), { hookSpecificOutput: { hookEventName: 'PreToolUse' } })
}

const times = await beside(
  timed(1, passingCall),
  timed(1, () => node(['--eval', ''])),
  31,
)
within('`reins-hook` on a passing call, beside an empty Node process', times, 3)
