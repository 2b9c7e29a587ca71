import { defineConfig } from 'vitest/config'
import shared from '../../tooling/vitest.ts'

/** These replace a module or register something for the whole process. */
const ALONE = ['test/store-agentcore-memory.test.ts', 'test/replay-otel.test.ts']

export default defineConfig({
  test: {
    projects: [
      // A replaced module reaches a built package only if Vite loads that package.
      { test: { ...shared.test, name: 'alone', include: ALONE, server: {} } },
      {
        // One process loads the frameworks and compiles the hot code once. Vite's runner would slow each call between modules.
        test: {
          ...shared.test,
          name: 'together',
          exclude: ALONE,
          isolate: false,
          experimental: { viteModuleRunner: false },
        },
      },
    ],
  },
})
