import { globSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'

export interface Manifest {
  readonly name: string
  readonly private?: boolean
  readonly exports?: Record<string, string | { readonly default: string }>
  readonly bin?: Record<string, string>
  readonly dependencies?: Record<string, string>
  readonly devDependencies?: Record<string, string>
  readonly peerDependenciesMeta?: Record<string, object>
}

export interface Package extends Manifest {
  readonly folder: string
  /** What can be imported: `@reins/handlers/cedar` has the id `handlers/cedar`. */
  readonly entries: readonly { readonly id: string; readonly file: string }[]
}

export const ROOT = join(import.meta.dirname, '..', '..')

export const manifestIn = (folder: string): Manifest => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))

function read(folder: string): Package {
  const manifest = manifestIn(folder)
  const entries = Object.entries(manifest.exports ?? {}).map(([subpath, target]) => ({
    id: manifest.name.replace('@reins/', '') + subpath.slice(1),
    file: typeof target === 'string' ? target : target.default,
  }))
  return { ...manifest, folder, entries: entries.filter(({ file }) => file.endsWith('.js')) }
}

/** The `internal/` entries serve Reins' own packages, and are no promise to users. */
export const publicEntries = ({ entries }: Package): Package['entries'] =>
  entries.filter(({ id }) => !id.includes('/internal/'))

/** The packages that are released. */
export const PACKAGES = globSync('{packages,apps}/*/package.json', { cwd: ROOT })
  .sort()
  .map((file) => read(join(ROOT, dirname(file))))
  .filter((each) => !each.private)
