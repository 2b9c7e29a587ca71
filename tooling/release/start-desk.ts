// Builds the support desk from the tarballs in a folder and starts it. A second argument is a folder to keep it in.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { buildDesk } from './desk.ts'
import { env } from './project.ts'

const [tarballs = '', kept] = process.argv.slice(2)
const folder = kept ? resolve(process.env.INIT_CWD ?? '.', kept) : mkdtempSync(join(tmpdir(), 'reins-desk-'))
if (existsSync(folder) && readdirSync(folder).length > 0) {
  console.error(`${folder} is not empty. Name a new folder, or run "npm start" in it if it holds the desk.`)
  process.exit(2)
}
if (!kept) process.once('exit', () => rmSync(folder, { recursive: true, force: true }))
// Ctrl-C reaches the desk's processes too, and the folder must outlast them.
process.on('SIGINT', () => {})

console.log(`Installing and building the support desk in ${folder}...`)
buildDesk(folder, tarballs)
console.log('Starting it at http://127.0.0.1:3000. Ctrl-C stops it.')
const [code] = await once(spawn('npm', ['start'], { cwd: folder, env, stdio: 'inherit' }), 'exit')
process.exitCode = code ?? 0
