// Which versions of each framework the adapters support. An adapter refuses the others here, when it is attached.
// So that an unused framework never blocks an install, the manifest names them only under `peerDependenciesMeta`.
// pnpm links those. Under `peerDependencies`, npm would hold the project to their own peers even if they are absent.
import { ReinsError } from '@reins/core'

/** By package: one or more `^x.y.z`, joined by `||`. */
type Ranges = Readonly<Record<string, string>>

const SUPPORTED = {
  // Much older clients drop reasoning blocks and cache points without a word.
  bedrock: { '@aws-sdk/client-bedrock-runtime': '^3.799.0' },
  strands: { '@strands-agents/sdk': '^1.19.0' },
  'ai-sdk': { ai: '^7.1.5' },
  'openai-agents': { '@openai/agents': '^0.20.0' },
  langchain: {
    langchain: '^1.6.7',
    '@langchain/core': '^1.5.1',
    '@langchain/langgraph': '^1.7.5',
    zod: '^3.25.76 || ^4.0.0',
  },
} satisfies Record<string, Ranges>

export type Adapter = keyof typeof SUPPORTED

/** In a bundle there is none: a package found beside a bundle need not be the one inside it. */
const OWN_URL = /\/shared\/versions\.[jt]s$/.test(import.meta.url) ? import.meta.url : undefined

/** The version that the module at `from` would import, if that can be found out. */
function installedVersion(name: string, from: string | undefined): string | undefined {
  if (!from) return undefined
  try {
    // Not imported, so that a bundler has nothing to resolve or trace.
    const file = globalThis.process.getBuiltinModule('node:module').findPackageJSON(name, from)
    const text = file && globalThis.process.getBuiltinModule('node:fs').readFileSync(file, 'utf8')
    const version: unknown = text && JSON.parse(text).version
    return typeof version === 'string' ? version : undefined
  } catch {
    return undefined
  }
}

function numbersOf(version: string): [major: number, minor: number, patch: number] {
  const [major = 0, minor = 0, patch = 0] = version.match(/\d+/g)?.map(Number) ?? []
  return [major, minor, patch]
}

/** A prerelease counts as the version that it leads to. */
function satisfies(version: string, range: string): boolean {
  const [major, minor, patch] = numbersOf(version)
  return range.split('||').some((caret) => {
    const [leastMajor, leastMinor, leastPatch] = numbersOf(caret)
    if (major !== leastMajor) return false
    if (minor === leastMinor) return patch >= leastPatch
    // Before 1.0, each minor version may break the last.
    return major > 0 && minor > leastMinor
  })
}

function unsupported(ranges: Ranges, from: string | undefined) {
  return Object.entries(ranges).flatMap(([name, range]) => {
    const version = installedVersion(name, from)
    return version && !satisfies(version, range) ? [{ name, range, version }] : []
  })
}

/** Some adapters are attached for every request, and the files are read only once. */
const passed = new Set<Adapter>()

/** Refuses a version that is not supported. `also` adds the ranges that the module at the URL `from` needs. */
export function checkVersions(adapter: Adapter, also?: { readonly ranges: Ranges; readonly from: string }): void {
  if (!Object.hasOwn(SUPPORTED, adapter)) {
    const known = Object.keys(SUPPORTED).join(', ')
    throw new ReinsError('invalid_input', `checkVersions() knows no adapter "${adapter}". It takes ${known}.`)
  }
  if (passed.has(adapter) && !also) return
  const wrong = [...unsupported(SUPPORTED[adapter], OWN_URL), ...(also ? unsupported(also.ranges, also.from) : [])]
  if (wrong.length > 0) {
    const found = wrong.map(({ name, version }) => `${name} ${version}`).join(', ')
    const wanted = wrong.map(({ name, range }) => `"${name}@${range}"`).join(' ')
    throw new ReinsError('unsupported', `Reins on ${adapter} does not support ${found}. Run: npm install ${wanted}`)
  }
  passed.add(adapter)
}

/**
 * Refuses to go on unless something that the framework does not promise is as the adapter expects. `internal` names it,
 * such as "Runner.prototype.run". This also protects a bundle, whose versions are unknown.
 */
export function checkInternal(adapter: Adapter, internal: string, holds: unknown): asserts holds {
  if (holds) return
  const packages = Object.entries(SUPPORTED[adapter]).map(([name, range]) => {
    const version = installedVersion(name, OWN_URL)
    return `${name} ${range}${version ? ` (${version} is installed)` : ''}`
  })
  throw new ReinsError(
    'unsupported',
    `Reins on ${adapter} relies on ${internal}, which is missing or has changed, so calls could escape the gate. ` +
      `It was written for ${packages.join(', ')}: install the lowest such version, or upgrade Reins.`,
  )
}
