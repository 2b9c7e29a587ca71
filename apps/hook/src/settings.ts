// `reins-hook settings`: checks the set-up as the hook will meet it, and prints what installs it.
import { writeFileSync } from 'node:fs'
import { join, sep } from 'node:path'
import { type Flags, principalOf } from './flags.ts'
import type { Reply } from './reply.ts'
import { inChild, limitMs } from './supervise.ts'

/** Claude Code waits this much longer than the command does, so that the command's own answer comes first. */
const MARGIN_SECONDS = 30

const quoted = (word: string): string => (/^[\w./:=-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`)

function command(flags: Flags, store: string | undefined): string {
  const words = [
    process.execPath,
    join(import.meta.dirname, 'bin.js'),
    `--config=${flags.config}`,
    ...(store === undefined ? [] : [`--store=${store}`]),
    `--principal=${principalOf(flags)}`,
    `--confirm=${flags.confirm}`,
    `--wait-ms=${flags.waitMs}`,
    `--timeout-ms=${flags.timeoutMs}`,
  ]
  // A module that NODE_OPTIONS preloads could print before the answer, which Claude Code would then ignore.
  return `NODE_OPTIONS= ${words.map(quoted).join(' ')}`
}

export async function printSettings(flags: Flags): Promise<Reply> {
  const url = URL.parse(flags.store ?? '')
  if (url?.password || url?.searchParams.has('password')) {
    const advice = 'Put the password in PGPASSWORD or ~/.pgpass, or open the store in the config.'
    throw new Error(`--store holds a password, and Claude Code can show a hook's command to the model. ${advice}`)
  }
  const mark = crypto.randomUUID()
  const { events, warnings, store } = (await inChild({ task: 'check', args: [flags, mark] }, flags.timeoutMs)).result
  if (!(await inChild({ task: 'hasMark', args: [flags, mark] }, flags.timeoutMs)).result) {
    throw new Error("What one process writes to the config's store, the next cannot read. Give a store that lasts.")
  }
  if (flags.store?.startsWith(flags.project + sep)) {
    warnings.push('The store is inside this folder. If an agent works here, move the store out of its reach.')
  }

  const hookFor = (event: string) => ({
    type: 'command',
    command: command(flags, store),
    timeout: Math.ceil(limitMs(flags, event) / 1000) + MARGIN_SECONDS,
    onFailure: 'block',
    // The hook can print nothing while it waits.
    statusMessage:
      event === 'PreToolUse' ? 'Reins is checking this call, or waits for an answer in the inbox' : undefined,
  })
  const hooks = Object.fromEntries(events.map((event) => [event, [{ hooks: [hookFor(event)] }]]))
  const notes = [...warnings, `The config and the store work. Approvals are kept in ${store ?? "the config's store"}.`]
  const text = `${JSON.stringify({ hooks }, null, 2)}\n`
  if (flags.out) writeFileSync(flags.out, text)
  return { code: 0, stdout: flags.out ? '' : text, stderr: notes.map((note) => `reins-hook: ${note}\n`).join('') }
}
