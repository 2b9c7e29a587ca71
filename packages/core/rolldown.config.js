// One file loads several times faster than a hundred. The hash stays apart, since each runtime picks its own.
export default {
  input: { index: 'src/index.ts', 'sha256/node': 'src/sha256/node.ts', 'sha256/web': 'src/sha256/web.ts' },
  external: ['#sha256'],
  output: { dir: 'dist', comments: false },
  logLevel: 'warn',
}
