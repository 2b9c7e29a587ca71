import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { defineConfig, type Plugin } from 'vite'

const OUT = join(import.meta.dirname, '../dist/page')
const FILES = ['index.html', 'inbox.js', 'inbox.css', 'icon.svg']

/** The server imports the page as the module `#page`, since a bundler would leave loose files behind. */
const asModule: Plugin = {
  name: 'page-as-module',
  writeBundle() {
    const texts = Object.fromEntries(FILES.map((name) => [name, readFileSync(join(OUT, name), 'utf8')]))
    const names = FILES.map((name) => `'${name}'`).join(' | ')
    writeFileSync(join(OUT, 'files.js'), `export default ${JSON.stringify(texts)}\n`)
    writeFileSync(join(OUT, 'files.d.ts'), `declare const files: Record<${names}, string>\nexport default files\n`)
    for (const name of FILES) rmSync(join(OUT, name))
  },
}

// The server names each file that it serves, and may be mounted under any path.
export default defineConfig({
  base: './',
  plugins: [asModule],
  build: {
    outDir: OUT,
    emptyOutDir: true,
    modulePreload: false,
    license: { fileName: 'LICENSES.md' },
    rolldownOptions: { output: { entryFileNames: 'inbox.js', assetFileNames: 'inbox[extname]' } },
  },
})
