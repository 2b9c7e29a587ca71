// Installs Reins outside the checkout, from the tarballs in a folder and from the last commit, and uses it as a user would.
import assert from 'node:assert/strict'
import { cpSync, existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { PACKAGES, ROOT } from './packages.ts'
import { run, tarballsIn } from './project.ts'
import { useEveryCommand } from './use-commands.ts'

/** All that each subpath may need. Those not listed need nothing. */
const PEERS: Readonly<Record<string, readonly string[]>> = {
  'adapters/bedrock': ['@aws-sdk/client-bedrock-runtime'],
  'adapters/strands': ['@strands-agents/sdk'],
  'adapters/ai-sdk': ['ai'],
  'adapters/openai-agents': ['@openai/agents'],
  'adapters/langchain': ['langchain', '@langchain/core', '@langchain/langgraph', 'zod'],
  'handlers/cedar': ['@cedar-policy/cedar-wasm'],
  'handlers/otel': ['@opentelemetry/api'],
  'stores/postgres': ['pg'],
  'stores/s3': ['@aws-sdk/client-s3'],
  'stores/agentcore-memory': ['@aws-sdk/client-bedrock-agentcore'],
}

const scratch = mkdtempSync(join(tmpdir(), 'reins-installs-'))
const tarballs = tarballsIn(process.argv[2] as string)
const tool = (name: string): string => join(ROOT, 'tooling', 'node_modules', '.bin', name)

function project(name: string, ...specs: string[]): string {
  const folder = join(scratch, name)
  mkdirSync(folder)
  writeFileSync(join(folder, 'package.json'), '{ "private": true, "type": "module" }')
  if (specs.length > 0) run(folder, 'npm', 'install', '--no-audit', '--no-fund', '@types/node@22', ...specs)
  return folder
}

function askForMissingHosts(folder: string): void {
  const args = ['run', 'scenarios', '--config', 'reins.config.ts', '--host', 'all']
  const everyHost = () => run(folder, join('node_modules', '.bin', 'reins-sim'), ...args)
  assert.throws(everyHost, /npm install -D @strands-agents\/sdk ai .* langchain/)
}

/** Packages that only claim a version, which is all that npm and the version check read. Each is a tarball's path. */
function unsupportedFrameworks(): string[] {
  const versions = {
    ai: '6.0.0',
    '@ai-sdk/amazon-bedrock': '4.0.0',
    '@openai/agents': '0.99.0',
    '@strands-agents/sdk': '0.1.0',
    langchain: '0.3.0',
    '@langchain/aws': '0.1.0',
    '@langchain/core': '0.3.0',
    '@langchain/langgraph': '2.0.0-rc.1',
    zod: '3.22.0',
  }
  const folders = Object.entries(versions).map(([name, version]) => {
    const folder = project(`claims-${name.replace(/\W/g, '')}`)
    writeFileSync(join(folder, 'package.json'), JSON.stringify({ name, version }))
    writeFileSync(join(folder, 'index.js'), '')
    return folder
  })
  const files = run(scratch, 'npm', 'pack', '--silent', ...folders)
  return files
    .trim()
    .split('\n')
    .map((file) => join(scratch, file))
}

/** Bedrock works beside frameworks of other versions, and those are refused by name. */
function useBesideOtherVersions(folder: string, prefix: string): void {
  const node = (source: string) => run(folder, process.execPath, '--input-type=module', '--eval', source)
  const sim = (host: string) =>
    run(
      folder,
      join('node_modules', '.bin', 'reins-sim'),
      'run',
      'scenarios',
      '--config',
      'reins.config.ts',
      '--host',
      host,
    )
  sim('bedrock')
  assert.throws(() => sim('ai-sdk'), /does not support ai 6\.0\.0, @ai-sdk\/amazon-bedrock 4\.0\.0/)
  assert.throws(() => sim('strands'), /does not support @strands-agents\/sdk 0\.1\.0/)
  const attach = `import { withGate } from '${prefix}adapters/ai-sdk'; await withGate()`
  assert.throws(() => node(attach), /does not support ai 6\.0\.0/)
}

function loadEachSubpathAlone(installed: string): void {
  for (const { name, folder: source, entries, dependencies = {} } of PACKAGES.filter(({ bin }) => !bin)) {
    for (const { id } of entries) {
      const folder = project(id.replaceAll('/', '-'))
      for (const own of new Set(['@reins/core', name])) {
        cpSync(join(installed, 'node_modules', own), join(folder, 'node_modules', own), { recursive: true })
      }
      for (const need of [...Object.keys(dependencies), ...(PEERS[id] ?? [])]) {
        const link = join(folder, 'node_modules', need)
        mkdirSync(dirname(link), { recursive: true })
        if (!existsSync(link)) symlinkSync(realpathSync(join(source, 'node_modules', need)), link)
      }
      run(folder, process.execPath, '--input-type=module', '--eval', `import '@reins/${id}'`)
    }
  }
}

try {
  for (const tarball of tarballs) {
    run(scratch, tool('publint'), tarball, '--strict')
    run(scratch, tool('attw'), tarball, '--profile', 'esm-only')
  }
  console.log(`publint and attw pass on ${tarballs.length} tarballs.`)
  const fromTarballs = project('tarballs', ...tarballs)
  await useEveryCommand(fromTarballs, '@reins/')
  askForMissingHosts(fromTarballs)
  loadEachSubpathAlone(fromTarballs)
  console.log('The install from tarballs works, and each subpath loads with only its own peers.')
  // Strands, which is absent, has a peer that conflicts with the `openai` that this brings.
  run(project('added-later', '@openai/agents@0.20'), 'npm', 'install', '--no-audit', '--no-fund', ...tarballs)
  const frameworks = unsupportedFrameworks()
  const crowded = project('crowded', ...frameworks, ...tarballs)
  run(crowded, join('node_modules', '.bin', 'reins-sim'), 'init')
  useBesideOtherVersions(crowded, '@reins/')
  console.log('Frameworks of other versions block no install, and are refused by name.')
  const fromGit = project('git', ...frameworks, `git+${pathToFileURL(ROOT)}`)
  await useEveryCommand(fromGit, 'reins/')
  useBesideOtherVersions(fromGit, 'reins/')
  console.log('The install from git works, also beside those frameworks.')
} finally {
  rmSync(scratch, { recursive: true, force: true })
}
