// Projects outside the checkout, for the release checks.
import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'

// The settings of the npm that started this script would aim an install at the checkout.
const inherited = Object.entries(process.env).filter(
  ([name]) => !/^(npm_(config_local_prefix|package_)|INIT_CWD)/.test(name),
)
export const env = { ...Object.fromEntries(inherited), NEXT_TELEMETRY_DISABLED: '1' }

export const tarballsIn = (folder: string): string[] => readdirSync(folder).map((file) => join(folder, file))

export function run(cwd: string, command: string, ...args: string[]): string {
  try {
    return execFileSync(command, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' })
  } catch (error) {
    const { stdout, message } = error as Error & { stdout?: string }
    throw new Error(`${message}\n${stdout}`)
  }
}

/** Starts a Node program, and gives the function that stops it. */
export function start(cwd: string, args: string[], settings: object): (signal?: NodeJS.Signals) => Promise<unknown> {
  const child = spawn(process.execPath, args, {
    cwd,
    env: { ...env, ...settings },
    stdio: ['ignore', 'ignore', 'inherit'],
  })
  const exited = once(child, 'exit')
  return (signal) => {
    child.kill(signal)
    return exited
  }
}

/** Tries until `check` stops throwing, for up to a minute. */
export async function eventually<T>(check: () => T | Promise<T>): Promise<T> {
  for (const deadline = Date.now() + 60_000; ; await sleep(100)) {
    try {
      return await check()
    } catch (error) {
      if (Date.now() > deadline) throw error
    }
  }
}
