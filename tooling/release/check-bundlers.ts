// Builds a Next.js application from the tarballs in a folder, with a route for each file in probes/, and calls them all.
// The probes in alone/ must work with no optional peer installed. Those in peers/ are added with the peers.
import assert from 'node:assert/strict'
import { cpSync, globSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, join } from 'node:path'
import { freePort, startMinio, startPostgres } from '../services.ts'
import { PACKAGES } from './packages.ts'
import { eventually, run, start, tarballsIn } from './project.ts'

const NEXT = 'node_modules/next/dist/bin/next'
const PROBES = join(import.meta.dirname, 'probes')

const probesIn = (group: string): string[] => globSync(`${group}/*.js`, { cwd: PROBES })

function checkEverySubpathHasAProbe(): void {
  const source = globSync(join(PROBES, '**/*.js')).map((file) => readFileSync(file, 'utf8'))
  for (const { id } of PACKAGES.flatMap(({ entries }) => entries)) {
    assert.ok(source.join().includes(`from '@reins/${id}'`), `No file in ${PROBES} uses @reins/${id}. Add one.`)
  }
}

/** Each optional peer, in the version that the workspace tests with. */
function optionalPeers(): string[] {
  const peers = PACKAGES.flatMap(({ peerDependenciesMeta = {}, devDependencies = {} }) =>
    Object.keys(peerDependenciesMeta).map((name) => [name, `${name}@${devDependencies[name] ?? '*'}`] as const),
  )
  return [...new Map(peers).values()]
}

function addRoute(probe: string): void {
  const name = basename(probe, '.js')
  const folder = join(app, 'app', name, '[[...path]]')
  const from = `from '../../../probes/${probe}'`
  const source =
    name === 'inbox'
      ? `export { handler as GET } ${from}`
      : `import { probe } ${from}
         export async function POST(request) {
           await probe(await request.json())
           return new Response('Passed.')
         }`
  mkdirSync(folder, { recursive: true })
  writeFileSync(join(folder, 'route.js'), source)
}

async function checkInbox(address: string): Promise<void> {
  const page = await fetch(address)
  const links = [...(await page.text()).matchAll(/(?:src|href)="(.+?)"/g)].map(
    ([, link = '']) => new URL(link, page.url),
  )
  const types = await Promise.all(links.map(async (link) => (await fetch(link)).headers.get('content-type')))
  assert.deepEqual(types.map((type) => type?.split(';')[0]).sort(), ['image/svg+xml', 'text/css', 'text/javascript'])
  assert.match(await (await fetch(new URL('/inbox/api/overview', address))).text(), /"by":"lead"/)
}

async function buildAndCall(bundler: string, probes: string[], peers: boolean): Promise<void> {
  probes.forEach(addRoute)
  run(app, process.execPath, NEXT, 'build', `--${bundler}`)
  const port = String(await freePort())
  const stop = start(app, [NEXT, 'start', '--hostname', '127.0.0.1', '--port', port], aws)
  try {
    const origin = `http://127.0.0.1:${port}`
    await eventually(() => fetch(origin))
    for (const path of ['/inbox', '/inbox/']) await checkInbox(origin + path)
    const body = JSON.stringify({ peers, postgres: await postgres.database(), s3: { bucket: minio.bucket } })
    for (const name of probes.map((probe) => basename(probe, '.js')).filter((each) => each !== 'inbox')) {
      const response = await fetch(`${origin}/${name}`, { method: 'POST', body })
      assert.equal(await response.text(), 'Passed.', `The probe ${name} failed under ${bundler}. The cause is above.`)
    }
  } finally {
    await stop()
  }
  console.log(
    `${probes.length} probes pass in Next.js with ${bundler}, ${peers ? 'with every' : 'with no'} optional peer.`,
  )
}

checkEverySubpathHasAProbe()
const tarballs = tarballsIn(process.argv[2] as string)
const app = mkdtempSync(join(tmpdir(), 'reins-next-'))
const [postgres, minio] = await Promise.all([startPostgres(), startMinio()])
const { endpoint, region, credentials } = minio.config as {
  endpoint: string
  region: string
  credentials: Record<string, string>
}
const aws = {
  AWS_ENDPOINT_URL: endpoint,
  AWS_REGION: region,
  AWS_ACCESS_KEY_ID: credentials.accessKeyId,
  AWS_SECRET_ACCESS_KEY: credentials.secretAccessKey,
}
const install = (...specs: string[]): string => run(app, 'npm', 'install', '--no-audit', '--no-fund', ...specs)

try {
  writeFileSync(join(app, 'package.json'), '{ "private": true, "type": "module" }')
  cpSync(PROBES, join(app, 'probes'), { recursive: true })
  install('next@16', 'react@19', 'react-dom@19', ...tarballs)
  // The simulator brings Cedar for its demo.
  rmSync(join(app, 'node_modules/@cedar-policy'), { recursive: true })
  for (const bundler of ['turbopack', 'webpack']) await buildAndCall(bundler, probesIn('alone'), false)
  // Strands and the OpenAI Agents SDK want different versions of `openai`. This flag also skips Strands' own MCP peer.
  install('--legacy-peer-deps', '@modelcontextprotocol/sdk@1', ...optionalPeers(), ...tarballs)
  await buildAndCall('turbopack', probesIn('*'), true)
  if (process.argv.includes('--webpack')) await buildAndCall('webpack', probesIn('*'), true)
} finally {
  await Promise.all([postgres.stop(), minio.stop()])
  rmSync(app, { recursive: true, force: true })
}
