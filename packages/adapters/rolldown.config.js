// `reins-hook` loads this adapter for every event, and one file loads faster than twenty.
export default {
  input: './src/claude-agent-sdk/for-hook.ts',
  external: ['@reins/core'],
  platform: 'node',
  output: { file: 'dist/claude-agent-sdk/for-hook.js' },
  logLevel: 'warn',
}
