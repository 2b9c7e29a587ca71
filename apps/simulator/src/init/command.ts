import { existsSync } from 'node:fs'
import { mkdir, writeFile } from 'node:fs/promises'
import { createRequire } from 'node:module'
import { dirname, join, relative, resolve, sep } from 'node:path'
import { visible } from '@reins/core'
import { print, printJson } from '../terminal.ts'
import { configTemplate, scenarioTemplate } from './templates.ts'

const SCHEMA = '@reins/simulator/dist/scenario.schema.json'

/** How a project imports Reins, and where its schema is. Links stay unresolved, since pnpm's targets hold a version. */
function installFor(config: string): { prefix: string; schema: string } {
  const installs = (createRequire(resolve(config)).resolve.paths('reins') ?? []).flatMap((modules) => [
    { prefix: '@reins/', schema: join(modules, SCHEMA) },
    { prefix: 'reins/', schema: join(modules, 'reins/dist/node_modules', SCHEMA) },
  ])
  const own = { prefix: '@reins/', schema: join(import.meta.dirname, '../scenario.schema.json') }
  return installs.find(({ schema }) => existsSync(schema)) ?? own
}

/** Tells whether the file is new. */
async function create(file: string, text: string): Promise<boolean> {
  await mkdir(dirname(file), { recursive: true })
  try {
    await writeFile(file, text, { flag: 'wx' })
    return true
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false
    throw error
  }
}

export async function initCommand(folder: string, { json }: { json?: boolean }): Promise<number> {
  const config = join(folder, 'reins.config.ts')
  const scenarios = join(folder, 'scenarios')
  const { prefix, schema } = installFor(config)
  const files = {
    [config]: configTemplate(prefix),
    [join(scenarios, 'refunds.yaml')]: scenarioTemplate(relative(scenarios, schema).replaceAll(sep, '/')),
  }
  const written: string[] = []
  const kept: string[] = []
  for (const [file, text] of Object.entries(files)) {
    if (await create(file, text)) written.push(file)
    else kept.push(file)
  }
  if (json) {
    printJson({ written, kept })
    return 0
  }
  for (const file of written) print(`Wrote ${visible(file)}`)
  for (const file of kept) print(`Kept ${visible(file)}, which already exists`)
  print(`\nNext${resolve(folder) === process.cwd() ? '' : `, in ${visible(folder)}`}:`)
  print('  npx reins-sim run scenarios --config reins.config.ts')
  print('  npx reins-sim check --config reins.config.ts')
  return 0
}
