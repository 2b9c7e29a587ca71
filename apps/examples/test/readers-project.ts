// Runs the manual's programs and commands as a reader would: with Node, in a folder of their own.
import { execFile } from 'node:child_process'
import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { emptyFolder } from './empty-folder.ts'

const EXAMPLES = join(import.meta.dirname, '..')

export function readersProject(env = {}) {
  const folder = emptyFolder()
  cpSync(join(EXAMPLES, 'src/manual'), folder, { recursive: true })
  symlinkSync(join(EXAMPLES, 'node_modules'), join(folder, 'node_modules'))
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }')
  const options = { cwd: folder, env: { ...process.env, REINS_STORE: 'reins.db', ...env } }
  const start = (...args) => promisify(execFile)(process.execPath, args, options)
  const node = async (...args) => (await start(...args)).stdout
  const read = (file) => readFileSync(join(folder, file), 'utf8')
  return { folder, start, node, read }
}

export const bin = (app) => `node_modules/@reins/${app}/dist/bin.js`
