// Starts PostgreSQL and MinIO on loopback for tests, each with a folder of its own that is removed afterwards.
import { type ChildProcess, execFile, execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { chownSync, existsSync, mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync } from 'node:fs'
import { type AddressInfo, createServer } from 'node:net'
import { tmpdir } from 'node:os'
import { delimiter, dirname, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { promisify } from 'node:util'

export interface Postgres {
  /** Makes an empty database and gives its URL. */
  database(): Promise<string>
  /** Stops the server as a crash would, runs `whileDown`, and starts it again on the same port. */
  restart(whileDown?: () => unknown): Promise<void>
  stop(): Promise<void>
}

export interface Minio {
  readonly bucket: string
  /** For `new S3Client(config)`. Plain JSON, so it can be handed to another process. */
  readonly config: object
  stop(): Promise<void>
}

const DEBIAN = '/usr/lib/postgresql'
const NOBODY = 65534
const START_TIMEOUT_MS = 45_000
const PROGRAMS = {
  postgres: ['initdb'],
  minio: ['minio'],
  // The whole browser builds a window with a toolbar for each tab, which costs as much as a short test.
  chromium: ['chromium-headless-shell', 'chromium'],
  firefox: ['firefox-esr', 'firefox'],
}

type Service = keyof typeof PROGRAMS

const run = promisify(execFile)

function find(service: Service): string | undefined {
  const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort((a, b) => Number(b) - Number(a)) : []
  const folders = [
    ...(process.env.PATH ?? '').split(delimiter),
    join(import.meta.dirname, '..', '.tools', 'bin'),
    ...versions.map((version) => join(DEBIAN, version, 'bin')),
  ]
  return PROGRAMS[service]
    .flatMap((program) => folders.map((folder) => join(folder, program)))
    .find((file) => existsSync(file))
}

const missing = (service: Service): string =>
  `${PROGRAMS[service].join(' or ')} is not on PATH, in .tools/bin or under ${DEBIAN}`

export function locate(service: Service): string {
  const file = find(service)
  if (!file) throw new Error(`${missing(service)}.`)
  return file
}

/** Says why when the answer is no. With REINS_REQUIRE_SERVICES=1 it throws instead. */
export function available(service: Service): boolean {
  if (find(service)) return true
  const reason = missing(service)
  if (process.env.REINS_REQUIRE_SERVICES === '1') throw new Error(`REINS_REQUIRE_SERVICES=1, but ${reason}.`)
  process.stderr.write(`Skipping the tests that need ${service}: ${reason}.\n`)
  return false
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const { port } = server.address() as AddressInfo
  await once(server.close(), 'close')
  return port
}

const isRunning = (child: ChildProcess): boolean => child.exitCode === null && child.signalCode === null

/** Resolves, once `probe` does, to a function that stops the server with `signal`. */
async function serve(
  child: ChildProcess,
  signal: NodeJS.Signals,
  probe: () => Promise<unknown>,
): Promise<() => Promise<void>> {
  let log = ''
  child.stderr?.on('data', (chunk) => {
    log = (log + chunk).slice(-2000)
  })
  const kill = (): boolean => child.kill(signal)
  process.once('exit', kill)
  const stop = async (): Promise<void> => {
    process.off('exit', kill)
    if (isRunning(child) && kill()) await once(child, 'exit')
  }
  for (const deadline = Date.now() + START_TIMEOUT_MS; isRunning(child) && Date.now() < deadline; await sleep(50)) {
    try {
      await probe()
      return stop
    } catch {
      // Not up yet.
    }
  }
  await stop()
  throw new Error(`${child.spawnfile} did not start:\n${log}`)
}

const postgresFolder = (): string => dirname(realpathSync(locate('postgres')))

/** Runs one statement and gives its rows as lines. It blocks, for set-up that cannot be awaited. */
export function psql(url: string, statement: string): string {
  const args = ['--no-psqlrc', '--quiet', '--no-align', '--tuples-only', '--command', statement, url]
  return execFileSync(join(postgresFolder(), 'psql'), args, { encoding: 'utf8' }).trim()
}

export async function startPostgres(): Promise<Postgres> {
  const bin = postgresFolder()
  const folder = mkdtempSync(join(tmpdir(), 'reins-postgres-'))
  // PostgreSQL refuses to run as root.
  const asRoot = process.getuid?.() === 0
  if (asRoot) chownSync(folder, NOBODY, NOBODY)
  const user = { cwd: folder, ...(asRoot && { uid: NOBODY, gid: NOBODY }) }
  await run(join(bin, 'initdb'), ['-D', folder, '-U', 'reins', '-A', 'trust', '-E', 'UTF8', '--no-locale', '-N'], user)

  const port = String(await freePort())
  const address = ['-h', '127.0.0.1', '-p', port]
  // No test cuts the power, and recovery from a crash would flush every file of every database. Benchmarks flush.
  const flushing = ['-c', `fsync=${process.env.VITEST ? 'off' : 'on'}`]
  const start = (): Promise<() => Promise<void>> =>
    serve(
      spawn(join(bin, 'postgres'), ['-D', folder, '-k', '', ...address, ...flushing], {
        ...user,
        stdio: ['ignore', 'ignore', 'pipe'],
      }),
      'SIGQUIT',
      () => run(join(bin, 'pg_isready'), [...address, '-U', 'reins', '-d', 'postgres']),
    )
  let halt = await start()
  let databases = 0

  return {
    async database() {
      const name = `test${++databases}`
      await run(join(bin, 'createdb'), [...address, '-U', 'reins', name])
      return `postgres://reins@127.0.0.1:${port}/${name}`
    },
    async restart(whileDown) {
      await halt()
      try {
        await whileDown?.()
      } finally {
        halt = await start()
      }
    },
    async stop() {
      await halt()
      rmSync(folder, { recursive: true, force: true })
    },
  }
}

export async function startMinio(): Promise<Minio> {
  const program = locate('minio')
  const folder = mkdtempSync(join(tmpdir(), 'reins-minio-'))
  const bucket = 'approvals'
  mkdirSync(join(folder, 'data', bucket), { recursive: true })
  const credentials = { accessKeyId: 'reins-test', secretAccessKey: 'reins-test-secret' }
  const address = `127.0.0.1:${await freePort()}`
  const env = {
    HOME: folder,
    MINIO_ROOT_USER: credentials.accessKeyId,
    MINIO_ROOT_PASSWORD: credentials.secretAccessKey,
    MINIO_UPDATE: 'off',
    MINIO_BROWSER: 'off',
    MINIO_CALLHOME_ENABLE: 'off',
  }
  const args = ['server', join(folder, 'data'), '--address', address, '--quiet']
  const halt = await serve(spawn(program, args, { env, stdio: ['ignore', 'ignore', 'pipe'] }), 'SIGKILL', async () => {
    const { ok } = await fetch(`http://${address}/minio/health/cluster`)
    if (!ok) throw new Error('MinIO is not ready.')
  })

  return {
    bucket,
    config: {
      endpoint: `http://${address}`,
      region: 'us-east-1',
      forcePathStyle: true,
      credentials,
      // MinIO drops the connection after it refuses a conditional write.
      requestHandler: { httpAgent: { keepAlive: false } },
    },
    async stop() {
      await halt()
      rmSync(folder, { recursive: true, force: true })
    },
  }
}
