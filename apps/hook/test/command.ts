// Runs the built command as Claude Code would, with a home and a project of its own.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { createGate } from '@reins/core'
import { sqliteStore } from '@reins/stores/sqlite'
import { onTestFinished } from 'vitest'

export const BIN = join(import.meta.dirname, '../dist/bin.js')

export const toolCall = (fields = {}) => ({
  hook_event_name: 'PreToolUse',
  session_id: 'session',
  prompt_id: 'prompt',
  transcript_path: 'absent.jsonl',
  permission_mode: 'default',
  tool_name: 'Bash',
  tool_input: { command: 'echo hello' },
  tool_use_id: 'call',
  ...fields,
})

/** A config whose one handler runs `body` before each tool call. `top` runs as it loads. */
export const configWith = (body, top = '') => `import { spawn, spawnSync } from 'node:child_process'
import fs from 'node:fs'
${top}
export default { handlers: [{ name: 'rule', async beforeToolCall(event) { ${body} } }] }`

export function workspace(source, name = 'project') {
  const home = realpathSync(mkdtempSync(join(tmpdir(), 'reins-hook-')))
  onTestFinished(() => rmSync(home, { recursive: true }))
  const project = join(home, name)
  mkdirSync(project)
  const config = join(project, 'reins.config.ts')
  if (source !== undefined) writeFileSync(config, source)

  /** `input` is an event, or the exact text. */
  function start(program, args, input = '', { env = {}, cwd = project } = {}) {
    const child = spawn(program, args, { cwd, env: { PATH: process.env.PATH, HOME: home, ...env } })
    // The command stops reading input that is too long.
    child.stdin.on('error', () => {})
    child.stdin.end(typeof input === 'string' ? input : JSON.stringify(input))
    const ended = Promise.all([once(child, 'exit'), text(child.stdout), text(child.stderr)]).then(
      ([[code], stdout, stderr]) => ({ code, stderr, output: stdout ? JSON.parse(stdout) : undefined }),
    )
    return Object.assign(ended, { child })
  }

  const run = (args, input?, options?) => start(process.execPath, [BIN, ...args], input, options)
  const hook = (input, args = [], options?) => run(['--config', config, ...args], input, options)

  /** A gate on the default store, as the inbox would have. */
  function inbox() {
    const store = sqliteStore(join(home, '.reins/claude-code.db'))
    onTestFinished(() => store.close())
    return createGate({ handlers: [], store })
  }
  return { home, project, config, start, run, hook, inbox }
}
