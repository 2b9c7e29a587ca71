import { isatty } from 'node:tty'
import { readFileSync } from './builtins.ts'
import { type HookEvent, readEvent } from './event.ts'
import { type Flags, readFlags, USAGE } from './flags.ts'
import { answer, failure, type Reply } from './reply.ts'
import { inChild, limitMs } from './supervise.ts'

function checkNode(): void {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number)
  if (major > 22 || (major === 22 && minor >= 18)) return
  throw new Error(`It needs Node 22.18 or newer, and this is ${process.versions.node}. Install Node 24.`)
}

/** In a terminal Claude Code ignores `defer` and goes on with the call, so there the hook waits instead. */
function forThisRun(flags: Flags): Flags {
  const { CLAUDE_CODE_ENTRYPOINT = '', CLAUDE_CODE_SESSION_ATTENDED } = process.env
  const isHeadless = CLAUDE_CODE_ENTRYPOINT.startsWith('sdk-') && CLAUDE_CODE_SESSION_ATTENDED === '0'
  return flags.confirm === 'defer' && !isHeadless ? { ...flags, confirm: 'wait' } : flags
}

async function answerEvent(args: readonly string[]): Promise<Reply> {
  let event: HookEvent | undefined
  let flags: Flags | undefined
  try {
    // The event comes first, since it says how any other failure must block.
    event = await readEvent()
    checkNode()
    // The working directory follows the agent's `cd`, which must not choose the config or the store.
    flags = forThisRun(readFlags(args, process.env.CLAUDE_PROJECT_DIR || process.cwd()))
    const { result, log } = await inChild(
      { task: 'answer', args: [flags, event] },
      limitMs(flags, event.hook_event_name),
    )
    return answer(result, log)
  } catch (error) {
    return failure(event, (error as Error).message, flags?.confirm === 'defer')
  }
}

/** The shell has emptied the file that these go to, and Claude Code takes an empty one for settings with no hooks. */
function blockingSettings(): string {
  const command = 'echo "reins-hook settings failed when it wrote these settings. Run it again." >&2; exit 2'
  const blocks = [{ hooks: [{ type: 'command', command }] }]
  return `${JSON.stringify({ hooks: { UserPromptSubmit: blocks, PreToolUse: blocks } })}\n`
}

async function settings(args: readonly string[]): Promise<Reply> {
  try {
    checkNode()
    return await (await import('./settings.ts')).printSettings(readFlags(args, process.cwd()))
  } catch (error) {
    return { code: 2, stdout: isatty(1) ? '' : blockingSettings(), stderr: `reins-hook: ${(error as Error).message}\n` }
  }
}

export async function main(args: readonly string[]): Promise<Reply> {
  const has = (...flags: string[]): boolean => flags.some((flag) => args.includes(flag))
  if (has('--help', '-h')) return { code: 0, stdout: USAGE, stderr: '' }
  if (has('--version', '-V')) {
    const { version } = JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8'))
    return { code: 0, stdout: `${version}\n`, stderr: '' }
  }
  if (args[0] === 'settings') return settings(args.slice(1))
  // A person who types the command has no event to give.
  return isatty(0) ? { code: 2, stdout: '', stderr: USAGE } : answerEvent(args)
}
