import { defineConfig } from 'vitest/config'
import { available } from '../../tooling/services.ts'
import shared from '../../tooling/vitest.ts'

const sqlite = { ...shared.test, name: 'sqlite' }

/** Runs the page's tests a second time. `agents()` in test/rig.ts picks the store. */
const postgres = {
  ...shared.test,
  name: 'postgres',
  include: ['test/page-*.test.ts', 'test/rig.test.ts'],
  globalSetup: 'test/start-postgres.ts',
}

export default defineConfig({
  test: { projects: [{ test: sqlite }, ...(available('postgres') ? [{ test: postgres }] : [])] },
})
