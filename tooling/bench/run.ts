// Prints the table in docs/benchmarks.md. Each group has a process of its own, so that none warms or litters another's.
import { spawnSync } from 'node:child_process'
import { cpus } from 'node:os'
import { join } from 'node:path'

const GROUPS = [
  'dispatch',
  'cedar',
  'hosts',
  'hook',
  'approvals',
  'operations',
  'queue',
  'growth',
  'inbox',
  'import',
  'replay',
  'heap',
  'workers',
  'check',
]
const chosen = process.argv.length > 2 ? process.argv.slice(2) : GROUPS
const unknown = chosen.find((group) => !GROUPS.includes(group))
if (unknown) {
  console.error(`There is no benchmark "${unknown}". Choose from: ${GROUPS.join(', ')}.`)
  process.exit(2)
}

console.log(`Node ${process.versions.node}, ${cpus().length} cores of ${cpus()[0]?.model}\n`)
console.log('| Work | Reins | Peer | Ratio | Target |\n|---|---|---|---|---|')
for (const group of chosen) {
  const file = join(import.meta.dirname, 'groups', `${group}.ts`)
  if (spawnSync(process.execPath, ['--expose-gc', '--no-warnings', file], { stdio: 'inherit' }).status !== 0)
    process.exitCode = 1
}
