import { spawnSync } from 'node:child_process'
import { join } from 'node:path'

export const BIN = join(import.meta.dirname, '../dist/bin.js')

/** Runs the built `reins-sim` in a folder. `args` is a list, or text to split at its spaces. */
export const sim = (cwd, args) =>
  spawnSync(process.execPath, [BIN, ...(Array.isArray(args) ? args : args.split(' '))], {
    cwd,
    encoding: 'utf8',
    env: { ...process.env, FORCE_COLOR: '0' },
  })
