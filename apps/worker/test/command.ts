// Runs the built `reins-worker` as a process of its own.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished } from 'vitest'
import { until } from './desk.ts'

const BIN = join(import.meta.dirname, '../dist/bin.js')

export const program = (name: string): string => join(import.meta.dirname, 'programs', name)

export const linesOf = (file: string): string[] =>
  existsSync(file) ? readFileSync(file, 'utf8').split('\n').slice(0, -1) : []

export function reinsWorker(args: readonly string[], env: Record<string, string> = {}) {
  const child = spawn(process.execPath, ['--no-warnings', BIN, ...args], { env: { ...process.env, ...env } })
  const output = { stdout: '', stderr: '' }
  for (const name of ['stdout', 'stderr'] as const) child[name].on('data', (text) => (output[name] += text))
  const ended = once(child, 'close').then(([code]) => ({ code, ...output }))
  const kill = (signal: NodeJS.Signals) => {
    child.kill(signal)
    return ended
  }
  onTestFinished(async () => void (await kill('SIGKILL')))
  return { ended, kill, said: (text: string) => until(() => expect(output.stderr).toContain(text)) }
}
