// An install from git gets only the root package, so every released package is copied into the root's dist folder.
import { cpSync, mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { manifestIn, PACKAGES, ROOT } from './packages.ts'

const dist = join(ROOT, 'dist')
const root = manifestIn(ROOT)

function write(path: string, text: string, mode?: number): void {
  mkdirSync(dirname(join(dist, path)), { recursive: true })
  writeFileSync(join(dist, path), text, { mode })
}

rmSync(dist, { recursive: true, force: true })
for (const { name, folder, entries, bin = {}, dependencies = {} } of PACKAGES) {
  for (const [dependency, range] of Object.entries(dependencies)) {
    if (dependency.startsWith('@reins/') || root.dependencies?.[dependency] === range) continue
    throw new Error(`${name} needs "${dependency}": "${range}". Add the same to the root's dependencies.`)
  }
  for (const part of ['package.json', 'dist']) {
    const filter = (path: string): boolean => !path.endsWith('.tsbuildinfo')
    cpSync(join(folder, part), join(dist, 'node_modules', name, part), { recursive: true, filter })
  }
  // Node lets no export point into node_modules.
  for (const { id } of entries) {
    for (const extension of ['js', 'd.ts']) write(`${id}.${extension}`, `export * from '@reins/${id}'\n`)
  }
  for (const [command, file] of Object.entries(bin)) {
    write(`${command}.js`, `#!/usr/bin/env node\nimport './${join('node_modules', name, file)}'\n`, 0o755)
  }
}
