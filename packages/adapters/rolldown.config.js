// `reins-hook` loads this adapter for every event, and one file loads faster than twenty.
export default {
  input: './src/claude-agent-sdk/index.ts',
  external: ['@reins/core'],
  platform: 'node',
  output: { file: 'dist/claude-agent-sdk/index.js' },
  logLevel: 'warn',
}
