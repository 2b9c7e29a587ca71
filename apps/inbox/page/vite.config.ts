import { defineConfig } from 'vite'

// The server names each file that it serves, and may be mounted under any path.
export default defineConfig({
  base: './',
  build: {
    outDir: '../dist/page',
    emptyOutDir: true,
    modulePreload: false,
    license: { fileName: 'LICENSES.md' },
    rolldownOptions: { output: { entryFileNames: 'inbox.js', assetFileNames: 'inbox[extname]' } },
  },
})
