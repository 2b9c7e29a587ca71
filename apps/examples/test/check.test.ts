import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { checkHandlers } from '@reins/simulator'
import { expect, test } from 'vitest'
import { emptyFolder } from './empty-folder.ts'

const source = (name) => join(import.meta.dirname, '../src', name)

test('with > in place of >=, it reports what the manual shows', async () => {
  const folder = emptyFolder()
  const config = join(folder, 'reins.config.ts')
  writeFileSync(config, readFileSync(source('check.config.ts'), 'utf8').replace('>= 100', '> 100'))
  const { findings } = await checkHandlers({ config, seed: 1, runs: 100 })
  expect(findings).toHaveLength(1)
  expect(readFileSync(source('../../../docs/check.md'), 'utf8')).toContain(findings[0].message)
})
