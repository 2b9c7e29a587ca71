import { defineConfig } from 'vitest/config'
import { available } from '../../tooling/services.ts'
import shared from '../../tooling/vitest.ts'

const sqlite = {
  ...shared.test,
  name: 'sqlite',
  // Playwright is slow to load, so files share a process and must leave it as they found it.
  isolate: false,
  restoreMocks: true,
  unstubEnvs: true,
  setupFiles: 'test/after-each-file.ts',
}

/** Runs the page's tests a second time. `agents()` in test/rig.ts picks the store. */
const postgres = {
  ...sqlite,
  name: 'postgres',
  include: ['test/page-*.test.ts', 'test/rig.test.ts'],
  globalSetup: 'test/start-postgres.ts',
}

export default defineConfig({
  test: { projects: [{ test: sqlite }, ...(available('postgres') ? [{ test: postgres }] : [])] },
})
