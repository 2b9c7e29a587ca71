// For tests of the agent frameworks, which take longer to load than most test files take to run.
import { globSync, readFileSync } from 'node:fs'
import { defineConfig } from 'vitest/config'
import shared from './vitest.ts'

/** Replacing a module, a clock or a tracer, and expecting a warning that each process gives only once. */
const AFFECTS_PROCESS = /vi\.(mock|spyOn|stub|useFakeTimers)|set(Global)?Trac|watchWarnings/

/** It shows the frameworks as they are before any adapter has touched them. */
const UNTOUCHED = 'test/peers.test.ts'

const affectsProcess = (file: string): boolean => AFFECTS_PROCESS.test(readFileSync(file, 'utf8'))
const alone = [UNTOUCHED, ...globSync('test/**/*.test.ts').filter(affectsProcess)]

export default defineConfig({
  test: {
    projects: [
      { test: { ...shared.test, name: 'alone', include: alone } },
      { test: { ...shared.test, name: 'together', exclude: alone, isolate: false } },
    ],
  },
})
