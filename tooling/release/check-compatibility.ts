// Fails if a public declaration of an earlier release has been removed or narrowed. `released/` holds their API reports.
import { globSync, readFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { breaksIn } from './compare-reports.ts'
import { PACKAGES } from './packages.ts'

/** Only Reins makes these, and programs pass them on. */
const MADE_BY_REINS = ['Gate', 'Run', 'State', 'ToolContext', 'ReplayReport']

/** Each is a user's own callback, which Reins now gives a second argument. One that takes a single argument still fits. */
const ACCEPTED = [
  '@reins/adapters.adapters_agentcore.AgentCoreHandlerOptions.agent needs more arguments',
  '@reins/simulator.loadConfig().invariants[] needs more arguments',
]

for (const release of globSync(join(import.meta.dirname, 'released', '*'))) {
  const reports = globSync(join(release, '*.api.md')).map((file) => {
    const name = `@reins/${basename(file, '.api.md')}`
    const folder = PACKAGES.find((each) => each.name === name)?.folder
    if (!folder) throw new Error(`The package ${name} is gone.`)
    return {
      name,
      folder,
      before: readFileSync(file, 'utf8'),
      after: readFileSync(join(folder, 'public.api.md'), 'utf8'),
    }
  })
  const breaks = breaksIn(reports, MADE_BY_REINS).filter((found) => !ACCEPTED.includes(found))
  for (const found of breaks) console.error(found)
  console.log(`${breaks.length} breaks in the ${reports.length} packages of release ${basename(release)}.`)
  if (breaks.length > 0) process.exitCode = 1
}
