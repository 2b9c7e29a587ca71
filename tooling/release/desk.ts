// The support desk is a project of its own, so it is copied out of the checkout and given Reins as tarballs.
import { cpSync } from 'node:fs'
import { basename, join } from 'node:path'
import { ROOT } from './packages.ts'
import { run, tarballsIn } from './project.ts'

export const DESK = join(ROOT, 'examples', 'support-desk')

const NEEDED = /^reins-(core|handlers|adapters|stores|inbox|worker)-/

/** Makes `folder` a built copy of the desk that needs nothing from the checkout. */
export function buildDesk(folder: string, tarballFolder: string): void {
  cpSync(DESK, folder, { recursive: true })
  const tarballs = tarballsIn(tarballFolder).filter((file) => NEEDED.test(basename(file)))
  for (const file of tarballs) cpSync(file, join(folder, 'vendor', basename(file)))
  run(folder, 'npm', 'install', '--no-audit', '--no-fund', ...tarballs.map((file) => `./vendor/${basename(file)}`))
  run(folder, 'npm', 'run', 'build')
}
