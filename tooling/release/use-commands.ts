// Puts each of the five commands to work in an installed project, with the manual's own examples.
import assert from 'node:assert/strict'
import { execSync } from 'node:child_process'
import { cpSync, readFileSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { ROOT } from './packages.ts'
import { eventually, run, start } from './project.ts'

const EXAMPLES = join(ROOT, 'apps', 'examples', 'src')
const bin = (name: string): string => join('node_modules', '.bin', name)

function useSimulator(folder: string): void {
  const sim = (...args: string[]): string => run(folder, bin('reins-sim'), ...args)
  sim('demo')
  sim('init')
  sim('run', join(EXAMPLES, 'support-scenarios'), '--config', 'support.config.ts')
  sim('run', 'scenarios', '--config', 'reins.config.ts')
  sim('check', '--config', 'reins.config.ts', '--seed', '1', '--runs', '50')
  const call = { id: 'call-1', type: 'function', function: { name: 'refund', arguments: '{"amount":250}' } }
  writeFileSync(join(folder, 'log.json'), JSON.stringify({ messages: [{ role: 'assistant', tool_calls: [call] }] }))
  const { summary } = JSON.parse(sim('replay', 'log.json', '--config', 'manager.config.ts', '--json'))
  assert.equal(summary.confirm, 1)
  const flags = '--noEmit --strict --skipLibCheck --module nodenext --types node'.split(' ')
  run(folder, join(ROOT, 'node_modules', '.bin', 'tsc'), ...flags, 'support.config.ts', 'reins.config.ts')
}

async function useInboxAndWorker(folder: string): Promise<void> {
  const chat = (message: string): string => run(folder, process.execPath, 'chat.ts', message)
  const id = String(/[\da-f]{32}/.exec(chat('Refund me')))
  run(folder, bin('reins-inbox'), 'approve', id, '--store', 'reins.db', '--by', 'u-204', '--role', 'manager')
  const stop = start(folder, [bin('reins-worker'), '--config', 'manager.config.ts'], {})
  await eventually(() => assert.match(chat('Any news?'), /Refunded 250/)).finally(stop)
}

function useGateway(folder: string): void {
  cpSync(join(import.meta.dirname, 'probes', 'gateway.js'), join(folder, 'gateway.js'))
  const [allowed, unanswered] = JSON.parse(run(folder, process.execPath, 'gateway.js', bin('reins-mcp')))
  assert.equal(allowed, 'read_note ran')
  assert.match(unanswered, /^CANCELLED:/)
}

/** Runs the command that the printed settings hold, as Claude Code would. */
function useHook(folder: string): void {
  const args = ['settings', '--config', 'coding-agent.config.ts', '--store', `${folder}-hook.db`]
  const { hooks } = JSON.parse(run(folder, bin('reins-hook'), ...args))
  const call = { tool_name: 'Bash', tool_input: { command: 'make' }, tool_use_id: 'call', permission_mode: 'default' }
  const event = { hook_event_name: 'PreToolUse', session_id: folder, prompt_id: 'prompt', cwd: folder, ...call }
  const options = { cwd: folder, input: JSON.stringify(event), encoding: 'utf8' } as const
  assert.match(execSync(hooks.PreToolUse[0].hooks[0].command, options), /"permissionDecision":"ask"/)
}

/** `prefix` is how this kind of install is imported. */
export async function useEveryCommand(folder: string, prefix: string): Promise<void> {
  const configs = ['support', 'coding-agent', 'gateway', 'manual/manager'].map((name) => `${name}.config.ts`)
  for (const file of [...configs, 'manual/refund.ts', 'manual/chat.ts']) {
    const source = readFileSync(join(EXAMPLES, file), 'utf8')
    writeFileSync(join(folder, basename(file)), source.replaceAll('@reins/', prefix))
  }
  useSimulator(folder)
  await useInboxAndWorker(folder)
  useGateway(folder)
  useHook(folder)
}
