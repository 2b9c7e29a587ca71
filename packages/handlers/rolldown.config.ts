// Node takes about a millisecond to find and load each file, so the many source files ship as a few.
import { copyFileSync } from 'node:fs'
import { defineConfig } from 'rolldown'

const ENTRIES = ['index', 'cedar/index', 'config/index', 'otel/index', 'shell/index']

export default defineConfig({
  input: Object.fromEntries(ENTRIES.map((entry) => [entry, `src/${entry}.ts`])),
  platform: 'node',
  external: [/^[^./]/, /libraries\.cjs$/],
  logLevel: 'warn',
  output: { dir: 'dist', chunkFileNames: 'chunks/[name].js' },
  plugins: [{ name: 'libraries', writeBundle: () => copyFileSync('src/libraries.cjs', 'dist/libraries.cjs') }],
})
