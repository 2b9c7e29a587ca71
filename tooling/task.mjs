// The entry point of every root script. It runs on an old Node with nothing installed, so it is plain JavaScript.
import { spawnSync } from 'node:child_process'
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { delimiter, dirname, join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'

const root = dirname(dirname(fileURLToPath(import.meta.url)))
const { packageManager } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'))

function findNode() {
  const [major, minor] = process.versions.node.split('.').map(Number)
  if (major > 22 || (major === 22 && minor >= 18)) return process.execPath
  const prefix = join(root, '.node')
  const node = join(prefix, 'bin', 'node')
  if (!existsSync(node)) {
    const create = ['create', '-qy', '-p', prefix, '--override-channels', '-c', 'conda-forge', 'nodejs=24']
    spawnSync('micromamba', create, { stdio: 'ignore' })
  }
  if (existsSync(node)) return node
  console.error(`Reins needs Node 22.18 or newer, and this is ${process.versions.node}: install Node 24.`)
  process.exit(1)
}

const node = findNode()
const env = {
  ...process.env,
  PATH: [dirname(node), join(root, 'node_modules', '.bin'), process.env.PATH].join(delimiter),
  TURBO_TELEMETRY_DISABLED: '1',
  TURBO_NO_UPDATE_NOTIFIER: '1',
  AWS_EC2_METADATA_DISABLED: 'true',
}

/** A quiet step prints only when it fails, and to standard error, so that a command's own output stands alone. */
function run(command, args, { quiet = false, cwd = root } = {}) {
  const result = spawnSync(command, args, { cwd, env, stdio: quiet ? 'pipe' : 'inherit', maxBuffer: 2 ** 28 })
  if (result.status === 0) return
  if (result.error) console.error(`Could not run ${command}: ${result.error.message}`)
  else if (quiet) process.stderr.write(Buffer.concat([result.stdout, result.stderr]))
  process.exit(result.status ?? 1)
}

const pnpm = (args, options) => run('npx', ['-y', packageManager, ...args], options)
const turbo = (args, options) => pnpm(['exec', 'turbo', 'run', ...args], options)

function install() {
  if (!existsSync(join(root, 'node_modules'))) console.error('Installing dependencies...')
  pnpm(['install', '--frozen-lockfile'], { quiet: true })
}

function bin(app, args) {
  turbo(['build', `--filter=./apps/${app}`], { quiet: true })
  run(node, [join(root, 'apps', app, 'dist', 'bin.js'), ...args], { cwd: process.env.INIT_CWD })
}

function script(file, args = []) {
  turbo(['build'], { quiet: true })
  run(node, [join(root, 'tooling', file), ...args])
}

function pack(destination) {
  turbo(['build'], { quiet: true })
  pnpm(['--filter=./{packages,apps}/*', '--filter=!./apps/examples', 'pack', '--pack-destination', destination], {
    quiet: true,
  })
}

/** Gives a folder of tarballs that lasts as long as this process. */
function packForNow() {
  const folder = mkdtempSync(join(tmpdir(), 'reins-tarballs-'))
  process.once('exit', () => rmSync(folder, { recursive: true }))
  pack(folder)
  return folder
}

const tasks = {
  build: () => turbo(['build']),
  test: (args) => {
    // Some tests run programs from packages that they do not import.
    turbo(['build'], { quiet: true })
    // A second package keeps the cores busy while the first waits for a timer or for its last long file.
    turbo(['test', '--concurrency=2', '--continue', ...args])
  },
  lint() {
    run('biome', ['check', '--error-on-warnings', '.'])
    turbo(['build'], { quiet: true })
    run(join(root, 'tooling', 'node_modules', '.bin', 'knip'), [])
  },
  checkRelease() {
    script('release/api-reports.ts')
    script('release/check-compatibility.ts')
    const tarballs = packForNow()
    for (const check of ['installs', 'bundlers', 'desk']) script(`release/check-${check}.ts`, [tarballs])
  },
  checkBundlers: (args) => script('release/check-bundlers.ts', [packForNow(), ...args]),
  checkDesk: (args) => script('release/check-desk.ts', [packForNow(), ...args]),
  desk(args) {
    // Ctrl-C stops the desk, and this process must live to remove the tarballs.
    process.on('SIGINT', () => {})
    script('release/start-desk.ts', [packForNow(), ...args])
  },
  sim: (args) => bin('simulator', args),
  inbox: (args) => bin('inbox', args),
  bench: (args) => script('bench/run.ts', args),
  soak(args) {
    turbo(['build', '--filter=./packages/core'], { quiet: true })
    run(node, [join(root, 'packages', 'core', 'test', 'simulation', 'soak.ts'), ...args])
  },
  api: () => script('release/api-reports.ts', ['--update']),
  pack([folder = 'tarballs']) {
    const destination = resolve(process.env.INIT_CWD ?? '.', folder)
    pack(destination)
    console.log(`The tarballs are in ${destination}.`)
  },
  // npm runs this on an install from git.
  prepare: () => script('release/bundle.ts'),
}

const [task, ...args] = process.argv.slice(2)
// pnpm runs `prepare` too, from inside the install below.
if (task === 'prepare' && process.env.npm_config_user_agent?.startsWith('pnpm')) process.exit(0)
install()
tasks[task](args)
